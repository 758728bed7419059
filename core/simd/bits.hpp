#pragma once

#include "simd/vector.hpp"

/// Operations on vectors of 64-bit words that xsimd lacks. For *.kernel.cpp files only.
namespace cellarium::simd {
namespace {

using Words = Vector<std::uint64_t>;
constexpr int wordLanes = Words::size;

/// Any bitwise function of three vectors: gate(a, b, c, [](auto a, auto b, auto c) { return a ^ b ^ c; }).
/// It is one instruction with AVX-512, whose truth table the compiler finds by running the function.
template <class V, class Function>
[[gnu::always_inline]] inline V gate(V a, V b, V c, [[maybe_unused]] Function function) {
#ifdef __AVX512F__
    constexpr int truthTable = Function{}(0xf0, 0xcc, 0xaa) & 0xff;
    return V(_mm512_ternarylogic_epi64(a, b, c, truthTable));
#else
    return function(a, b, c);
#endif
}

/// The same value, loaded once: with 32 registers that beats reading it from memory at each use, as the
/// compiler would.
template <class V>
[[gnu::always_inline]] inline V inRegister(V value) {
#ifdef __AVX512F__
    asm volatile("" : "+v"(value.data));
#endif
    return value;
}

/// The same value, worked out by this point. In a long formula, g++ would otherwise load all inputs first and
/// run out of registers.
template <class V>
[[gnu::always_inline]] inline V computedHere(V value) {
#ifdef __x86_64__
    asm volatile("" : "+v"(value.data));
#endif
    return value;
}

/// The bits of `ifSet` where `mask` has ones, and of `ifClear` elsewhere.
template <class V>
[[gnu::always_inline]] inline V selectBits(V mask, V ifSet, V ifClear) {
    return gate(ifClear, ifSet, mask,
                [](auto clear, auto set, auto m) { return ((set ^ clear) & m) ^ clear; });
}

[[gnu::always_inline]] inline Words load(const std::uint64_t* words) {
    return Words::load_unaligned(words);
}

/// Each word shifted up one bit, taking in the top bit of its word in `lower`.
[[gnu::always_inline]] inline Words shiftUpOne(Words words, Words lower) {
#ifdef __AVX512F__
    return _mm512_shldi_epi64(words, lower, 1);
#else
    return (words + words) | lower >> 63;
#endif
}

/// Each word shifted down one bit, taking in the bottom bit of its word in `higher`.
[[gnu::always_inline]] inline Words shiftDownOne(Words words, Words higher) {
#ifdef __AVX512F__
    // Not the right shift, which on Zen 5 waits for the old value of its destination.
    return _mm512_shldi_epi64(higher, words, 63);
#else
    return words >> 1 | higher << 63;
#endif
}

/// In each lane, the 64 bits from bit `offset` (0 to 63) of the 128 that `low` and `high` make.
[[gnu::always_inline]] inline Words bitsFrom(Words low, Words high, int offset) {
#ifdef __AVX512F__
    return _mm512_shrdv_epi64(low, high, _mm512_set1_epi64(offset));
#else
    return low >> offset | (high + high) << (63 - offset);
#endif
}

/// Each word's bits go round, downwards by a constant (upwards if it is negative).
[[gnu::always_inline]] inline Words rotateDown(Words words, int bits) {
    bits &= 63;
#ifdef __AVX512F__
    return bits == 0 ? words : Words(_mm512_rorv_epi64(words, _mm512_set1_epi64(bits)));
#else
    return bits == 0 ? words : words >> bits | words << (64 - bits);
#endif
}

/// Lane i takes lane i − 1, and lane 0 the last lane of `before`.
[[gnu::always_inline]] inline Words previousLanes(Words before, Words words) {
#if defined(__AVX512F__)
    return _mm512_alignr_epi64(words, before, 7);
#elif defined(__AVX2__)
    return _mm256_alignr_epi8(words, _mm256_permute2x128_si256(before, words, 0x21), 8);
#elif defined(__aarch64__)
    return vextq_u64(before, words, 1);
#else
    return _mm_castpd_si128(_mm_shuffle_pd(_mm_castsi128_pd(before), _mm_castsi128_pd(words), 1));
#endif
}

/// Lane i takes lane i + 1, and the last lane takes lane 0 of `after`.
[[gnu::always_inline]] inline Words nextLanes(Words words, Words after) {
#if defined(__AVX512F__)
    return _mm512_alignr_epi64(after, words, 1);
#elif defined(__AVX2__)
    return _mm256_alignr_epi8(_mm256_permute2x128_si256(words, after, 0x21), words, 8);
#else
    return previousLanes(words, after); // With two lanes, both slides are the same.
#endif
}

/// All ones in the lanes from `first` up to `end`. Either may lie outside the vector.
[[gnu::always_inline]] inline Words laneRange(int first, int end) {
    static constexpr std::uint64_t ones = ~0ULL;
    static constexpr std::uint64_t step[16] = {0,    0,    0,    0,    0,    0,    0,    0,
                                               ones, ones, ones, ones, ones, ones, ones, ones};
    const auto from = [](int lane) { return load(step + 8 - (lane < 0 ? 0 : lane > 8 ? 8 : lane)); };
    return from(first) & ~from(end);
}

/// Each byte replaced by the number of its bits that are set.
[[gnu::always_inline]] inline Words byteCounts(Words words) {
#if defined(__AVX512F__)
    return _mm512_popcnt_epi8(words);
#elif defined(__AVX2__)
    Words nibble(0x0f0f0f0f0f0f0f0f);
    const auto counts = [](Words nibbles) {
        const __m128i table = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
        return Words(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), nibbles));
    };
    return counts(words & nibble) + counts(words >> 4 & nibble);
#else
    words = words - (words >> 1 & Words(0x5555555555555555));
    words = (words & Words(0x3333333333333333)) + (words >> 2 & Words(0x3333333333333333));
    return (words + (words >> 4)) & Words(0x0f0f0f0f0f0f0f0f);
#endif
}

/// Lane i holds the byte (first + i) / share of the word, eight times over.
[[gnu::always_inline]] inline Words repeatedBytes(std::uint64_t word, int first, int share) {
    constexpr std::uint64_t eachByte = 0x0101010101010101;
    std::uint64_t lanes[wordLanes];
#pragma GCC unroll 8
    for (int lane = 0; lane < wordLanes; ++lane) {
#ifdef __AVX2__
        lanes[lane] = (first + lane) / share * eachByte;
#else
        lanes[lane] = (word >> (first + lane) / share * 8 & 0xff) * eachByte;
#endif
    }
#if defined(__AVX512F__)
    return _mm512_shuffle_epi8(Words(word), load(lanes));
#elif defined(__AVX2__)
    return _mm256_shuffle_epi8(Words(word), load(lanes));
#else
    return {lanes[0], lanes[1]};
#endif
}

/// The sum of each word's eight bytes.
[[gnu::always_inline]] inline Words byteSums(Words words) {
#if defined(__AVX512F__)
    return _mm512_sad_epu8(words, _mm512_setzero_si512());
#elif defined(__AVX2__)
    return _mm256_sad_epu8(words, _mm256_setzero_si256());
#elif defined(__aarch64__)
    return vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vreinterpretq_u8_u64(words))));
#else
    return _mm_sad_epu8(words, _mm_setzero_si128());
#endif
}

/// In each word, bit i tells whether byte i was not zero.
[[gnu::always_inline]] inline Words nonZeroBytes(Words words) {
#if defined(__AVX512F__)
    return _mm512_cvtepu8_epi64(
        _mm_cvtsi64_si128(static_cast<long long>(_mm512_test_epi8_mask(words, words))));
#else
    Words low(0x7f7f7f7f7f7f7f7f);
    Words flags = (((words & low) + low) | words) >> 7 & Words(0x0101010101010101);
    Words pairs = flags | flags >> 7;
    Words fours = pairs | pairs >> 14;
    return (fours | fours >> 28) & Words(0xff);
#endif
}

/// Bit i tells whether lane i is not zero.
[[gnu::always_inline]] inline unsigned nonZeroLanes(Words words) {
#if defined(__AVX512F__)
    return _mm512_test_epi64_mask(words, words);
#elif defined(__AVX2__)
    return _mm256_movemask_pd(_mm256_castsi256_pd(words | (Words(0) - words)));
#elif defined(__aarch64__)
    return (vgetq_lane_u64(words, 0) != 0 ? 1 : 0) | (vgetq_lane_u64(words, 1) != 0 ? 2 : 0);
#else
    return _mm_movemask_pd(_mm_castsi128_pd(words | (Words(0) - words)));
#endif
}

/// Takes two of the compiler's vectors of signed numbers. Bit i tells whether lane i of the first is larger.
template <class Signed>
[[gnu::always_inline]] inline std::uint64_t largerLanes(Signed a, Signed b) {
    constexpr int bytes = sizeof(a[0]);
#if defined(__AVX512F__)
    return bytes == 1   ? _mm512_cmpgt_epi8_mask(__m512i(a), __m512i(b))
           : bytes == 2 ? _mm512_cmpgt_epi16_mask(__m512i(a), __m512i(b))
                        : _mm512_cmpgt_epi32_mask(__m512i(a), __m512i(b));
#else
    Words flags = Words::register_type(a > b);
#if defined(__AVX2__)
    if constexpr (bytes == 2) {
        return _mm_movemask_epi8(
            _mm_packs_epi16(_mm256_castsi256_si128(flags), _mm256_extracti128_si256(flags, 1)));
    }
    return static_cast<unsigned>(bytes == 1 ? _mm256_movemask_epi8(flags)
                                            : _mm256_movemask_ps(_mm256_castsi256_ps(flags)));
#elif defined(__aarch64__)
    // Each lane keeps a bit of its own, and a product adds them up in the top lane.
    constexpr std::uint64_t ownBits = bytes == 1   ? 0x8040201008040201
                                      : bytes == 2 ? 0x0008000400020001
                                                   : 0x0000000200000001;
    const auto gathered = [](std::uint64_t half) {
        return (half & ownBits) * (~0ULL / ((1ULL << 8 * bytes) - 1)) >> (64 - 8 * bytes);
    };
    return gathered(vgetq_lane_u64(flags, 0)) | gathered(vgetq_lane_u64(flags, 1)) << 8 / bytes;
#else
    return bytes == 4
               ? _mm_movemask_ps(_mm_castsi128_ps(flags))
               : _mm_movemask_epi8(bytes == 1 ? __m128i(flags) : _mm_packs_epi16(flags, _mm_setzero_si128()));
#endif
#endif
}

/// Folds the lanes into one word.
template <class Fold>
[[gnu::always_inline]] inline std::uint64_t foldLanes(Words words, Fold fold) {
    std::uint64_t lanes[wordLanes];
    words.store_unaligned(lanes);
    std::uint64_t result = 0;
    for (const std::uint64_t lane : lanes) {
        result = fold(result, lane);
    }
    return result;
}

[[gnu::always_inline]] inline std::uint64_t unionOfLanes(Words words) {
    return foldLanes(words, [](std::uint64_t a, std::uint64_t b) { return a | b; });
}

[[gnu::always_inline]] inline std::uint64_t sumOfLanes(Words words) {
    return foldLanes(words, [](std::uint64_t a, std::uint64_t b) { return a + b; });
}

} // namespace
} // namespace cellarium::simd
