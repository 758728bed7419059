#pragma once

#include <bitset>

namespace cellarium::life {

/// Some of the 3 × 3 cells around a cell: bit 3·row + column stands for each, with row 0 on top.
using NineCells = unsigned;

/// Single cells and the neighbourhoods, as NineCells. A neighbourhood leaves out the centre.
namespace nine {
inline constexpr NineCells northWest = 1 << 0;
inline constexpr NineCells north = 1 << 1;
inline constexpr NineCells northEast = 1 << 2;
inline constexpr NineCells west = 1 << 3;
inline constexpr NineCells centre = 1 << 4;
inline constexpr NineCells east = 1 << 5;
inline constexpr NineCells southWest = 1 << 6;
inline constexpr NineCells south = 1 << 7;
inline constexpr NineCells southEast = 1 << 8;

inline constexpr NineCells vonNeumann = north | west | east | south;
inline constexpr NineCells hexagonal = vonNeumann | northWest | southEast;
inline constexpr NineCells moore = hexagonal | northEast | southWest;
inline constexpr NineCells all = moore | centre;
} // namespace nine

/// For each set of live NineCells, whether the centre lives in the next generation.
using RuleTable = std::bitset<nine::all + 1>;

template <class Lives>
RuleTable tableOf(Lives lives) {
    RuleTable table;
    for (NineCells live = 0; live <= nine::all; ++live) {
        table[live] = lives(live);
    }
    return table;
}

/// Mirrored in the diagonal through the north-west corner.
constexpr NineCells transposed(NineCells cells) {
    return (cells & 0421) | (cells & 0042) << 2 | (cells & 0210) >> 2 | (cells & 0004) << 4 |
           (cells & 0100) >> 4;
}

/// Mirrored top to bottom. This and transposed(), in turn, go through all eight orientations.
constexpr NineCells upsideDown(NineCells cells) {
    return (cells & 0070) | (cells & 0007) << 6 | (cells & 0700) >> 6;
}

} // namespace cellarium::life
