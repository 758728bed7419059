#include "life/cells/block.hpp"

#include "base/word_bits.hpp"

#include <bit>
#include <functional>
#include <numeric>

namespace cellarium::life {
namespace {

using BlockRows = Block::Rows;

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

int Block::stateAt(int x, int y) const {
    auto state = static_cast<int>(rows[y] >> x & 1);
    for (std::size_t digit = 0; digit < digits.size(); ++digit) {
        state ^= static_cast<int>(digits[digit][y] >> x & 1) << digit;
    }
    return state;
}

void Block::setState(std::uint64_t cells, int y, int state) {
    const auto number = static_cast<unsigned>(state ^ 1);
    digits.resize(std::max<std::size_t>(digits.size(), std::bit_width(number)));
    rows[y] |= cells;
    for (std::size_t digit = 0; digit < digits.size(); ++digit) {
        digits[digit][y] = (digits[digit][y] & ~cells) | cells * (number >> digit & 1);
    }
}

Block Block::mapped(const StateMap& map) const {
    Block result;
    for (int y = 0; y < side; ++y) {
        forEachStateInRow(y, [&](int state, std::uint64_t cells) {
            if (map[state] != 0) {
                result.setState(cells, y, map[state]);
            }
        });
    }
    return result;
}

Block Block::turned(Turn turn) const {
    const bool swapsAxes = turn == Turn::Clockwise || turn == Turn::Anticlockwise;
    const bool mirrorsX = turn == Turn::Clockwise || turn == Turn::FlipLeftRight;
    const auto turnPlane = [=](Rows& plane) {
        if (swapsAxes) {
            swapAxes(plane);
        }
        if (mirrorsX) {
            mirrorColumns(plane);
        } else {
            std::ranges::reverse(plane);
        }
    };
    Block result{rows, nullptr, digits};
    turnPlane(result.rows);
    std::ranges::for_each(result.digits, turnPlane);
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

Rect Block::bounds() const {
    const std::uint64_t columns = std::reduce(rows.begin(), rows.end(), std::uint64_t{0}, std::bit_or());
    const auto isUsed = [](std::uint64_t row) { return row != 0; };
    return Rect::between(std::countr_zero(columns), std::ranges::find_if(rows, isUsed) - rows.begin(),
                         endOfBits(columns), rows.rend() - std::find_if(rows.rbegin(), rows.rend(), isUsed));
}

Block Block::cropped(const Rect& area) const {
    const Rect part = area.intersected({0, 0, side, side});
    Block result{{}, colours, digits};

    for (std::int64_t y = part.y; y < part.bottom() && part.width > 0; ++y) {
        result.rows[y] = rows[y] & ~0ULL >> (side - part.width) << part.x;
    }

    for (Rows& plane : result.digits) {
        std::ranges::transform(plane, result.rows, plane.begin(), std::bit_and());
    }
    return result;
}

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
        if (!all.contains(Rect{corner.x, corner.y, Block::side, Block::side})) {
            all = all.united(shifted(block.bounds(), corner));
        }
    });
    return all;
}

} // namespace cellarium::life
