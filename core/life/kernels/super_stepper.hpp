#pragma once

#include "life/kernels/state_laws.hpp"

/// For *.kernel.cpp files only.
namespace cellarium::life::tiles {
namespace {

/// nextWithHistory() for all 26 states of Super, a vector of cells at a time.
///
/// It asks which cells have a neighbour in each of a few *sets* of states. A newborn inherits a *label*, an
/// odd state from 9 on, if just one is among its parents. That takes two sets for each binary digit, and not
/// one for each label: the labels agree unless some digit is 1 in one parent and 0 in another.
class SuperStepper {
public:
    /// Whether any cell is in a state that History lacks. No other state turns into one of those.
    static bool isNeeded(const StateWindow& window) {
        return hasAny(window, [](Digits cells) {
            return cells.of[4] | cells.of[3] | (cells.of[2] & cells.of[1] & cells.of[0]);
        });
    }

    explicit SuperStepper(const StateWindow& window) : window_(window) {
        const bool hasWalls = findNear(window, 6, nearWall_);
        isPlain_ = !hasWalls && !hasAny(window, [](Digits cells) {
            return ~cells.of[0] & (cells.of[4] | (cells.of[3] & cells.of[2] & cells.of[1]));
        });
    }

    void step() {
        window_.stepPlane(*window_.stencils.first, window_.digits[0], lives_);
        const bool seesAll = window_.stencils.states->neighbours == allNeighbours;
        !isPlain_ ? (seesAll ? stepStates<true, true>() : stepStates<true, false>())
                  : (seesAll ? stepStates<false, true>() : stepStates<false, false>());
    }

private:
    static constexpr int digits = 5;
    static constexpr unsigned allNeighbours = 0757;

    struct Digits {
        Words of[digits];

        [[gnu::always_inline, nodiscard]] Words is(int state) const {
            Words cells = ~Words(0);
#pragma GCC unroll 5
            for (int digit = 0; digit < digits; ++digit) {
                cells = cells & ((state >> digit & 1) != 0 ? of[digit] : ~of[digit]);
            }
            return cells;
        }

        /// For cells that are in the state `from`.
        [[gnu::always_inline]] void change(Words cells, int from, int to) {
#pragma GCC unroll 5
            for (int digit = 0; digit < digits; ++digit) {
                of[digit] = ((from ^ to) >> digit & 1) != 0 ? of[digit] ^ cells : of[digit];
            }
        }
    };

    enum Set {
        LabelWithOne,                     ///< Four sets: the labels in which the digit 1, 2, 3 or 4 is 1.
        LabelWithZero = LabelWithOne + 4, ///< The same for 0.
        States9And11 = LabelWithZero + 4,
        States1And3And5,
        States1And5And7,
        // The *signals* are the even states from 14 on, which pass among dead cells.
        State14,
        State18,
        State20,
        State22,
        SetCount
    };

    [[gnu::always_inline]] static Digits digitsAt(const WindowColumn* columns, long offset) {
        return {{at(columns[0], offset), at(columns[1], offset), at(columns[2], offset),
                 at(columns[3], offset), at(columns[4], offset)}};
    }

    template <class Pick>
    static bool hasAny(const StateWindow& window, Pick pick) {
        Words any(0);
        window.forEachVector([&](long offset) { any = any | pick(digitsAt(window.digits, offset)); });
        return simd::nonZeroLanes(any) != 0;
    }

    template <bool full>
    [[gnu::always_inline]] static void findSets(const Digits& cells, Words* sets) {
        const auto& [odd, twos, fours, eights, sixteens] = cells.of;
        Words label = odd & (eights | sixteens);
#pragma GCC unroll 4
        for (int digit = 0; digit < 4; ++digit) {
            sets[LabelWithOne + digit] = label & cells.of[digit + 1];
            sets[LabelWithZero + digit] = label & ~cells.of[digit + 1];
        }
        sets[States9And11] = label & ~sixteens & ~fours;
        sets[States1And3And5] = (odd ^ label) & ~(twos & fours);
        sets[States1And5And7] = (odd ^ label) & ~(twos & ~fours);
        if constexpr (full) {
            sets[State14] = cells.is(14);
            sets[State18] = cells.is(18);
            sets[State20] = cells.is(20);
            sets[State22] = cells.is(22);
        }
    }

    /// near(set) may count a cell as its own neighbour: no state asks for a set that holds itself.
    template <bool full, class Near>
    [[gnu::always_inline]] static Digits next(const Digits& old, Words lives, Words nearWall, Near near) {
        Words labelDigits[4];
        Words labelsDiffer(0);
#pragma GCC unroll 4
        for (int digit = 0; digit < 4; ++digit) {
            labelDigits[digit] = near(LabelWithOne + digit);
            labelsDiffer = labelsDiffer | (labelDigits[digit] & near(LabelWithZero + digit));
        }
        Words near9Or11 = near(States9And11);
        Words near1Or3Or5 = near(States1And3And5);
        Words near1Or5Or7 = near(States1And5And7);

        const auto& [odd, twos, fours, eights, sixteens] = old.of;
        Words from13 = sixteens | (eights & fours & (twos | odd));
        Words erased = full ? nearWall & (from13 | old.is(7) | old.is(8)) : Words(0);
        Words alive = full ? lives & ~(odd & nearWall) & ~(old.is(6) | erased) : lives;
        Words dies = odd & ~alive;
        Words born = alive & ~odd;

        // A cell that dies goes to the next state, but for 5 and those that leave no trail.
        Digits cells = old;
        cells.of[0] = alive;
        Words carry = dies & ~(fours & ~twos);
        cells.of[1] = twos ^ carry;
        cells.of[2] = fours ^ (carry & twos);
        cells.of[3] = eights ^ (carry & twos & fours);
        Words cleared = erased | (dies & from13) | born;

        Words to3 = born & old.is(4);
        Words to7 = born & old.is(8);
        born = born & ~(to3 | to7);
        Words inherits = born & ~(labelsDiffer | simd::selectBits(near9Or11, near1Or3Or5, near1Or5Or7));
        Words to13 = born & ~(inherits | near1Or3Or5 | near9Or11);
        const Words others[4] = {to3 | to7, to7 | to13, to13, Words(0)};
#pragma GCC unroll 4
        for (int digit = 0; digit < 4; ++digit) {
            cells.of[digit + 1] =
                (cells.of[digit + 1] & ~cleared) | (inherits & labelDigits[digit]) | others[digit];
        }
        if constexpr (full) {
            Words lit = labelDigits[2] | labelDigits[3] | near1Or3Or5 | near1Or5Or7 | near(State14);
            Words near18 = near(State18);
            const auto pass = [&](int from, Words where, int to) __attribute__((always_inline)) {
                cells.change(old.is(from) & where & ~cleared, from, to);
            };
            pass(14, ~Words(0), 0);
            pass(16, lit, 14);
            pass(18, near(State22), 22);
            pass(20, near18, 18);
            pass(22, near(State20), 20);
            pass(24, lit | near18, 18);
        }
        return cells;
    }

    /// With `full`, also for walls and signals.
    template <bool full, bool seesAll>
    [[gnu::noinline]] void stepStates() {
        WindowColumn* const columns = window_.digits;
        Words seen[9]; // All ones for each of the rule's neighbours.
        for (int cell = 0; cell < 9; ++cell) {
            seen[cell] = Words(-Word{window_.stencils.states->neighbours >> cell & 1});
        }
        const Digits none{{Words(0), Words(0), Words(0), Words(0), Words(0)}};
        Digits lastBottom = none; // Of the group before, as it was.
        for (long band = 0, bands = long{window_.groups} * lanes; band < bands; band += lanes) {
            // Above a band's top row lies the bottom row of the band in the lane before, and so on below.
            const Digits top = digitsAt(columns, band);
            const Digits bottom = digitsAt(columns, band + (phases - 1L) * windowBands);
            Digits above = lastBottom;
            Digits below = band + lanes < bands ? digitsAt(columns, band + lanes) : none;
#pragma GCC unroll 5
            for (int digit = 0; digit < digits; ++digit) {
                above.of[digit] = simd::previousLanes(above.of[digit], bottom.of[digit]);
                below.of[digit] = simd::nextLanes(top.of[digit], below.of[digit]);
            }
            lastBottom = bottom;
            Words sets[phases + 2][SetCount];
            findSets<full>(above, sets[0]);
            findSets<full>(below, sets[phases + 1]);
            for (long phase = 0; phase < phases; ++phase) {
                findSets<full>(digitsAt(columns, band + phase * windowBands), sets[phase + 1]);
            }
#pragma GCC unroll 1
            for (long phase = 0; phase < phases; ++phase) {
                const auto near = [&](int set) __attribute__((always_inline)) {
                    const auto column = [&](int x) __attribute__((always_inline)) {
                        const auto row = [&](int y) __attribute__((always_inline)) {
                            return seesAll ? sets[phase + y][set] : sets[phase + y][set] & seen[3 * y + x];
                        };
                        return row(0) | row(1) | row(2);
                    };
                    return (column(0) + column(0)) | column(1) | column(2) >> 1;
                };
                const long offset = band + phase * windowBands;
                const Digits cells =
                    next<full>(digitsAt(columns, offset), at(lives_, offset), at(nearWall_, offset), near);
#pragma GCC unroll 5
                for (int digit = 0; digit < digits; ++digit) {
                    put(cells.of[digit], columns[digit], offset);
                }
            }
        }
    }

    const StateWindow& window_;
    bool isPlain_; ///< It has neither walls nor signals, and no other state turns into those.
    WindowColumn nearWall_;
    WindowColumn lives_;
};

} // namespace
} // namespace cellarium::life::tiles
