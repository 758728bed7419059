#pragma once

#include "simd/bits.hpp"

/// Life's rule as a circuit of logic gates, which decides one cell in every bit of a vector at once.
/// For *.kernel.cpp files only. V is any xsimd vector of unsigned integers.
///
/// A number is held as one vector per binary digit. Each row first adds up every three cells side by
/// side. Three such sums make the total of a 3×3 square, the cell itself included, so each row's sum
/// serves three rows of results.
namespace cellarium::life {
namespace {

using simd::gate;

/// A number from 0 to 3.
template <class V>
struct Sum {
    V ones;
    V twos;
};

/// A full adder.
template <class V>
[[gnu::always_inline]] inline Sum<V> add(V a, V b, V c) {
    return {gate(a, b, c, [](auto x, auto y, auto z) { return x ^ y ^ z; }),
            gate(a, b, c, [](auto x, auto y, auto z) { return (x & y) | ((x ^ y) & z); })};
}

/// The total of a 3×3 square: odd + 2·pairs, where pairs = carry + twos + 2·fours.
template <class V>
struct Total {
    V odd;
    V carry;
    V twos;
    V fours;
};

/// The rows may come in any order. Two calls that begin with the same two rows share some gates.
template <class V>
[[gnu::always_inline]] inline Total<V> total(Sum<V> a, Sum<V> b, Sum<V> c) {
    const Sum<V> low = add(a.ones, b.ones, c.ones);
    const Sum<V> high = add(a.twos, b.twos, c.twos);
    return {low.ones, low.twos, high.ones, high.twos};
}

/// B3/S23 in three gates: a cell lives when the total is 3, or when it is 4 and the cell is alive.
struct ConwayCircuit {
    template <class V>
    [[gnu::always_inline]] V operator()(V alive, Total<V> sum) const {
        const V notZeroOrTwoPairs =
            gate(sum.carry, sum.twos, sum.fours,
                 [](auto carry, auto twos, auto fours) { return (carry ^ twos) | (twos & fours); });
        // A live cell counts itself, so its even total is never 0: with 0 or 2 pairs, it is 4.
        const V fourOrWrongOdd = gate(notZeroOrTwoPairs, sum.odd, alive,
                                      [](auto other, auto odd, auto cell) { return ~other & (odd | cell); });
        // An odd total that is not 1 or 5, and has no fours, is 3.
        return gate(fourOrWrongOdd, sum.odd, sum.fours,
                    [](auto flag, auto odd, auto fours) { return ~(odd & fours) & (odd ^ flag); });
    }
};

/// Any birth/survival rule without B0: the total's digits pick an entry from the rule's table.
template <class V>
class TableCircuit {
public:
    /// The masks of life::Rule.
    TableCircuit(unsigned birth, unsigned survival) {
        const auto everywhere = [](unsigned bit) { return (bit & 1) != 0 ? ~V(0) : V(0); };
        for (int sum = 1; sum <= 9; ++sum) {
            ifDead_[sum] = everywhere(birth >> sum);
            flipIfAlive_[sum] = everywhere(birth >> sum ^ survival >> (sum - 1));
        }
    }

    [[gnu::always_inline]] V operator()(V alive, Total<V> sum) const {
        using simd::selectBits;
        const auto entry = [&](int i) __attribute__((always_inline)) {
            return gate(alive, flipIfAlive_[i], ifDead_[i],
                        [](auto cell, auto flip, auto dead) { return (cell & flip) ^ dead; });
        };
        const V byPairs[] = {sum.odd & entry(1), selectBits(sum.odd, entry(3), entry(2)),
                             selectBits(sum.odd, entry(5), entry(4)), selectBits(sum.odd, entry(7), entry(6)),
                             selectBits(sum.odd, entry(9), entry(8))};
        const auto withFours = [&](int more) __attribute__((always_inline)) {
            return selectBits(sum.fours, byPairs[more + 2], byPairs[more]);
        };
        return selectBits(sum.carry ^ sum.twos, withFours(1),
                          selectBits(sum.carry, withFours(2), withFours(0)));
    }

private:
    V ifDead_[10]{};
    V flipIfAlive_[10]{};
};

/// Calls work(circuit) with the best circuit for the masks of a life::Rule.
template <class V, class Work>
[[gnu::always_inline]] inline void withCircuit(unsigned birth, unsigned survival, Work work) {
    if (birth == 1U << 3 && survival == (1U << 2 | 1U << 3)) {
        work(ConwayCircuit{});
    } else {
        work(TableCircuit<V>(birth, survival));
    }
}

} // namespace
} // namespace cellarium::life
