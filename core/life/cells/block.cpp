#include "life/cells/block.hpp"

namespace cellarium::life {
namespace {

using BlockRows = std::array<std::uint64_t, Block::side>;

/// The lower half of every group of 2·width bits.
constexpr std::uint64_t lowerHalves(int width) {
    return ~0ULL / ((1ULL << width) + 1);
}

void mirrorColumns(BlockRows& rows) {
    for (int width = Block::side / 2; width > 0; width /= 2) {
        const std::uint64_t mask = lowerHalves(width);
        for (std::uint64_t& row : rows) {
            row = (row & mask) << width | (row >> width & mask);
        }
    }
}

/// Swaps the two quarters off the diagonal, in squares of each size.
void swapAxes(BlockRows& rows) {
    for (int width = Block::side / 2; width > 0; width /= 2) {
        const std::uint64_t mask = lowerHalves(width);
        for (int y = 0; y < Block::side; y = (y + width + 1) & ~width) {
            const std::uint64_t difference = ((rows[y] >> width) ^ rows[y + width]) & mask;
            rows[y] ^= difference << width;
            rows[y + width] ^= difference;
        }
    }
}

} // namespace

Block Block::turned(Turn turn) const {
    const bool swapsAxes = turn == Turn::Clockwise || turn == Turn::Anticlockwise;
    const bool mirrorsX = turn == Turn::Clockwise || turn == Turn::FlipLeftRight;
    Block result{rows};
    if (swapsAxes) {
        swapAxes(result.rows);
    }
    if (mirrorsX) {
        mirrorColumns(result.rows);
    } else {
        std::ranges::reverse(result.rows);
    }
    if (colours) {
        auto moved = std::make_shared<Colours>();
        result.forEachCell([&](int x, int y) {
            const int column = mirrorsX ? side - 1 - x : x;
            const int row = mirrorsX ? y : side - 1 - y;
            (*moved)[y * side + x] = (*colours)[swapsAxes ? column * side + row : row * side + column];
        });
        result.colours = std::move(moved);
    }
    return result;
}

Block Block::cropped(const Rect& area) const {
    const Rect part = area.intersected({0, 0, side, side});
    Block result{{}, colours};
    for (std::int64_t y = part.y; y < part.bottom() && part.width > 0; ++y) {
        result.rows[y] = rows[y] & ~0ULL >> (side - part.width) << part.x;
    }
    return result;
}

} // namespace cellarium::life
