#include "life/cells/block_list.hpp"

namespace cellarium::life {
namespace {

/// A sum of folded products of two rows, which the processor can work out side by side.
std::uint64_t hashOfBlock(const Block& block) {
    std::uint64_t hash = 0;
    std::uint64_t key = 0;
    for (std::size_t plane = 0; plane <= block.digits.size(); ++plane) {
        const Block::Rows& rows = planeOf(block, plane);
        for (int y = 0; y < Block::side; y += 2) {
            key += 0x9e3779b97f4a7c15;
            const __uint128_t product = static_cast<__uint128_t>(rows[y] ^ key) * (rows[y + 1] - key);
            hash += static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
        }
    }
    return hash;
}

} // namespace

template <class Store>
const Block* BlockList::shared(const Block& block, const Store& store) {
    const bool isSmall = std::max(entries_.capacity(), different_) <= fewBlocks;
    const Block** known = isSmall ? nullptr : &byHash_[hashOfBlock(block)];
    if (known != nullptr && *known != nullptr && (*known)->rows == block.rows &&
        (*known)->digits == block.digits) {
        return *known;
    }
    const Block* stored = store();
    if (known != nullptr) {
        *known = stored;
    }
    ++different_;
    digits_ = std::max(digits_, static_cast<int>(block.digits.size()));
    return stored;
}

std::shared_ptr<const BlockList> BlockList::of(const Shape& cells, WorkContext context) {
    if (const BlockList* list = in(cells)) {
        return list->shared_from_this();
    }
    auto list = std::make_shared<BlockList>(context.memory);
    const auto* map = dynamic_cast<const BlockMap*>(cells.blocks());
    if (map != nullptr) { // Any other source makes each block anew for its visit.
        list->lender_ = cells;
        list->reserve(map->blockCount());
    }
    cells.forEachBlock(BlockOrder::Rows, context.progress, [&](Point corner, const Block& block) {
        list->append(corner,
                     map != nullptr ? list->shared(block, [&] { return &block; }) : list->keep(block));
    });
    return list;
}

const Block* BlockList::keep(const Block& block) {
    const auto store = [&] {
        Block& copy = own_.emplace_front();
        copy.rows = block.rows;
        copy.digits = CountedVector<Block::Rows>(block.digits.begin(), block.digits.end(), memory_);
        return &copy;
    };
    return block.empty() ? nullptr : shared(block, store);
}

const Block& BlockList::at(Point corner) const {
    const auto found = std::ranges::lower_bound(entries_, corner, ReadingOrder(), &Entry::corner);
    return found != entries_.end() && found->corner == corner ? *found->block : emptyBlock();
}

void BlockList::forEachBlock(const Rect& area, BlockOrder /*order*/, BlockVisitor visit) const {
    const Point first{area.x & -Block::side, area.y & -Block::side};
    const auto from = [&](Point corner) {
        return std::ranges::lower_bound(entries_, corner, ReadingOrder(), &Entry::corner);
    };
    for (auto entry = area.empty() ? entries_.end() : from(first);
         entry != entries_.end() && entry->corner.y < area.bottom();) {
        if (const Point corner = entry->corner; corner.x < first.x || corner.x >= area.right()) {
            entry = from({first.x, corner.y + (corner.x < first.x ? 0 : Block::side)});
        } else {
            visit(corner, *(entry++)->block);
        }
    }
}

std::int64_t BlockList::population() const {
    BlockMemo<1, int> memo(isRegular(), {});
    std::int64_t sum = 0;
    for (const Entry& entry : entries_) {
        sum += memo.at({entry.block}, [&] {
            int count = 0;
            for (const std::uint64_t row : entry.block->rows) {
                count += row != 0 ? std::popcount(row) : 0;
            }
            return count;
        });
    }
    return sum;
}

Rect BlockList::bounds() const {
    if (entries_.empty()) {
        return {};
    }
    const auto [west, east] =
        std::ranges::minmax(entries_, {}, [](const Entry& each) { return each.corner.x; });
    BlockMemo<1, Rect> memo(isRegular(), {});
    Rect all;
    for (const Entry& entry : entries_) { // Only the outermost blocks matter.
        if (const auto [x, y] = entry.corner; x == west.corner.x || x == east.corner.x ||
                                              y == entries_.front().corner.y ||
                                              y == entries_.back().corner.y) {
            const Rect own = memo.at({entry.block}, [&] { return entry.block->bounds(); });
            all = all.united(shifted(own, entry.corner));
        }
    }
    return all;
}

Shape withEqualBlocksShared(const Shape& cells, WorkContext context) {
    const auto* map = dynamic_cast<const BlockMap*>(cells.blocks());
    return map != nullptr && map->blockCount() > BlockList::fewBlocks && !map->hasColours()
               ? Shape(*BlockList::of(cells, context))
               : cells;
}

} // namespace cellarium::life
