#pragma once

#include "life/rules/circuit_rows.hpp"
#include "life/rules/stencil.hpp"

/// The circuit for rules in which it matters where the live neighbours are. For *.kernel.cpp files only.
namespace cellarium::life {
namespace {

/// Adds up Stencil::terms. All 16 functions of the first two cells are worked out, and each entry picks one.
/// A fixed tree joins those, with one gate `without ^ (cell & with)` at each fork. So the rule costs no
/// branch and no generated code, and the gates halve with each cell that the form leaves out.
///
/// `places` are the form's cells in reading order, as 3·row + column.
template <class V, int... places>
class TermCircuit {
public:
    explicit TermCircuit(const Stencil& stencil) : terms_(stencil.terms) {}

    [[gnu::always_inline]] static Row<V> row(V left, V cells, V right) { return {cells, {left, right}}; }

    [[gnu::always_inline]] TwoRows<V> operator()(Row<V> above, Row<V> upper, Row<V> lower,
                                                 Row<V> below) const {
        const Row<V> rows[] = {above, upper, lower, below};
        const auto cell = [&](int place) __attribute__((always_inline)) {
            return place % 3 == 1 ? rows[place / 3].cells : rows[place / 3].kept[place % 3 / 2];
        };
        const TwoRows<V> cells[] = {{cell(places), cell(places + 3)}...};
        if constexpr (cellCount > 5) {
            return decideOutOfLine(cells);
        } else {
            return decide(cells);
        }
    }

private:
    static constexpr int cellCount = sizeof...(places);

    /// A large tree in every row of every loop would not fit the instruction cache.
    [[gnu::noinline]] TwoRows<V> decideOutOfLine(const TwoRows<V>* cells) const { return decide(cells); }

    [[gnu::always_inline]] TwoRows<V> decide(const TwoRows<V>* cells) const {
        TwoRows<V> functions[16];
        for (V TwoRows<V>::* const half : {&TwoRows<V>::upper, &TwoRows<V>::lower}) {
            const V first = cells[0].*half;
            const V second = cells[1].*half;
#pragma GCC unroll 16
            for (int bits = 0; bits < 16; ++bits) {
                const auto term = [bits](int bit, V value) { return (bits >> bit & 1) != 0 ? value : V(0); };
                functions[bits].*half =
                    term(3, first & second) ^ term(2, second) ^ term(1, first) ^ term(0, ~V(0));
            }
        }
        return tree<cellCount - 1, 0>(cells, functions);
    }

    /// The terms of the cells up to `last`, whose entries start at `entry`.
    template <int last, int entry>
    [[gnu::always_inline]] TwoRows<V> tree(const TwoRows<V>* cells, const TwoRows<V>* functions) const {
        if constexpr (last == 1) {
            const std::size_t offset = terms_[entry] * (sizeof(TwoRows<V>) / 16);
            return *reinterpret_cast<const TwoRows<V>*>(reinterpret_cast<const char*>(functions) + offset);
        } else {
            const auto fork = [](auto with, auto cell, auto without) { return without ^ (cell & with); };
            const TwoRows<V> with = tree<last - 1, entry + (1 << (last - 2))>(cells, functions);
            const TwoRows<V> without = tree<last - 1, entry>(cells, functions);
            return {simd::gate(with.upper, cells[last].upper, without.upper, fork),
                    simd::gate(with.lower, cells[last].lower, without.lower, fork)};
        }
    }

    const std::uint8_t* terms_;
};

} // namespace
} // namespace cellarium::life
