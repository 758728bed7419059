#include "life/cells/block_map.hpp"

namespace cellarium::life {
namespace {

constexpr Point cornerOf(Point cell) {
    return {cell.x & -Block::side, cell.y & -Block::side};
}

/// What stays within the block when its cells move by less than a side.
Block shiftedRows(const Block& block, Point shift) {
    Block moved;
    const std::int64_t end = Block::side + std::min<std::int64_t>(shift.y, 0);
    for (auto y = std::max<std::int64_t>(shift.y, 0); y < end; ++y) {
        const std::uint64_t row = block.rows[y - shift.y];
        moved.rows[y] = shift.x >= 0 ? row << shift.x : row >> -shift.x;
    }
    return moved;
}

} // namespace

Block& BlockMap::blockAt(Point corner) {
    auto& place = last_.place;
    if (!place || (*place)->first != corner) {
        const auto next = place ? std::next(*place) : blocks_.end();
        place = next != blocks_.end() && next->first == corner ? next : blocks_.try_emplace(next, corner);
    }
    return (*place)->second;
}

void BlockMap::addWord(Point start, std::uint64_t bits) {
    if (bits != 0) {
        blockAt(cornerOf(start)).rows[start.y & (Block::side - 1)] |= bits;
    }
}

void BlockMap::addRun(Point start, std::int64_t length) {
    while (length > 0) {
        const std::int64_t first = start.x & (Block::side - 1);
        const std::int64_t count = std::min(length, Block::side - first);
        addWord({start.x - first, start.y}, ~0ULL >> (Block::side - count) << first);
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
        if (shift.x == -Block::side || shift.y == -Block::side) {
            continue;
        }
        const Block moved = shiftedRows(block, shift);
        if (moved.empty()) {
            continue;
        }
        Block& target = blockAt(base + part);
        if (block.colours) {
            hasColours_ = true;
            auto colours = std::allocate_shared<Block::Colours>(
                Counted<Block::Colours>(memory_), target.colours ? *target.colours : Block::Colours{});
            moved.forEachCell([&](int x, int y) {
                (*colours)[y * Block::side + x] = (*block.colours)[(y - shift.y) * Block::side + x - shift.x];
            });
            target.colours = std::move(colours);
        }
        std::ranges::transform(target.rows, moved.rows, target.rows.begin(), std::bit_or());
    }
}

void BlockMap::forEachBlock(const Rect& area, BlockOrder /*order*/, BlockVisitor visit) const {
    if (area.empty()) {
        return;
    }
    const Point first = cornerOf({area.x, area.y});
    for (auto place = blocks_.lower_bound(first); place != blocks_.end() && place->first.y < area.bottom();) {
        const Point corner = place->first;
        if (corner.x < first.x) {
            place = blocks_.lower_bound({first.x, corner.y});
        } else if (corner.x >= area.right()) {
            place = blocks_.lower_bound({first.x, corner.y + Block::side});
        } else {
            visit(corner, place->second);
            ++place;
        }
    }
}

} // namespace cellarium::life
