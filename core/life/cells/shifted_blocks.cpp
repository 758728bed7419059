#include "life/cells/shifted_blocks.hpp"

namespace cellarium::life {
namespace {

/// The blocks that reach into a new one: from its north-west, north-east, south-west and south-east.
using ShiftSources = std::array<const Block*, 4>;

/// The cells move by less than a side, to the right and down.
void gatherShifted(const ShiftSources& sources, std::size_t plane, Point within, Block::Rows& rows) {
    const auto copyRows = [&](int west, std::int64_t from, std::int64_t to, std::int64_t count) {
        const std::uint64_t* left = planeOf(*sources[west], plane).data() + from;
        const std::uint64_t* right = planeOf(*sources[west + 1], plane).data() + from;
        const std::int64_t columns = within.x;
        for (std::int64_t y = 0; y < count; ++y) {
            rows[to + y] = left[y] >> 1 >> (Block::side - 1 - columns) | right[y] << columns;
        }
    };
    copyRows(0, Block::side - within.y, 0, within.y);
    copyRows(2, 0, within.y, Block::side - within.y);
}

void fillShifted(const ShiftSources& sources, Point within, Block& block) {
    std::size_t digits = 0;
    for (const Block* source : sources) {
        digits = std::max(digits, source->digits.size());
    }
    block.digits.resize(digits);
    for (std::size_t plane = 0; plane <= digits; ++plane) {
        gatherShifted(sources, plane, within, plane == 0 ? block.rows : block.digits[plane - 1]);
    }
}

} // namespace

Shape shiftedBlocks(const BlockList& blocks, Point shift, WorkContext context) {
    const Point within{shift.x & (Block::side - 1), shift.y & (Block::side - 1)};
    // The list is walked four times side by side, once for each of the ShiftSources.
    std::array<std::span<const BlockList::Entry>, 4> walks;
    std::array<Point, 4> toNewCorner;
    for (int source = 0; source < 4; ++source) {
        const Point beyond{source % 2 == 0 ? Block::side : 0, source / 2 == 0 ? Block::side : 0};
        toNewCorner[source] = shift - within + beyond;
        if ((beyond.x == 0 || within.x != 0) && (beyond.y == 0 || within.y != 0)) {
            walks[source] = blocks.entries();
        }
    }
    auto result = std::make_shared<BlockList>(context.memory);
    result->reserve(blocks.entries().size());
    BlockMemo<4, const Block*> memo(blocks.isRegular(), context.memory);
    CancelChecker checker(context.progress);
    Block block;
    while (std::ranges::any_of(walks, [](const auto& walk) { return !walk.empty(); })) {
        checker.turn();
        std::array<Point, 4> next;
        for (int source = 0; source < 4; ++source) {
            next[source] = walks[source].empty() ? Point{INT64_MAX, INT64_MAX}
                                                 : walks[source].front().corner + toNewCorner[source];
        }
        const Point corner = std::ranges::min(next, ReadingOrder());
        ShiftSources sources{};
        for (int source = 0; source < 4; ++source) {
            sources[source] = next[source] == corner
                                  ? std::exchange(walks[source], walks[source].subspan(1)).front().block
                                  : &BlockList::emptyBlock();
        }
        result->append(corner, memo.at(sources, [&] {
            fillShifted(sources, within, block);
            return result->keep(block);
        }));
    }
    return Shape(*result);
}

} // namespace cellarium::life
