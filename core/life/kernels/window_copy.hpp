#pragma once

#include "life/kernels/tile_kernels.hpp"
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

enum class Copy {
    Cells,     ///< Leaves the rest of the window alone.
    Dead,      ///< The same, from a tile that does not exist.
    Overshoot, ///< Quicker, but spoils the cells around, up to whole vectors.
};

/// Copies one rectangle of a plane into a window.
template <Copy copy>
inline void gatherPiece(const Plane* plane, Span across, Span down, WindowColumn* window) {
    const int bottom = down.to + down.length;
    const int firstBand = down.to / phases / lanes * lanes;
    const int rise = down.from - down.to;
    const auto copyColumns = [&](auto sourceRow, auto rowMask) __attribute__((always_inline)) {
        for (int column = across.to / wordCells; column * wordCells < across.to + across.length; ++column) {
            const int x = column * wordCells - across.to;
            Words columnMask(bitRange(-x, across.length - x));
            const ColumnPair source(across.from + x, tileColumns);
            const Word* low = copy == Copy::Dead ? nullptr : plane->words[source.low][0];
            const Word* high = copy == Copy::Dead ? nullptr : plane->words[source.high][0];
            for (long band = firstBand; band * phases < bottom; band += lanes) {
#pragma GCC unroll 8
                for (int phase = 0; phase < phases; ++phase) {
                    const long row = sourceRow(phase) + band;
                    Words cells = copy == Copy::Dead
                                      ? Words(0)
                                      : simd::bitsFrom(load(low + row), load(high + row), source.offset);
                    Word* target = &window[column].words[phase][band];
                    if (copy != Copy::Overshoot) {
                        cells = simd::selectBits(columnMask & rowMask(static_cast<int>(band), phase), cells,
                                                 load(target));
                    }
                    cells.store_aligned(target);
                }
            }
        }
    };
    if (((down.to | down.from | bottom) & 7) == 0) {
        copyColumns(
            [=](long phase) { return phase * tileBands + rise / phases; },
            [=](int band, int) { return simd::laneRange(down.to / phases - band, bottom / phases - band); });
    } else {
        // Across the seam of a torus whose height is no multiple of 8, rows change their phase.
        copyColumns([=](int phase) { return ((phase + rise) & 7) * tileBands + ((phase + rise) >> 3); },
                    [=](int band, int phase) {
                        return simd::laneRange((down.to + 7 - phase) / phases - band,
                                               (bottom + 7 - phase) / phases - band);
                    });
    }
}

inline int longestOf(const Spans& spans) {
    int longest = 0;
    for (int i = 1; i < spans.count; ++i) {
        longest = spans.items[i].length > spans.items[longest].length ? i : longest;
    }
    return longest;
}

/// The margins above and below take one cache line from each phase of each column, which the processor
/// does not foresee.
inline void prefetchOtherRows(const Sources& sources, int mainDown, int across) {
    for (int i = 0; i < sources.down.count; ++i) {
        const Plane* plane = sources.planes[sources.down.items[i].tile][across];
        for (int row = 0; i != mainDown && plane != nullptr && row < tileColumns * phases; ++row) {
            __builtin_prefetch(&plane->words[row / phases][row % phases][sources.down.items[i].from / phases],
                               0, 2);
        }
    }
}

/// Fills a window with one digit of the cells. What the spans do not cover may be spoilt.
inline void gather(const Sources& sources, WindowColumn* window, int digit = 0) {
    const auto copyPiece = [&](int i, int j, auto copyCells) {
        const Span down = sources.down.items[i];
        const Span across = sources.across.items[j];
        const Plane* plane = sources.planes[down.tile][across.tile];
        plane != nullptr ? copyCells(plane + digit * digitStride, across, down, window)
                         : gatherPiece<Copy::Dead>(plane, across, down, window);
    };
    // The largest piece goes first, and the others mend what it overshoots.
    const int mainDown = longestOf(sources.down);
    const int mainAcross = longestOf(sources.across);
    if (sources.across.items[mainAcross].length == tileSide) {
        prefetchOtherRows(sources, mainDown, sources.across.items[mainAcross].tile);
    }
    copyPiece(mainDown, mainAcross, gatherPiece<Copy::Overshoot>);
    for (int i = 0; i < sources.down.count; ++i) {
        for (int j = 0; j < sources.across.count; ++j) {
            if (i != mainDown || j != mainAcross) {
                copyPiece(i, j, gatherPiece<Copy::Cells>);
            }
        }
    }
    if (sources.seamPieceCount > 0) {
        copySeamPieces(sources, window, digit);
    }
}

/// Writes the job's update back to its tile, in `groups` vectors from the tile's band `topBand` on, and
/// marks the patches that are restless.
///
/// cells(column, group, phase) reads the window. After several generations, changes(column, group) tells
/// where it is not calm. After a single one, that is wherever it differs from what it overwrites.
template <class Cells, class Changes>
[[gnu::always_inline]] inline void scatter(const WindowJob& job, int columns, int topBand, int groups,
                                           Cells cells, Changes changes) {
    const int firstBand = job.updateTop / phases;
    const int endBand = job.updateBottom / phases;
    const int oddRows = job.updateBottom % phases;
    const int left = job.updateLeft;
    const int right = job.updateRight;
    const bool single = job.generations == 1;
    Word* const restless = job.restless->bands;
    for (int column = left / wordCells; column * wordCells < right; ++column) {
        Words columnMask(bitRange(left - column * wordCells, right - column * wordCells));
        const ColumnPair from(column * wordCells - job.left, columns);
        auto& target = job.target->words[column];
#pragma GCC unroll 4
        for (int group = 0; group < groups; ++group) {
            const int band = topBand + group * lanes;
            Words fullBands = columnMask & simd::laneRange(firstBand - band, endBand - band);
            Words allBands = fullBands;
            Words changed(0);
            const auto writeRows = [&](auto mask) __attribute__((always_inline)) {
#pragma GCC unroll 8
                for (int phase = 0; phase < phases; ++phase) {
                    Words old = load(target[phase] + band);
                    Words fresh = simd::bitsFrom(cells(from.low, group, phase),
                                                 cells(from.high, group, phase), from.offset);
                    Words flipped = simd::gate(fresh, old, mask(phase),
                                               [](auto a, auto b, auto m) { return (a ^ b) & m; });
                    (old ^ flipped).store_unaligned(target[phase] + band);
                    changed = changed | flipped;
                }
            };
            if (oddRows == 0) {
                writeRows([&](int) { return fullBands; });
            } else {
                allBands = columnMask & simd::laneRange(firstBand - band, endBand + 1 - band);
                writeRows([&](int phase) { return phase < oddRows ? allBands : fullBands; });
            }
            if (!single) {
                changed = simd::bitsFrom(changes(from.low, group), changes(from.high, group), from.offset) &
                          allBands;
            }
            (load(restless + band) | simd::nonZeroBytes(changed) << column * 8)
                .store_unaligned(restless + band);
        }
    }
}

} // namespace
} // namespace cellarium::life::tiles
