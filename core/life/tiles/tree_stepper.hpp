#pragma once

#include "life/tiles/state_laws.hpp"

/// For *.kernel.cpp files only.
namespace cellarium::life::tiles {
namespace {

/// Steps a window by a StateTree. A way down the tree is dear, so bit planes pick out the cells that can
/// change: after the first generation, those next to a change. The states are also kept as bytes, for the
/// tree to read.
class TreeStepper {
public:
    explicit TreeStepper(const StateWindow& window) : window_(window), rule_(*window.stencils.states) {
        __builtin_memset(states_, 0, static_cast<std::size_t>(window.height + 2) * stride + padding);
        changed_[0] = changed_[window.height + 1] = 0;
        for (int y = 0; y < window.height; ++y) {
            changed_[y + 1] = occupied(y);
            for (int byte = 0; byte < 8 && changed_[y + 1] != 0; ++byte) {
                Word states = 0;
                for (int digit = 0; digit < rule_.digits; ++digit) {
                    states |= bytesOfBits.of[wordOf(digit, y) >> 8 * byte & 0xff] << digit;
                }
                __builtin_memcpy(states_ + origin + y * stride + 8 * byte, &states, sizeof states);
            }
        }
    }

    void step() {
        const int count = listCandidates();
        const int changes = rule_.depth == 9   ? keepChanges(count, 9)
                            : rule_.depth == 5 ? keepChanges(count, 5)
                                               : keepChanges(count, rule_.depth);
        __builtin_memset(changed_, 0, (window_.height + 2) * sizeof(Word));
        for (int i = 0; i < changes; ++i) {
            const unsigned place = cells_[i] & 0xffffff;
            const unsigned flipped = cells_[i] >> 24;
            const int y = static_cast<int>(place / stride);
            const Word bit = Word{1} << place % stride;
            states_[origin + place] ^= static_cast<std::uint8_t>(flipped);
            changed_[y + 1] |= bit;
            for (int digit = 0; digit < rule_.digits; ++digit) {
                wordOf(digit, y) ^= bit * (flipped >> digit & 1);
            }
        }
    }

private:
    /// Dead cells surround the window's.
    static constexpr long padding = 8;
    static constexpr long stride = wordCells + padding;
    static constexpr long origin = stride + padding;
    static constexpr long mostRows = long{windowBands} * phases;

    struct ByteTable {
        Word of[256];
    };
    /// Byte i is bit i of the index.
    static constexpr ByteTable bytesOfBits = [] {
        ByteTable table{};
        for (unsigned bits = 0; bits < 256; ++bits) {
            for (int i = 0; i < 8; ++i) {
                table.of[bits] |= Word{bits >> i & 1} << 8 * i;
            }
        }
        return table;
    }();

    [[nodiscard]] Word& wordOf(int digit, int y) const { return window_.digits[digit].words[y & 7][y >> 3]; }

    [[nodiscard]] Word occupied(int y) const {
        Word cells = 0;
        for (int digit = 0; digit < rule_.digits; ++digit) {
            cells |= wordOf(digit, y);
        }
        return cells;
    }

    int listCandidates() {
        const Word inside = bitRange(0, window_.width);
        const bool diagonals = rule_.depth > 5;
        int count = 0;
        for (int y = 0; y < window_.height; ++y) {
            const Word column = changed_[y] | changed_[y + 1] | changed_[y + 2];
            if (column == 0) {
                continue;
            }
            const Word beside = diagonals ? column : changed_[y + 1];
            for (Word cells = (column | beside << 1 | beside >> 1) & (rule_.zeroStays ? occupied(y) : inside);
                 cells != 0; cells &= cells - 1) {
                cells_[count++] = static_cast<std::uint32_t>(y * stride + __builtin_ctzll(cells));
            }
        }
        return count;
    }

    /// Leaves the cells that change, with the digits that flip in their top byte.
    [[gnu::always_inline]] int keepChanges(int count, int depth) {
        long offsets[9] = {};
        for (int level = 0; level < depth; ++level) {
            offsets[level] = (rule_.places[level] / 3 - 1) * stride + rule_.places[level] % 3 - 1;
        }
        const std::uint32_t* const entries = rule_.entries;
        const std::uint32_t root = rule_.root;
        int changes = 0;
        for (int i = 0; i < count; ++i) {
            const std::uint32_t place = cells_[i];
            const std::uint8_t* const cell = states_ + origin + place;
            std::uint32_t node = root;
#pragma GCC unroll 9
            for (int level = 0; level < depth; ++level) {
                node = entries[node + cell[offsets[level]]];
            }
            cells_[changes] = place | (node ^ *cell) << 24;
            changes += node != *cell ? 1 : 0;
        }
        return changes;
    }

    const StateWindow& window_;
    const StateStencil& rule_;
    std::uint8_t states_[(mostRows + 2) * stride + padding];
    Word changed_[mostRows + 2]; ///< By row, from the one above the window.
    std::uint32_t cells_[mostRows * wordCells];
};

} // namespace
} // namespace cellarium::life::tiles
