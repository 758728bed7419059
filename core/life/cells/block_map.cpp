#include "life/cells/block_map.hpp"

#include <bit>

namespace cellarium::life {
namespace {

constexpr Point cornerOf(Point cell) {
    return {cell.x & -Block::side, cell.y & -Block::side};
}

} // namespace

void BlockMap::addRun(Point start, std::int64_t length) {
    while (length > 0) {
        const std::int64_t first = start.x & (Block::side - 1);
        const std::int64_t count = std::min(length, Block::side - first);
        blocks_[cornerOf(start)].rows[start.y & (Block::side - 1)] |= ~0ULL >> (Block::side - count) << first;
        start.x += count;
        length -= count;
    }
}

void BlockMap::add(Point corner, const Block& block) {
    const Point base = cornerOf(corner);
    for (const Point part :
         {Point{0, 0}, Point{Block::side, 0}, Point{0, Block::side}, Point{Block::side, Block::side}}) {
        // Where the block's corner lies, seen from this one of the four aligned blocks under it.
        const Point shift = corner - base - part;
        if (shift.x == -Block::side) {
            continue;
        }
        Block moved;
        for (auto y = std::max<std::int64_t>(shift.y, 0);
             y < Block::side + std::min<std::int64_t>(shift.y, 0); ++y) {
            const std::uint64_t row = block.rows[y - shift.y];
            moved.rows[y] = shift.x >= 0 ? row << shift.x : row >> -shift.x;
        }
        if (moved.empty()) {
            continue;
        }
        Block& target = blocks_[base + part];
        std::ranges::transform(target.rows, moved.rows, target.rows.begin(), std::bit_or());
        if (block.colours) {
            auto colours =
                std::make_shared<Block::Colours>(target.colours ? *target.colours : Block::Colours{});
            for (int y = 0; y < Block::side; ++y) {
                for (std::uint64_t row = moved.rows[y]; row != 0; row &= row - 1) {
                    const int x = std::countr_zero(row);
                    (*colours)[y * Block::side + x] =
                        (*block.colours)[(y - shift.y) * Block::side + x - shift.x];
                }
            }
            target.colours = std::move(colours);
        }
    }
}

void BlockMap::forEachBlock(BlockVisitor visit) const {
    for (const auto& [corner, block] : blocks_) {
        visit(corner, block);
    }
}

std::int64_t BlockMap::population() const {
    std::int64_t count = 0;
    for (const auto& [corner, block] : blocks_) {
        for (const std::uint64_t row : block.rows) {
            count += std::popcount(row);
        }
    }
    return count;
}

Rect BlockMap::bounds() const {
    Rect all;
    for (const auto& [corner, block] : blocks_) {
        for (int y = 0; y < Block::side; ++y) {
            const std::uint64_t row = block.rows[y];
            all = all.united(Rect::between(corner.x + std::countr_zero(row), corner.y + y,
                                           corner.x + Block::side - std::countl_zero(row), corner.y + y + 1));
        }
    }
    return all.empty() ? Rect{} : all;
}

} // namespace cellarium::life
