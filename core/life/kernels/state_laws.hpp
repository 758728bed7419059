#pragma once

#include "life/kernels/column_step.hpp"
#include "life/rules/decay.hpp"

/// The steppers for the states of Generations, History and StateLaw::Choice. Each leaves it to the
/// two-state circuits to say who lives, and then works out the states a vector at a time. For *.kernel.cpp
/// files only.
namespace cellarium::life::tiles {
namespace {

/// A window one word wide, with a column for each digit. Cells past its width and height are and stay dead.
struct StateWindow {
    Stencils stencils;
    WindowColumn* digits;
    int groups;
    int width;
    int height;

    /// Calls visit(offset) with the place of each vector in a column.
    template <class Visit>
    [[gnu::always_inline]] void forEachVector(Visit visit) const {
        const long bands = static_cast<long>(groups) * lanes;
        for (long band = 0; band < bands; band += lanes) {
#pragma GCC unroll 8
            for (long phase = 0; phase < phases; ++phase) {
                visit(phase * windowBands + band);
            }
        }
    }

    /// One generation of a two-state stencil.
    [[gnu::noinline]] void stepPlane(const Stencil& stencil, const WindowColumn& from,
                                     WindowColumn& to) const {
        withCircuits<Words>({&stencil, &stencil}, [&]<class Circuit>(const Circuit& rule, const Circuit&) {
            Words inside(bitRange(0, width));
            stepColumn(
                rule, groups,
                [&](long group, int phase) {
                    Words cells = Words::load_aligned(&from.words[phase][group * lanes]);
                    return Circuit::row(cells + cells, cells, cells >> 1);
                },
                [&](long group, int phase, Words cells) {
                    (cells & inside).store_aligned(&to.words[phase][group * lanes]);
                });
        });
        if (height < groups * lanes * phases) {
            to.words[height % phases][height / phases] = 0;
        }
    }
};

[[gnu::always_inline]] inline Words at(const WindowColumn& column, long offset) {
    return Words::load_aligned(reinterpret_cast<const Word*>(&column) + offset);
}

[[gnu::always_inline]] inline void put(Words cells, WindowColumn& column, long offset) {
    cells.store_aligned(reinterpret_cast<Word*>(&column) + offset);
}

/// Marks the cells that have a neighbour in one state. False, with nothing marked, if no cell has the state.
inline bool findNear(const StateWindow& window, int state, WindowColumn& near) {
    Words any(0);
    Words flips[8];
    const int digits = window.stencils.states->digits;
    for (int digit = 0; digit < digits; ++digit) {
        flips[digit] = (state >> digit & 1) != 0 ? Words(0) : ~Words(0);
    }
    window.forEachVector([&, columns = window.digits](long offset) {
        Words cells = at(columns[0], offset) ^ flips[0];
        for (int digit = 1; digit < digits; ++digit) {
            cells = cells & (at(columns[digit], offset) ^ flips[digit]);
        }
        any = any | cells;
        put(cells, near, offset);
    });
    const bool found = simd::nonZeroLanes(any) != 0;
    if (found) {
        window.stepPlane(window.stencils.states->anyNeighbour, near, near);
    }
    return found;
}

class DecayStepper {
public:
    explicit DecayStepper(const StateWindow& window) : window_(window) {
        window.forEachVector([&, digits = window.stencils.states->digits](long offset) {
            Words cells = at(window.digits[0], offset);
            for (int digit = 1; digit < digits; ++digit) {
                cells = cells & ~at(window.digits[digit], offset);
            }
            put(cells, alive_, offset);
        });
    }

    void step() {
        window_.stepPlane(*window_.stencils.first, alive_, alive_);
        // The commonest counts of states get loops of their own.
        const StateStencil& rule = *window_.stencils.states;
        rule.states == 3   ? stepStates(2, 3)
        : rule.states == 4 ? stepStates(2, 4)
        : rule.digits == 3 ? stepStates(3, rule.states)
                           : stepStates(rule.digits, rule.states);
    }

private:
    [[gnu::always_inline]] void stepStates(int count, int states) {
        window_.forEachVector([&, columns = window_.digits](long offset) __attribute__((always_inline)) {
            Words digits[8] = {};
            for (int digit = 0; digit < count; ++digit) {
                digits[digit] = at(columns[digit], offset);
            }
            put(decay(digits, count, states, at(alive_, offset)), alive_, offset);
            for (int digit = 0; digit < count; ++digit) {
                put(digits[digit], columns[digit], offset);
            }
        });
    }

    const StateWindow& window_;
    WindowColumn alive_;
};

/// Each new digit is a function of the old ones and the verdict, picked from its table one input at a time.
template <int digits>
class ChoiceStepper {
public:
    explicit ChoiceStepper(const StateWindow& window) : window_(window) {
        const StateStencil& rule = *window.stencils.states;
        fill(terms_.counted, rule.counted);
        for (int digit = 0; digit < digits; ++digit) {
            fill(terms_.next[digit], rule.nextDigits[digit][0] | rule.nextDigits[digit][1] << states);
        }
        window.forEachVector([&](long offset) {
            Words inputs[digits + 1];
            read(window.digits, offset, inputs);
            put(valueOf<digits>(terms_.counted, inputs), counts_, offset);
        });
    }

    void step() {
        window_.stepPlane(*window_.stencils.first, counts_, counts_);
        // A copy can stay in registers, where the member would be loaded again after each store.
        const Terms terms = terms_;
        window_.forEachVector([&, columns = window_.digits](long offset) __attribute__((always_inline)) {
            Words inputs[digits + 1];
            Words next[digits];
            read(columns, offset, inputs);
            inputs[digits] = at(counts_, offset);
#pragma GCC unroll 3
            for (int digit = 0; digit < digits; ++digit) {
                next[digit] = valueOf<digits + 1>(terms.next[digit], inputs);
                put(next[digit], columns[digit], offset);
            }
            put(valueOf<digits>(terms.counted, next), counts_, offset);
        });
    }

private:
    static constexpr int states = 1 << digits;

    struct Terms {
        Words counted[states];
        Words next[digits][2 * states];
    };

    /// Turns a truth table into terms, as in Stencil::terms, each all ones or all zeros.
    template <int count>
    static void fill(Words (&terms)[count], unsigned table) {
        table ^= (table & 0x5555) << 1;
        table ^= (table & 0x3333) << 2;
        table ^= (table & 0x0f0f) << 4;
        table ^= (table & 0x00ff) << 8;
        for (int term = 0; term < count; ++term) {
            terms[term] = Words(-Word{table >> term & 1});
        }
    }

    template <int count>
    [[gnu::always_inline]] static Words valueOf(const Words* terms, const Words* inputs) {
        if constexpr (count == 0) {
            return {terms->data};
        } else {
            return simd::gate(valueOf<count - 1>(terms + (1 << (count - 1)), inputs), inputs[count - 1],
                              valueOf<count - 1>(terms, inputs),
                              [](auto with, auto input, auto without) { return (with & input) ^ without; });
        }
    }

    [[gnu::always_inline]] static void read(const WindowColumn* columns, long offset, Words* inputs) {
#pragma GCC unroll 3
        for (int digit = 0; digit < digits; ++digit) {
            inputs[digit] = at(columns[digit], offset);
        }
    }

    const StateWindow& window_;
    Terms terms_;
    WindowColumn counts_; ///< The cells that count, and in the middle of a step the verdicts.
};

/// The lowest digit is life. States 3 to 5 are *marked*, and stay so.
class HistoryStepper {
public:
    explicit HistoryStepper(const StateWindow& window) : window_(window) {
        hasWalls_ = findNear(window, 6, nearWall_);
    }

    void step() {
        window_.stepPlane(*window_.stencils.first, window_.digits[0], lives_);
        hasWalls_ ? stepStates<true>() : stepStates<false>();
    }

private:
    template <bool walls>
    void stepStates() {
        window_.forEachVector([&, columns = window_.digits](long offset) __attribute__((always_inline)) {
            Words ones = at(columns[0], offset);
            Words twos = at(columns[1], offset);
            Words fours = at(columns[2], offset);
            Words alive = at(lives_, offset);
            if constexpr (walls) {
                alive = alive & ~((fours & twos) | (ones & at(nearWall_, offset)));
            }
            Words marked = fours | (twos & ones);
            Words start = fours & ones;
            put(alive, columns[0], offset);
            put(simd::selectBits(alive, marked & ~start, (ones | twos) & ~(ones & marked)), columns[1],
                offset);
            put((marked & ~alive) | start, columns[2], offset);
        });
    }

    const StateWindow& window_;
    bool hasWalls_;
    WindowColumn nearWall_;
    WindowColumn lives_;
};

} // namespace
} // namespace cellarium::life::tiles
