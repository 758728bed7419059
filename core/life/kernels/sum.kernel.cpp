// The kernels for long ranges. SumStencil explains the totals.
#include "life/kernels/tile_kernels.hpp"
#include "simd/bits.hpp"

namespace cellarium::life::tiles {
namespace {

using simd::Words;

template <class Sum>
struct SumVector {
    // NOLINTNEXTLINE(modernize-use-using): g++ drops the attribute from an alias of a template's parameter.
    typedef Sum Type __attribute__((vector_size(sizeof(Words))));

    static constexpr int lanes = sizeof(Type) / sizeof(Sum);
    static constexpr int perWord = wordCells / lanes;

    [[gnu::always_inline]] static Type at(const std::uint8_t* row, long index) {
        Type totals;
        __builtin_memcpy(&totals, row + index * sizeof(Type), sizeof(Type));
        return totals;
    }
};

/// For each of a word's cells, the bits of its byte up to its own.
template <class Sum>
struct BitsUpTo {
    Sum of[wordCells];
};
template <class Sum>
constexpr BitsUpTo<Sum> bitsUpTo = [] {
    BitsUpTo<Sum> masks{};
    for (int cell = 0; cell < wordCells; ++cell) {
        masks.of[cell] = static_cast<Sum>((2 << cell % 8) - 1);
    }
    return masks;
}();

/// Byte i of the result counts the bits of the bytes 0 to i.
constexpr Word runningByteCounts(Word bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return ((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101;
}

template <class Sum>
void addRowOf(const Word* cells, int words, const std::uint8_t* above, std::uint8_t* totals) {
    using Vectors = SumVector<Sum>;
    using Vector = typename Vectors::Type;
    const auto* masks = reinterpret_cast<const std::uint8_t*>(bitsUpTo<Sum>.of);
    Vector before{};
    for (long word = 0; word < words; ++word) {
        const Word bits = cells[word];
        const Word running = runningByteCounts(bits);
#pragma GCC unroll 16
        for (int i = 0; i < Vectors::perWord; ++i) {
            const auto spread = [i](Word bytes) __attribute__((always_inline)) {
                return Vector(simd::repeatedBytes(bytes, i * simd::wordLanes, sizeof(Sum)).data);
            };
            Vector withinByte(
                Vector(simd::byteCounts(Words::register_type(spread(bits) & Vectors::at(masks, i))).data));
            Vector total = Vectors::at(above, word * Vectors::perWord + i) + before +
                           (spread(running << 8) & 0xff) + withinByte;
            __builtin_memcpy(totals + (word * Vectors::perWord + i) * sizeof(Vector), &total, sizeof(Vector));
        }
        before += static_cast<Sum>(running >> 56);
    }
}

template <class Sum>
void addDiagonalsOf(long tableBytes, const std::uint8_t* above, std::uint8_t* totals) {
    using Vectors = SumVector<Sum>;
    using Vector = typename Vectors::Type;
    for (long i = 0; i < tableBytes / long{sizeof(Vector)}; ++i) {
        const Vector own = Vectors::at(totals, i);
        const Vector downRight = own + Vectors::at(above + tableBytes - sizeof(Sum), i);
        const Vector downLeft = own + Vectors::at(above + 2 * tableBytes + sizeof(Sum), i);
        __builtin_memcpy(totals + tableBytes + i * sizeof(Vector), &downRight, sizeof(Vector));
        __builtin_memcpy(totals + 2 * tableBytes + i * sizeof(Vector), &downLeft, sizeof(Vector));
    }
}

/// Sets the bits of the cells whose sums lie in any of the intervals.
template <class Sum, int wordsAtOnce>
[[gnu::always_inline]] inline void decideWords(const typename SumVector<Sum>::Type* sums,
                                               SumStencil::Intervals intervals, Word* lives) {
    using Vectors = SumVector<Sum>;
    using Vector = typename Vectors::Type;
    // Comparing is quicker with signs, so both sides are moved down by half of the range.
    constexpr Sum half = Sum{1} << (8 * sizeof(Sum) - 1);
    using Signed = decltype(Vector{} < Vector{});
    Word found[wordsAtOnce] = {};
    for (int index = 0; index < intervals.count; ++index) {
        const SumStencil::Interval interval = intervals.items[index];
        Vector start = Vector{} + static_cast<Sum>(interval.first + half);
        auto length = Signed(Vector{} + static_cast<Sum>(interval.last - interval.first + half));
#pragma GCC unroll 8
        for (int word = 0; word < wordsAtOnce; ++word) {
            Word outside = 0;
#pragma GCC unroll 16
            for (int i = 0; i < Vectors::perWord; ++i) {
                outside |= simd::largerLanes(Signed(sums[word * Vectors::perWord + i] - start), length)
                           << i * Vectors::lanes;
            }
            found[word] |= ~outside;
        }
    }
#pragma GCC unroll 8
    for (int word = 0; word < wordsAtOnce; ++word) {
        lives[word] = found[word];
    }
}

template <class Sum, int wordsAtOnce>
[[gnu::always_inline]] inline void decideRowBy(const SumStencil& __restrict stencil, int phase,
                                               const std::uint8_t* const* rows, long tableBytes, int words,
                                               Verdicts& __restrict verdicts) {
    using Vectors = SumVector<Sum>;
    using Vector = typename Vectors::Type;
    const bool isRectangle = stencil.cornerCount == 4 && stencil.corners[0].factor == 1 &&
                             stencil.corners[1].factor == -1 && stencil.corners[2].factor == -1;
    const std::uint8_t* rectangle[4] = {};
    for (int i = 0; i < 4 && isRectangle; ++i) {
        rectangle[i] = rows[stencil.corners[i].y] + stencil.corners[i].x * long{sizeof(Sum)};
    }
    for (long first = 0; first < words; first += wordsAtOnce) {
        Vector sums[wordsAtOnce * Vectors::perWord];
        const auto forEachVector = [&](auto change) __attribute__((always_inline)) {
#pragma GCC unroll 16
            for (long i = 0; i < long{wordsAtOnce} * Vectors::perWord; ++i) {
                sums[i] = change(i);
            }
        };
        forEachVector([](long) { return Vector{}; });
        if (isRectangle) {
            forEachVector([&](long i) {
                const long place = first * Vectors::perWord + i;
                return Vectors::at(rectangle[0], place) - Vectors::at(rectangle[1], place) -
                       Vectors::at(rectangle[2], place) + Vectors::at(rectangle[3], place);
            });
        }
        for (int index = isRectangle ? 4 : 0; index < stencil.cornerCount; ++index) {
            const SumStencil::Corner& corner = stencil.corners[index];
            const std::uint8_t* totals = rows[corner.y] + static_cast<long>(corner.table) * tableBytes +
                                         (first * wordCells + corner.x) * long{sizeof(Sum)};
            if (corner.factor == 1) {
                forEachVector([&](long i) { return sums[i] + Vectors::at(totals, i); });
            } else if (corner.factor == -1) {
                forEachVector([&](long i) { return sums[i] - Vectors::at(totals, i); });
            } else {
                forEachVector([&](long i) {
                    return sums[i] + Vectors::at(totals, i) * static_cast<Sum>(corner.factor);
                });
            }
        }
        decideWords<Sum, wordsAtOnce>(sums, stencil.birth[phase], verdicts.births + first);
        decideWords<Sum, wordsAtOnce>(sums, stencil.survival[phase], verdicts.survivals + first);
    }
}

template <class Sum>
void decideRowOf(const SumStencil& stencil, int phase, const std::uint8_t* const* rows, long tableBytes,
                 int words, Verdicts& verdicts) {
    // So many words at a time that their sums and comparisons stay in the registers.
    constexpr int wordsAtOnce = SumVector<Sum>::perWord < 4 ? 4 / SumVector<Sum>::perWord : 1;
    words == 1 ? decideRowBy<Sum, 1>(stencil, phase, rows, tableBytes, 1, verdicts)
               : decideRowBy<Sum, wordsAtOnce>(stencil, phase, rows, tableBytes, words, verdicts);
}

/// Each generation moves the cells `range` away from the block's top and left, so that births have room.
template <class Sum>
[[gnu::flatten]] int advanceSmallOf(const SumStencil& stencil, int generations, SmallBlock& block) {
    // Totals are read up to a word to either side of the block. Those to the left are 0, and so are all of
    // the first row, which stands for the rows above the cells.
    constexpr long wordBytes = wordCells * sizeof(Sum);
    alignas(64) std::uint8_t totals[wordCells][3 * wordBytes] = {};
    const std::uint8_t* rows[2 * wordCells + 1];
    const int range = stencil.range;
    const int widest = wordCells - 2 * range;
    for (int y = 0; y <= 2 * range; ++y) {
        rows[y] = totals[0] + wordBytes;
    }
    for (int done = 0; done < generations; ++done) {
        Word columns = 0;
        Word occupiedRows = 0;
        for (int y = 0; y < block.height; ++y) {
            columns |= block.rows[y];
            occupiedRows |= Word{block.rows[y] != 0} << y;
        }
        if (columns == 0) {
            return done;
        }
        const int left = __builtin_ctzll(columns);
        const int top = __builtin_ctzll(occupiedRows);
        const int height = wordCells - __builtin_clzll(occupiedRows) - top;
        if (height > widest || wordCells - __builtin_clzll(columns) - left > widest) {
            return done;
        }
        Word cells[wordCells];
        for (int y = 0; y < height; ++y) {
            cells[y] = block.rows[top + y] >> left << range;
            const Word row[2] = {cells[y], 0};
            addRowOf<Sum>(row, 2, totals[y] + wordBytes, totals[y + 1] + wordBytes);
        }
        for (int y = 1; y <= height + 2 * range; ++y) {
            rows[2 * range + y] = totals[y < height ? y : height] + wordBytes;
        }
        block.x += left - range;
        block.y += top - range;
        block.height = height + 2 * range;
        for (int y = 0; y < height + 2 * range; ++y) {
            Verdicts verdicts;
            decideRowBy<Sum, 1>(stencil, block.phase, rows + y + range + 1, 0, 1, verdicts);
            const Word alive = y >= range && y < range + height ? cells[y - range] : 0;
            block.rows[y] = (verdicts.births[0] & ~alive) | (verdicts.survivals[0] & alive);
        }
        block.phase ^= 1;
    }
    return generations;
}

void addRow(const SumStencil& stencil, const Word* cells, int words, const std::uint8_t* above,
            std::uint8_t* totals) {
    (stencil.sumBytes == 1   ? addRowOf<std::uint8_t>
     : stencil.sumBytes == 2 ? addRowOf<std::uint16_t>
                             : addRowOf<std::uint32_t>)(cells, words, above, totals);
}

void addDiagonals(const SumStencil& stencil, long tableBytes, const std::uint8_t* above,
                  std::uint8_t* totals) {
    (stencil.sumBytes == 1   ? addDiagonalsOf<std::uint8_t>
     : stencil.sumBytes == 2 ? addDiagonalsOf<std::uint16_t>
                             : addDiagonalsOf<std::uint32_t>)(tableBytes, above, totals);
}

void decideRow(const SumStencil& stencil, int phase, const std::uint8_t* const* rows, long tableBytes,
               int words, Verdicts& verdicts) {
    (stencil.sumBytes == 1   ? decideRowOf<std::uint8_t>
     : stencil.sumBytes == 2 ? decideRowOf<std::uint16_t>
                             : decideRowOf<std::uint32_t>)(stencil, phase, rows, tableBytes, words, verdicts);
}

int advanceSmall(const SumStencil& stencil, int generations, SmallBlock& block) {
    return (stencil.sumBytes == 1   ? advanceSmallOf<std::uint8_t>
            : stencil.sumBytes == 2 ? advanceSmallOf<std::uint16_t>
                                    : advanceSmallOf<std::uint32_t>)(stencil, generations, block);
}

constexpr SumKernels sumKernels{addRow, addDiagonals, decideRow, advanceSmall};

} // namespace
} // namespace cellarium::life::tiles

CELLARIUM_DEFINE_KERNELS(cellarium::life::tiles::SumKernels, {cellarium::life::tiles::sumKernels})
