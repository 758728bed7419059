#pragma once

#include "life/rule_circuit.hpp"
#include "life/tiles/transfer.hpp"

/// The heart of the tile engine: one generation of one column. layout.hpp explains the words used here.
/// For *.kernel.cpp files only.
namespace cellarium::life::tiles {
namespace {

using RowSum = Sum<Words>;

/// One row from each band of a group: the cells, and the sum of each with its left and right neighbours.
struct Rows {
    Words cells;
    RowSum sum;
};

[[gnu::always_inline]] inline Rows rowsOf(Words left, Words cells, Words right) {
    return {cells, add(simd::shiftUpOne(cells, left), cells, simd::shiftDownOne(cells, right))};
}

/// One generation of one column, top to bottom. read(group, phase) gives Rows, and write(group, phase,
/// cells) takes the result. Each row is read once, before it is written, so the two may share memory.
/// The row over the column is the last lane of `groupAbove`, and the row under it the first of `groupBelow`.
template <class Circuit, class Read, class Write>
[[gnu::always_inline]] inline void stepColumn(const Circuit& rule, int groups, Read read, Write write,
                                              RowSum groupAbove = {Words(0), Words(0)},
                                              RowSum groupBelow = {Words(0), Words(0)}) {
    Rows top = read(0, 0);
    for (int group = 0; group < groups; ++group) {
        // Two rows at a time, whose totals share the two sums between `above` and `below`.
        const auto decide = [&](int phase, RowSum above, Rows upper, Rows lower,
                                RowSum below) __attribute__((always_inline)) {
            TwoRows<Words> next = rule(upper.cells, lower.cells, add(upper.sum, lower.sum), above, below);
            write(group, phase, next.upper);
            write(group, phase + 1, next.lower);
        };

        // Above a band's top row lies the bottom row of the band in the lane before, and so on below.
        Rows bottom = read(group, 7);
        RowSum above{simd::previousLanes(groupAbove.ones, bottom.sum.ones),
                     simd::previousLanes(groupAbove.twos, bottom.sum.twos)};
        Rows upper = top;
#pragma GCC unroll 3
        for (int phase = 0; phase < 6; phase += 2) {
            Rows lower = read(group, phase + 1);
            Rows next = read(group, phase + 2);
            decide(phase, above, upper, lower, next.sum);
            above = lower.sum;
            upper = next;
        }
        Rows nextTop = group + 1 < groups ? read(group + 1, 0) : Rows{Words(0), groupBelow};
        decide(6, above, upper, bottom,
               {simd::nextLanes(top.sum.ones, nextTop.sum.ones),
                simd::nextLanes(top.sum.twos, nextTop.sum.twos)});
        groupAbove = bottom.sum;
        top = nextTop;
    }
}

} // namespace
} // namespace cellarium::life::tiles
