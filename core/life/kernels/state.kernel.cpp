// The kernels for range-1 rules of more than two states.

#include "life/kernels/super_stepper.hpp"
#include "life/kernels/tree_stepper.hpp"

namespace cellarium::life::tiles {

namespace {

/// Calls before(generations left) ahead of each step. Steppers are large, so each has a frame of its own.
template <class Stepper, class Before>
[[gnu::noinline]] void stepWith(const StateWindow& window, int generations, Before before) {
    Stepper stepper(window);
    for (int left = generations; left > 0; --left) {
        before(left);
        stepper.step();
    }
}

template <class Before>
void stepWindow(const StateWindow& window, int generations, Before before) {
    const StateStencil& rule = *window.stencils.states;
    (rule.law == StateLaw::Decay ? stepWith<DecayStepper, Before>
     : rule.law == StateLaw::Choice
         ? (rule.digits == 2 ? stepWith<ChoiceStepper<2>, Before> : stepWith<ChoiceStepper<3>, Before>)
     : rule.digits > 3 && SuperStepper::isNeeded(window)
         ? stepWith<SuperStepper, Before>
         : stepWith<HistoryStepper, Before>)(window, generations, before);
}

/// The same for a tree. before() sees the right planes only at the start, and in the last `shown` - 1 steps.
template <class Before>
[[gnu::noinline]] void stepByTree(const StateWindow& window, const WindowJob& job, WindowColumn& changed,
                                  int shown, Before before) {
    TreeStepper stepper(window, job, changed);
    for (int left = job.generations; left > 0; --left) {
        before(left);
        stepper.step(left);
        if (left <= shown) {
            stepper.writePlanes();
        }
    }
}

/// What the sources do not cover may hold anything, even numbers that are no states.
void clearOutside(const StateWindow& window, WindowColumn& column) {
    if (window.width < wordCells) {
        window.forEachVector([&, inside = Words(bitRange(0, window.width))](long offset) {
            put(at(column, offset) & inside, column, offset);
        });
    }
    for (int y = window.height; y < window.groups * lanes * phases; ++y) {
        column.words[y % phases][y / phases] = 0;
    }
}

void findChanges(const Plane* now, const Plane* before, const Patches* unknown, int digits,
                 Word patchesAcross, Word bands, Plane& changed) {
    for (int column = 0; column < tileColumns; ++column) {
        for (int band = 0; band < tileBands && (patchesAcross >> 8 * column & 0xff) != 0; band += lanes) {
            if ((bands >> band & ((1 << lanes) - 1)) == 0) {
                continue;
            }
            Word unknownCells[lanes] = {};
            for (int lane = 0; lane < lanes && unknown != nullptr; ++lane) {
                // Each patch's bit goes to a byte of its own, and then fills that.
                const Word picked = (unknown->bands[band + lane] >> 8 * column & 0xff) * 0x0101010101010101 &
                                    0x8040201008040201;
                unknownCells[lane] = ((picked + 0x7f7f7f7f7f7f7f7f) >> 7 & 0x0101010101010101) * 0xff;
            }
            Words differences[phases] = {};
            for (long plane = 0; plane < digits * digitStride; plane += digitStride) {
#pragma GCC unroll 8
                for (int phase = 0; phase < phases; ++phase) {
                    differences[phase] =
                        differences[phase] | (load(&now[plane].words[column][phase][band]) ^
                                              load(&before[plane].words[column][phase][band]));
                }
            }
#pragma GCC unroll 8
            for (int phase = 0; phase < phases; ++phase) {
                (differences[phase] | load(unknownCells)).store_aligned(&changed.words[column][phase][band]);
            }
        }
    }
}

/// Nothing is known of the cells around the tile, so they all count as changed.
void gatherChanges(const Scratch& scratch, const StateWindow& window, WindowColumn& changed) {
    const Sources& sources = scratch.sources;
    window.forEachVector([&](long offset) { put(~Words(0), changed, offset); });
    for (int i = 0; i < sources.down.count; ++i) {
        for (int j = 0; j < sources.across.count; ++j) {
            if (sources.down.items[i].tile == 1 && sources.across.items[j].tile == 1) {
                gatherPiece<Copy::Cells>(&scratch.changed, sources.across.items[j], sources.down.items[i],
                                         &changed);
            }
        }
    }
}

/// Marks, band by band, the cells of any digit that differ from their copies.
void compareDigits(const StateWindow& window, const WindowColumn* copies, bool addToChanges, Word* changes) {
    for (int band = 0; band < window.groups * lanes; band += lanes) {
        Words changed = addToChanges ? load(changes + band) : Words(0);
        for (int digit = 0; digit < window.stencils.states->digits; ++digit) {
            for (long offset = band; offset < long{phases} * windowBands; offset += windowBands) {
                changed = changed | (at(window.digits[digit], offset) ^ at(copies[digit], offset));
            }
        }
        changed.store_unaligned(changes + band);
    }
}

void advanceStates(const WindowJob& job, Scratch& scratch) {
    const StateWindow window{job.stencils, scratch.pool, job.bands / lanes, job.wallRight, job.wallBelow};
    const int digits = job.stencils.states->digits;
    for (int digit = 0; digit < digits; ++digit) {
        gather(scratch.sources, window.digits + digit, digit);
        clearOutside(window, window.digits[digit]);
    }

    // Cells are calm (see Tile) if the last generation equals the one two before it, and the last but one
    // equals the first.
    const bool compares = job.generations > 1 && job.looksForCalm;
    Word* const changes = scratch.changes[0];
    const auto keep = [&](WindowColumn* copies) {
        for (int digit = 0; digit < digits; ++digit) {
            window.forEachVector([&from = window.digits[digit], &to = copies[digit]](long offset) {
                put(at(from, offset), to, offset);
            });
        }
    };
    const auto before = [&](int left) {
        if (compares && (left == job.generations || left == 2)) {
            keep(left == 2 ? scratch.earlier : scratch.first);
        } else if (compares && left == 1) {
            compareDigits(window, scratch.first, false, changes);
        }
    };
    if (job.stencils.states->law == StateLaw::Tree) {
        WindowColumn& changed = scratch.pool[digits];
        gatherChanges(scratch, window, changed);
        stepByTree(window, job, changed, compares ? 3 : 1, before);
    } else {
        stepWindow(window, job.generations, before);
    }
    if (compares) {
        compareDigits(window, scratch.earlier, true, changes);
    }

    const int topBand = job.updateTop / phases / lanes * lanes;
    const int skipped = topBand - (job.top >> 3);
    WindowJob part = job;
    for (int digit = 0; digit < digits; ++digit) {
        part.target = job.target + digit * digitStride;
        scatter(
            part, 1, topBand, ((job.updateBottom - 1) / phases - topBand) / lanes + 1,
            [&](int, int group, int phase) {
                return load(window.digits[digit].words[phase] + skipped + group * lanes);
            },
            [&](int, int group) { return compares ? load(changes + skipped + group * lanes) : ~Words(0); });
    }
}

void advanceCentre(const std::uint32_t* const* quarters, int generations, Stencils stencils,
                   std::uint32_t* centres) {
    constexpr int half = wordCells / 2;
    WindowColumn columns[8]; // One for each digit of 256 states.
    const int digits = stencils.states->digits;
    for (long digit = 0; digit < digits; ++digit) {
        for (int y = 0; y < wordCells; ++y) {
            const std::uint32_t* const* pair = quarters + 4 * digit + y / half * 2L;
            columns[digit].words[y % phases][y / phases] = pair[0][y % half] | Word{pair[1][y % half]}
                                                                                   << half;
        }
    }
    if (generations > 0) {
        stepWindow({stencils, columns, wordCells / phases / lanes, wordCells, wordCells}, generations,
                   [](int) {});
    }
    for (int digit = 0; digit < digits; ++digit) {
        for (int y = half / 2; y < half / 2 + half; ++y) {
            *centres++ = static_cast<std::uint32_t>(columns[digit].words[y % phases][y / phases] >> half / 2);
        }
    }
}

constexpr StateKernels stateKernels{findChanges, advanceStates, advanceCentre};

} // namespace

} // namespace cellarium::life::tiles

CELLARIUM_DEFINE_KERNELS(cellarium::life::tiles::StateKernels, {cellarium::life::tiles::stateKernels})
