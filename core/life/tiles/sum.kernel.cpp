// The kernels for long ranges. SumStencil explains the totals.

#include "life/tiles/kernels.hpp"
#include "simd/bits.hpp"

namespace cellarium::life::tiles {

namespace {

template <class Sum>
struct SumVectors {
    // NOLINTBEGIN(modernize-use-using): g++ drops the attribute from an alias of a template's parameter.
    typedef Sum Full __attribute__((vector_size(sizeof(simd::Words))));
    typedef Sum Eight __attribute__((vector_size(8 * sizeof(Sum))));
    // NOLINTEND(modernize-use-using)
};

/// For each byte of cells: how many are live up to each of its eight, and how many in all, eight times over.
template <class Sum>
struct ByteCounts {
    alignas(32) Sum upTo[256][8];
    alignas(32) Sum inAll[256][8];
};

template <class Sum>
constexpr ByteCounts<Sum> byteCounts = [] {
    ByteCounts<Sum> counts{};
    for (unsigned cells = 0; cells < 256; ++cells) {
        for (int i = 0; i < 8; ++i) {
            counts.upTo[cells][i] = static_cast<Sum>(__builtin_popcount(cells & ((2U << i) - 1)));
            counts.inAll[cells][i] = static_cast<Sum>(__builtin_popcount(cells));
        }
    }
    return counts;
}();

template <class Sum>
void addRowOf(const Word* cells, int words, const std::uint8_t* above, std::uint8_t* totals) {
    using Eight = typename SumVectors<Sum>::Eight;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(cells);
    Eight before{};
#pragma GCC unroll 8
    for (long i = 0; i < words * 8L; ++i) {
        Eight upTo;
        Eight inAll;
        Eight total;
        __builtin_memcpy(&upTo, byteCounts<Sum>.upTo[bytes[i]], sizeof(Eight));
        __builtin_memcpy(&inAll, byteCounts<Sum>.inAll[bytes[i]], sizeof(Eight));
        __builtin_memcpy(&total, above + i * sizeof(Eight), sizeof(Eight));
        total += before + upTo;
        before += inAll;
        __builtin_memcpy(totals + i * sizeof(Eight), &total, sizeof(Eight));
    }
}

template <class Sum>
void decideRowOf(const SumStencil& stencil, int phase, const std::uint8_t* const* rows, int words,
                 Word* alive) {
    using Full = typename SumVectors<Sum>::Full;
    constexpr int sumLanes = sizeof(Full) / sizeof(Sum);
    constexpr int perWord = wordCells / sumLanes;
    // Each corner and each interval is set up once for a whole row.
    Full sums[tileColumns * perWord];
    const auto forEachVector = [words](auto visit) __attribute__((always_inline)) {
        for (long word = 0; word < words; ++word) {
#pragma GCC unroll 16
            for (long i = 0; i < perWord; ++i) {
                visit(word * perWord + i);
            }
        }
    };
    const auto totalsAt = [&](const SumStencil::Corner& corner) {
        return [first = rows[corner.y] + corner.x * long{sizeof(Sum)}](long vector) {
            Full totals;
            __builtin_memcpy(&totals, first + vector * sizeof(Full), sizeof(Full));
            return totals;
        };
    };
    const SumStencil::Corner* corners = stencil.corners;
    if (stencil.cornerCount == 4 && corners[0].factor == 1) { // A rectangle.
        forEachVector([&, a = totalsAt(corners[0]), b = totalsAt(corners[1]), c = totalsAt(corners[2]),
                       d = totalsAt(corners[3])](long i) { sums[i] = a(i) - b(i) - c(i) + d(i); });
    } else {
        forEachVector([&](long i) { sums[i] = Full{}; });
        for (int corner = 0; corner < stencil.cornerCount; ++corner) {
            forEachVector([&, totals = totalsAt(corners[corner]),
                           factor = static_cast<Sum>(corners[corner].factor)](long i) {
                sums[i] += totals(i) * factor;
            });
        }
    }
    Word fits[2][tileColumns] = {};
    for (int state = 0; state < 2; ++state) {
        const SumStencil::Intervals intervals = state == 0 ? stencil.birth[phase] : stencil.survival[phase];
        for (int interval = 0; interval < intervals.count; ++interval) {
            const auto [first, last] = intervals.items[interval];
            Full start = Full{} + static_cast<Sum>(first);
            Full length = Full{} + static_cast<Sum>(last - first);
            for (long word = 0; word < words; ++word) {
                Word bits = 0;
#pragma GCC unroll 16
                for (long i = 0; i < perWord; ++i) {
                    bits |= simd::trueLanes<sizeof(Sum)>(
                                simd::Words::register_type(sums[word * perWord + i] - start <= length))
                            << i * sumLanes;
                }
                fits[state][word] |= bits;
            }
        }
    }
    for (int word = 0; word < words; ++word) {
        alive[word] = (fits[0][word] & ~alive[word]) | (fits[1][word] & alive[word]);
    }
}

void addRow(const SumStencil& stencil, const Word* cells, int words, const std::uint8_t* above,
            std::uint8_t* totals) {
    (stencil.sumBytes == 1   ? addRowOf<std::uint8_t>
     : stencil.sumBytes == 2 ? addRowOf<std::uint16_t>
                             : addRowOf<std::uint32_t>)(cells, words, above, totals);
}

void decideRow(const SumStencil& stencil, int phase, const std::uint8_t* const* rows, int words,
               Word* alive) {
    (stencil.sumBytes == 1   ? decideRowOf<std::uint8_t>
     : stencil.sumBytes == 2 ? decideRowOf<std::uint16_t>
                             : decideRowOf<std::uint32_t>)(stencil, phase, rows, words, alive);
}

constexpr SumKernels sumKernels{addRow, decideRow};

} // namespace

} // namespace cellarium::life::tiles

CELLARIUM_DEFINE_KERNELS(cellarium::life::tiles::SumKernels, {cellarium::life::tiles::sumKernels})
