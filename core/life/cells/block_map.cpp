#include "life/cells/block_map.hpp"

namespace cellarium::life {
namespace {

constexpr Point cornerOf(Point cell) {
    return {cell.x & -Block::side, cell.y & -Block::side};
}

/// What stays within the block when its cells move by less than a side.
Block::Rows shiftedRows(const Block::Rows& rows, Point shift) {
    Block::Rows moved{};
    const std::int64_t end = Block::side + std::min<std::int64_t>(shift.y, 0);
    // One of the two is 0. A choice between them in the loop would keep it from being vectorised.
    const std::int64_t rightwards = std::max<std::int64_t>(shift.x, 0);
    const std::int64_t leftwards = rightwards - shift.x;
    for (auto y = std::max<std::int64_t>(shift.y, 0); y < end; ++y) {
        moved[y] = rows[y - shift.y] << rightwards >> leftwards;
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

void BlockMap::addDigits(Block& block, std::size_t digits) {
    if (digits > block.digits.size()) {
        CountedVector<Block::Rows> more(digits, memory_);
        std::ranges::copy(block.digits, more.begin());
        block.digits = std::move(more);
        digits_ = std::max(digits_, static_cast<int>(digits));
    }
}

void BlockMap::addWord(Point start, std::uint64_t bits, int state) {
    if (bits != 0) {
        Block& block = blockAt(cornerOf(start));
        const auto y = static_cast<int>(start.y & (Block::side - 1));
        block.rows[y] |= bits;
        if (state != 1 || !block.digits.empty()) {
            addDigits(block, std::bit_width(static_cast<unsigned>(state ^ 1)));
            block.setState(bits, y, state);
        }
    }
}

void BlockMap::addRun(Point start, std::int64_t length, int state) {
    while (length > 0) {
        const std::int64_t first = start.x & (Block::side - 1);
        const std::int64_t count = std::min(length, Block::side - first);
        addWord({start.x - first, start.y}, ~0ULL >> (Block::side - count) << first, state);
        start.x += count;
        length -= count;
    }
}

void BlockMap::add(Point corner, const Block& block) {
    const Point base = cornerOf(corner);
    if (corner == base && !block.colours && block.digits.empty() && digits_ == 0) { // The usual case.
        if (!block.empty()) {
            Block::Rows& rows = blockAt(base).rows;
            std::ranges::transform(rows, block.rows, rows.begin(), std::bit_or());
        }
        return;
    }
    for (const Point part :
         {Point{0, 0}, Point{Block::side, 0}, Point{0, Block::side}, Point{Block::side, Block::side}}) {
        // Where the block's corner lies, seen from this one of the four aligned blocks under it.
        const Point shift = corner - base - part;
        if (shift.x == -Block::side || shift.y == -Block::side) {
            continue;
        }
        const Block moved{shiftedRows(block.rows, shift)};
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
        addDigits(target, block.digits.size());
        for (std::size_t digit = 0; digit < target.digits.size(); ++digit) {
            const auto added =
                digit < block.digits.size() ? shiftedRows(block.digits[digit], shift) : Block::Rows{};
            for (int y = 0; y < Block::side; ++y) {
                target.digits[digit][y] = (target.digits[digit][y] & ~moved.rows[y]) | added[y];
            }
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
