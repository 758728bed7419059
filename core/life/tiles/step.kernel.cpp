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

/// One generation of one column, top to bottom. read(group, phase) gives Rows, and write(group, phase,
/// cells) takes the result. Each row is read once, before it is written, so the two may share memory.
template <class Circuit, class Read, class Write>
[[gnu::always_inline]] inline void stepColumn(const Circuit& rule, int groups, Read read, Write write) {
    const RowSum nothing{Words(0), Words(0)};
    RowSum groupAbove = nothing;
    Rows top = read(0, 0);
    for (int group = 0; group < groups; ++group) {
        // Two rows at a time, whose totals share the two sums between `above` and `below`.
        const auto decide = [&](int phase, RowSum above, Rows upper, Rows lower,
                                RowSum below) __attribute__((always_inline)) {
            write(group, phase, rule(upper.cells, total(upper.sum, lower.sum, above)));
            write(group, phase + 1, rule(lower.cells, total(upper.sum, lower.sum, below)));
        };

        // Above a band's top row lies the bottom row of the band in the lane before, and so on below.
        const Rows bottom = read(group, 7);
        RowSum above{simd::previousLanes(groupAbove.ones, bottom.sum.ones),
                     simd::previousLanes(groupAbove.twos, bottom.sum.twos)};
        Rows upper = top;
#pragma GCC unroll 3
        for (int phase = 0; phase < 6; phase += 2) {
            const Rows lower = read(group, phase + 1);
            const Rows next = read(group, phase + 2);
            decide(phase, above, upper, lower, next.sum);
            above = lower.sum;
            upper = next;
        }
        const Rows nextTop = group + 1 < groups ? read(group + 1, 0) : Rows{Words(0), nothing};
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
        const SmallWindow first = window;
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
            job, 1, groups, [&](int, int group, int phase) { return window.rows_[group][phase]; },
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
                const Words cells = rows_[group][phase];
                return Rows{cells, add(cells + cells, cells >> 1, cells)};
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
        LargeWindow window(job, scratch);
        gather(scratch.sources, job.generations == 1 ? scratch.ring : scratch.first);
        for (int left = job.generations; left > 0; --left) {
            if (left == 1 && job.generations > 1) {
                window.compare<false>(scratch.first);
            }
            window.prefetch(job.generations - left);
            window.step(rule, left == 3 ? scratch.earlier : nullptr);
        }
        if (job.generations > 1) {
            window.compare<true>(scratch.earlier);
        }
        scatter(
            job, job.columns, window.groups_,
            [&](int column, int group, int phase) {
                return load(&window.columns_[column]->words[phase][group * lanes]);
            },
            [&](int column, int group) { return load(&scratch.changes[column][group * lanes]); });
    }

private:
    LargeWindow(const WindowJob& job, Scratch& scratch)
        : job_(job), scratch_(scratch), groups_(job.bands / lanes) {
        for (int column = 0; column < job.columns; ++column) {
            columns_[column] = (job.generations == 1 ? scratch.ring : scratch.first) + column;
        }
    }

    /// One generation, into `keep` if that is set, or else into the ring.
    template <class Circuit>
    [[gnu::always_inline]] void step(const Circuit& rule, WindowColumn* keep) {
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
                    const Words cells = rows(centre);
                    return Rows{cells, add(simd::shiftUpOne(cells, rows(left)),
                                           simd::shiftDownOne(cells, rows(right)), cells)};
                },
                [=](int group, int phase, Words cells) {
                    cells.store_aligned(&result->words[phase][group * lanes]);
                });
            left = centre;
            columns_[column] = result;
        }
        clearWalls();
    }

    /// A dead line is enough: nothing beyond it can reach the cells before it.
    void clearWalls() {
        if (job_.wallX >= 0) {
            const Words kept(~(Word{1} << job_.wallX % wordCells));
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

    /// Spreads the fetching of the target, and of the next tile, over the generations of a long pass.
    void prefetch(int generation) const {
        constexpr int linesEach = 18;
        constexpr int lines = sizeof(Plane) / 64;
        if (job_.upcoming == nullptr) {
            return;
        }
        for (int line = generation * linesEach; line < within((generation + 1) * linesEach, 0, lines);
             ++line) {
            __builtin_prefetch(reinterpret_cast<const char*>(job_.target) + line * 64, 1, 2);
            __builtin_prefetch(reinterpret_cast<const char*>(job_.upcoming) + line * 64, 0, 2);
        }
    }

    const WindowJob& job_;
    Scratch& scratch_;
    int groups_;
    int ringStart_ = 0;
    WindowColumn* columns_[windowColumns] = {};
};

void advance(const WindowJob& job, Scratch& scratch) {
    withCircuit<Words>(job.birth, job.survival, [&](const auto& rule) {
        if (job.columns == 1 && job.bands == wordCells / phases && !job.walled) {
            SmallWindow::advance(rule, job, scratch);
        } else {
            LargeWindow::advance(rule, job, scratch);
        }
    });
}

} // namespace
} // namespace cellarium::life::tiles

CELLARIUM_DEFINE_KERNELS(cellarium::life::tiles::StepKernels,
                         {.lanes = cellarium::life::tiles::lanes, .advance = cellarium::life::tiles::advance})
