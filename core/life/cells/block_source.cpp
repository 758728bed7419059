#include "life/cells/block_source.hpp"

#include <bit>

namespace cellarium::life {

std::int64_t BlockSource::population() const {
    std::int64_t count = 0;
    forEachBlock(rectRange, BlockOrder::Any, [&](Point, const Block& block) {
        for (const std::uint64_t row : block.rows) {
            count += std::popcount(row);
        }
    });
    return count;
}

Rect BlockSource::bounds() const {
    Rect all;
    forEachBlock(rectRange, BlockOrder::Any, [&](Point corner, const Block& block) {
        if (all.contains(Rect{corner.x, corner.y, Block::side, Block::side})) {
            return;
        }
        std::uint64_t columns = 0;
        std::uint64_t rows = 0;
        for (int y = 0; y < Block::side; ++y) {
            columns |= block.rows[y];
            rows |= static_cast<std::uint64_t>(block.rows[y] != 0) << y;
        }
        all =
            all.united(Rect::between(corner.x + std::countr_zero(columns), corner.y + std::countr_zero(rows),
                                     corner.x + Block::side - std::countl_zero(columns),
                                     corner.y + Block::side - std::countl_zero(rows)));
    });
    return all;
}

} // namespace cellarium::life
