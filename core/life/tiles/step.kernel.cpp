// Runs a window for some generations. layout.hpp explains the words used here.

#include "life/rule_circuit.hpp"
#include "life/tiles/transfer.hpp"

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
            write(group, phase, rule(upper.cells, total(upper.sum, lower.sum, above)));
            write(group, phase + 1, rule(lower.cells, total(upper.sum, lower.sum, below)));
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

/// A 64 × 64 window, for sparse activity. With AVX-512 it never leaves the registers.
class SmallWindow {
public:
    static constexpr int groups = wordCells / phases / lanes;

    template <class Circuit>
    [[gnu::noinline]] static void advance(const Circuit& rule, const WindowJob& job, Scratch& scratch) {
        SmallWindow window;
        window.fill(job, scratch);
        SmallWindow first = window;
        SmallWindow earlier = window;
        Words changes[groups] = {};
        for (int left = job.generations; left > 0; --left) {
            if (left == 2) {
                earlier = window;
            } else if (left == 1) {
                window.addDifferences(first, changes);
            }
            window.step(rule);
        }
        window.addDifferences(earlier, changes);
        scatter(
            job, 1, job.top >> 3, groups,
            [&](int, int group, int phase) { return window.rows_[group][phase]; },
            [&](int, int group) { return changes[group]; });
    }

private:
    template <class Visit>
    [[gnu::always_inline]] static void forEachVector(Visit visit) {
#pragma GCC unroll 32
        for (int i = 0; i < groups * phases; ++i) {
            visit(i / phases, i % phases);
        }
    }

    [[gnu::always_inline]] void fill(const WindowJob& job, Scratch& scratch) {
        if (job.source == nullptr) {
            gather(scratch.sources, scratch.ring);
            forEachVector([&](int group, int phase) {
                rows_[group][phase] = load(&scratch.ring[0].words[phase][group * lanes]);
            });
            return;
        }
        const ColumnPair from(job.left, tileColumns);
        forEachVector([&](int group, int phase) {
            const auto rows = [&](int column) {
                return load(&job.source->words[column][phase][job.top / phases + group * lanes]);
            };
            rows_[group][phase] = simd::bitsFrom(rows(from.low), rows(from.high), from.offset);
        });
    }

    template <class Circuit>
    [[gnu::always_inline]] void step(const Circuit& rule) {
        stepColumn(
            rule, groups,
            [&](int group, int phase) {
                Words cells = rows_[group][phase];
                return Rows{cells, add(cells + cells, cells, cells >> 1)};
            },
            [&](int group, int phase, Words cells) { rows_[group][phase] = cells; });
    }

    [[gnu::always_inline]] void addDifferences(const SmallWindow& other, Words* changes) const {
        forEachVector([&](int group, int phase) {
            changes[group] = changes[group] | (rows_[group][phase] ^ other.rows_[group][phase]);
        });
    }

    Words rows_[groups][phases];
};

/// A window of up to a whole tile, in the scratch memory. Most generations happen in place, to stay in
/// the first-level cache: each column is written over its left neighbour, which nothing needs any more,
/// so the window walks round a ring with one spare column.
class LargeWindow {
public:
    template <class Circuit>
    [[gnu::noinline]] static void advance(const Circuit& rule, const WindowJob& job, Scratch& scratch) {
        const bool compares = job.generations > 1 && job.looksForCalm;
        LargeWindow window(job, scratch, compares ? scratch.first : scratch.ring);
        for (int left = job.generations; left > 0; --left) {
            if (left == 1 && compares) {
                window.compare<false>(scratch.first);
            }
            window.step(rule, left == 3 && compares ? scratch.earlier : nullptr);
        }
        if (compares) {
            window.compare<true>(scratch.earlier);
        }

        // Vectors are lined up with the tile, not the window: a store across cache lines is dearer than a
        // load.
        const int topBand = job.updateTop / phases / lanes * lanes;
        const int skipped = topBand - (job.top >> 3);
        scatter(
            job, job.columns, topBand, ((job.updateBottom - 1) / phases - topBand) / lanes + 1,
            [&](int column, int group, int phase) {
                return load(window.columns_[column]->words[phase] + skipped + group * lanes);
            },
            [&](int column, int group) {
                return compares ? load(scratch.changes[column] + skipped + group * lanes) : ~Words(0);
            });
    }

private:
    LargeWindow(const WindowJob& job, Scratch& scratch, WindowColumn* start)
        : job_(job), scratch_(scratch), groups_(job.bands / lanes) {
        gather(scratch.sources, start);
        for (int column = 0; column < job.columns; ++column) {
            columns_[column] = start + column;
        }
    }

    /// One generation, into `keep` if that is set, or else into the ring. With each group it asks for
    /// a little more of the target and of the next tile, so that both are in the cache when the pass ends.
    template <class Circuit>
    [[gnu::always_inline]] void step(const Circuit& rule, WindowColumn* keep) {
        const auto* target = reinterpret_cast<const char*>(job_.target);
        const auto* upcoming = reinterpret_cast<const char*>(job_.upcoming);
        const long stride =
            within(static_cast<int>(sizeof(Plane)) / (job_.generations * job_.columns * groups_) + 1, 0, 64);
        long fetched = fetched_;
        const int count = job_.columns;
        ringStart_ = ringStart_ == 0 ? count : ringStart_ - 1;
        // Away from walls, what lies outside only spoils the margin, so any memory in the cache will do.
        const WindowColumn* left = job_.walled ? &scratch_.blank : columns_[0];
        for (int column = 0; column < count; ++column) {
            const WindowColumn* centre = columns_[column];
            const WindowColumn* right = column + 1 < count ? columns_[column + 1]
                                        : job_.walled      ? &scratch_.blank
                                                           : centre;
            const int slot = ringStart_ + column;
            WindowColumn* result =
                keep != nullptr ? keep + column : scratch_.ring + (slot > count ? slot - count - 1 : slot);
            stepColumn(
                rule, groups_,
                [=](int group, int phase) {
                    const auto rows = [=](const WindowColumn* from) {
                        return Words::load_aligned(&from->words[phase][group * lanes]);
                    };
                    return rowsOf(rows(left), rows(centre), rows(right));
                },
                [&](int group, int phase, Words cells) {
                    cells.store_aligned(&result->words[phase][group * lanes]);
                    if (phase == 0) {
                        __builtin_prefetch(target + fetched, 1, 2);
                        __builtin_prefetch(upcoming + fetched, 0, 2);
                        fetched += stride;
                    }
                });
            left = centre;
            columns_[column] = result;
        }
        fetched_ = fetched;
        clearWalls();
    }

    /// A dead line is enough: nothing beyond it can reach the cells before it.
    void clearWalls() {
        if (job_.wallX >= 0) {
            Words kept(~(Word{1} << job_.wallX % wordCells));
            for (Word* rows : columns_[job_.wallX / wordCells]->words) {
                for (int band = 0; band < job_.bands; band += lanes) {
                    (load(rows + band) & kept).store_aligned(rows + band);
                }
            }
        }
        for (int column = 0; job_.wallY >= 0 && column < job_.columns; ++column) {
            columns_[column]->words[job_.wallY % phases][job_.wallY / phases] = 0;
        }
    }

    template <bool addToChanges>
    void compare(const WindowColumn* other) {
        for (int column = 0; column < job_.columns; ++column) {
            const WindowColumn* cells = columns_[column];
            Word* changes = scratch_.changes[column];
            for (int band = 0; band < groups_ * lanes; band += lanes) {
                Words changed = addToChanges ? load(changes + band) : Words(0);
                for (int phase = 0; phase < phases; ++phase) {
                    changed = changed |
                              (load(&cells->words[phase][band]) ^ load(&other[column].words[phase][band]));
                }
                changed.store_unaligned(changes + band);
            }
        }
    }

    const WindowJob& job_;
    Scratch& scratch_;
    int groups_;
    int ringStart_ = 0;
    long fetched_ = 0;
    WindowColumn* columns_[windowColumns] = {};
};

/// A single generation needs no window: whole columns go straight from plane to plane.
template <class Circuit>
[[gnu::noinline]] void stepColumns(const Circuit& rule, const DirectJob& job) {
    constexpr int groups = tileBands / lanes;
    for (int column = job.firstColumn; column < job.endColumn; ++column) {
        const auto reader = [&](int down) {
            const Plane* const* planes = job.planes[down];
            const Word* left =
                column > 0 ? planes[1]->words[column - 1][0] : planes[0]->words[tileColumns - 1][0];
            const Word* centre = planes[1]->words[column][0];
            const Word* right =
                column + 1 < tileColumns ? planes[1]->words[column + 1][0] : planes[2]->words[0][0];
            return [=](int group, int phase) {
                const long row = phase * tileBands + group * lanes;
                return rowsOf(load(left + row), load(centre + row), load(right + row));
            };
        };
        auto& target = job.target->words[column];
        Word* const restless = job.restless->bands;
        const Word* const nextSource = job.planes[1][1]->words[column][0] + 2 * phases * tileBands;
        Words changed(0);
        const auto write = [&](int group, int phase, Words cells) {
            Word* row = &target[phase][group * lanes];
            if (group * lanes % 8 == 0) {
                __builtin_prefetch(nextSource + phases * group * lanes + phase * 8, 0, 2);
                __builtin_prefetch(target[0] + phases * tileBands + phases * group * lanes + phase * 8, 1, 2);
            }
            changed = (phase == 0 ? Words(0) : changed) | (cells ^ load(row));
            cells.store_aligned(row);
            if (phase == phases - 1) {
                (load(restless + group * lanes) | simd::nonZeroBytes(changed) << column * 8)
                    .store_aligned(restless + group * lanes);
            }
        };
        stepColumn(rule, groups, reader(1), write, reader(0)(groups - 1, phases - 1).sum,
                   reader(2)(0, 0).sum);
    }
}

void stepDirectly(const DirectJob& job) {
    withCircuit<Words>(job.birth, job.survival, [&](const auto& rule) { stepColumns(rule, job); });
}

void advance(const WindowJob& job, Scratch& scratch) {
    withCircuit<Words>(job.birth, job.survival, [&](const auto& rule) {
        if (job.columns == 1 && job.bands == wordCells / phases && !job.walled) {
            SmallWindow::advance(rule, job, scratch);
        } else {
            LargeWindow::advance(rule, job, scratch);
        }
    });
}

[[gnu::always_inline]] inline void spreadPatches(const Patches& patches, int reach, Word across,
                                                 Patches& reached) {
    for (int band = 0; band < tileBands; band += lanes) {
        Words near = load(patches.bands + band);
        for (int distance = 1; distance <= reach; ++distance) {
            near = near | load(patches.bands + band - distance) | load(patches.bands + band + distance);
        }
        for (int distance = 1; distance <= reach; ++distance) {
            near = near | (near + near) | near >> 1;
        }
        (near & Words(across)).store_unaligned(reached.bands + band);
    }
}

void spread(const Patches& patches, int reach, Word across, Patches& reached) {
    reach == 1 ? spreadPatches(patches, 1, across, reached) : spreadPatches(patches, reach, across, reached);
}

Survey survey(const Patches& patches) {
    Words across(0);
    Words counts(0);
    Word down = 0;
#pragma GCC unroll 8
    for (int band = 0; band < tileBands; band += lanes) {
        Words rows = load(patches.bands + band);
        across = across | rows;
        counts = counts + simd::byteSums(simd::byteCounts(rows));
        down |= Word{simd::nonZeroLanes(rows)} << band;
    }
    return {simd::unionOfLanes(across), down, static_cast<int>(simd::sumOfLanes(counts))};
}

constexpr StepKernels stepKernels{lanes, advance, stepDirectly, spread, survey};

} // namespace
} // namespace cellarium::life::tiles

CELLARIUM_DEFINE_KERNELS(cellarium::life::tiles::StepKernels, {cellarium::life::tiles::stepKernels})
