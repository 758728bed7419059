#pragma once

#include "life/cells/checksum.hpp"
#include "life/cells/shape.hpp"

namespace cellarium::life::checksum {

/// Tables of the terms aˣ·bʸ for the cells of a square at (0, 0), by which 64 cells are added up at a time.
class Terms {
public:
    static constexpr int side = 512;

    static const Terms& shared();

    [[nodiscard]] std::uint64_t cell(int x, int y) const { return multiply(columns_[x], rows_[y]); }
    /// Of the cells of a word that begins at (x, y).
    [[nodiscard]] std::uint64_t word(int x, int y, std::uint64_t cells) const {
        return multiply(byteTerms(cells) % modulus, cell(x, y));
    }
    /// The same for x = 0, but below 2^65 and not below the modulus. Sum many, and reduce them once.
    [[nodiscard]] __uint128_t unreducedWord(int y, std::uint64_t cells) const {
        const __uint128_t product = __uint128_t{byteTerms(cells)} * rows_[y];
        return (product & modulus) + (product >> 61);
    }

private:
    Terms();

    /// Not reduced: eight terms below 2^61 fit.
    [[nodiscard]] std::uint64_t byteTerms(std::uint64_t cells) const {
        std::uint64_t sum = 0;
#pragma GCC unroll 8
        for (int byte = 0; byte < 8; ++byte) {
            sum += bytes_[byte][cells >> byte * 8 & 0xff];
        }
        return sum;
    }

    std::array<std::uint64_t, side> columns_{};
    std::array<std::uint64_t, side> rows_{};
    std::array<std::array<std::uint64_t, 256>, 8> bytes_{};
};

/// Of black cells.
std::uint64_t of(const Shape& cells, const Rule& rule, const Progress& progress);

} // namespace cellarium::life::checksum
