#pragma once

#include "life/tiles/kernels.hpp"
#include "simd/bits.hpp"

/// Copies between tiles and windows, at any offset. For *.kernel.cpp files only.
namespace cellarium::life::tiles {
namespace {

using simd::load;
using simd::Words;

/// The bands in a vector. Loops go over a column in *groups* of this many.
constexpr int lanes = simd::wordLanes;

constexpr int within(int value, int lowest, int highest) {
    return value < lowest ? lowest : value > highest ? highest : value;
}

/// The bits from `first` up to `end`, which must overlap the word.
constexpr Word bitRange(int first, int end) {
    return ~Word{0} << within(first, 0, 63) & ~Word{0} >> within(wordCells - end, 0, 63);
}

/// The two columns that hold the 64 cells from some x. One that does not exist is replaced by the
/// nearest, so its bits must be masked away.
struct ColumnPair {
    int low;
    int high;
    int offset;

    ColumnPair(int x, int columns)
        : low(within(x >> 6, 0, columns - 1)), high(within((x >> 6) + 1, 0, columns - 1)), offset(x & 63) {}
};

/// Copies one rectangle of a plane into a window, and leaves the rest of the window alone.
template <bool dead>
inline void gatherPiece(const Plane* plane, Span across, Span down, WindowColumn* window) {
    const int bottom = down.to + down.length;
    const int firstBand = down.to / phases / lanes * lanes;
    for (int column = across.to / wordCells; column * wordCells < across.to + across.length; ++column) {
        const int x = column * wordCells - across.to;
        const Words columnMask(bitRange(-x, across.length - x));
        const ColumnPair source(across.from + x, tileColumns);
        for (int band = firstBand; band * phases < bottom; band += lanes) {
            const int firstRow = band * phases - down.to;
            const auto copyRows = [&](auto rowMask) __attribute__((always_inline)) {
#pragma GCC unroll 8
                for (int phase = 0; phase < phases; ++phase) {
                    const int y = down.from + firstRow + phase;
                    const auto rows = [&](int from) { return load(plane->words[from][y & 7] + (y >> 3)); };
                    const Words cells =
                        dead ? Words(0) : simd::bitsFrom(rows(source.low), rows(source.high), source.offset);
                    Word* target = &window[column].words[phase][band];
                    simd::selectBits(rowMask(phase), cells, load(target)).store_aligned(target);
                }
            };
            if (((down.to | bottom) & 7) == 0) {
                const Words mask =
                    columnMask & simd::laneRange(down.to / phases - band, bottom / phases - band);
                copyRows([mask](int) { return mask; });
            } else {
                copyRows([&](int phase) {
                    return columnMask & simd::laneRange((7 - firstRow - phase) >> 3,
                                                        (7 + down.length - firstRow - phase) >> 3);
                });
            }
        }
    }
}

inline void gather(const Sources& sources, WindowColumn* window) {
    for (int i = 0; i < sources.down.count; ++i) {
        for (int j = 0; j < sources.across.count; ++j) {
            const Span down = sources.down.items[i];
            const Span across = sources.across.items[j];
            if (const Plane* plane = sources.planes[down.tile][across.tile]) {
                gatherPiece<false>(plane, across, down, window);
            } else {
                gatherPiece<true>(nullptr, across, down, window);
            }
        }
    }
}

/// Writes the job's update back to its tile, and marks the patches that are restless.
///
/// cells(column, group, phase) reads the window. After several generations, changes(column, group) tells
/// where it is not calm. After a single one, that is wherever it differs from what it overwrites.
template <class Cells, class Changes>
[[gnu::always_inline]] inline void scatter(const WindowJob& job, int columns, int groups, Cells cells,
                                           Changes changes) {
    const int firstBand = job.updateTop / phases;
    const int endBand = job.updateBottom / phases;
    const int oddRows = job.updateBottom % phases;
    const int topBand = job.top >> 3;
    const int left = job.updateLeft;
    const int right = job.updateRight;
    const bool single = job.generations == 1;
    Word* const restless = job.restless->bands;
    for (int column = left / wordCells; column * wordCells < right; ++column) {
        const Words columnMask(bitRange(left - column * wordCells, right - column * wordCells));
        const ColumnPair from(column * wordCells - job.left, columns);
        auto& target = job.target->words[column];
#pragma GCC unroll 4
        for (int group = 0; group < groups; ++group) {
            const int band = topBand + group * lanes;
            if (band + lanes <= firstBand || band >= endBand + (oddRows != 0 ? 1 : 0)) {
                continue;
            }
            const Words masks[] = {columnMask & simd::laneRange(firstBand - band, endBand - band),
                                   columnMask & simd::laneRange(firstBand - band, endBand + 1 - band)};
            Words changed(0);
#pragma GCC unroll 8
            for (int phase = 0; phase < phases; ++phase) {
                const Words old = load(target[phase] + band);
                const Words fresh = simd::bitsFrom(cells(from.low, group, phase),
                                                   cells(from.high, group, phase), from.offset);
                const Words merged = simd::selectBits(masks[phase < oddRows ? 1 : 0], fresh, old);
                merged.store_unaligned(target[phase] + band);
                changed = changed | (merged ^ old);
            }
            if (!single) {
                changed = simd::bitsFrom(changes(from.low, group), changes(from.high, group), from.offset) &
                          masks[oddRows != 0 ? 1 : 0];
            }
            (load(restless + band) | simd::nonZeroBytes(changed) << column * 8)
                .store_unaligned(restless + band);
        }
    }
}

} // namespace
} // namespace cellarium::life::tiles
