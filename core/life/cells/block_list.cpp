#include "life/cells/block_list.hpp"

namespace cellarium::life {

BlockList::BlockList(const Shape& cells, WorkContext context) : cells_(cells), entries_(context.memory) {
    const auto* map = dynamic_cast<const BlockMap*>(cells.blocks());
    if (map == nullptr) { // Any other source makes each block anew for its visit.
        BlockMap copy(context.memory);
        cells.forEachBlock(BlockOrder::Any, context.progress,
                           [&](Point corner, const Block& block) { copy.add(corner, block); });
        cells_ = Shape(std::move(copy));
        map = static_cast<const BlockMap*>(cells_.blocks());
    }
    entries_.reserve(map->blockCount());
    cells_.forEachBlock(BlockOrder::Rows, context.progress,
                        [&](Point corner, const Block& block) { entries_.push_back({corner, &block}); });
}

const Block& BlockList::at(Point corner) const {
    const auto found = std::ranges::lower_bound(entries_, corner, ReadingOrder(), &Entry::corner);
    return found != entries_.end() && found->corner == corner ? *found->block : emptyBlock();
}

const Block& BlockList::emptyBlock() {
    static const Block empty;
    return empty;
}

} // namespace cellarium::life
