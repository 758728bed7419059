#pragma once

#include "simd/bits.hpp"

/// Vectors of bytes, and their exchange with words of bits. For *.kernel.cpp files only.
namespace cellarium::simd {
namespace {

/// The compiler's own vector, whose operators work byte by byte.
using Bytes [[gnu::vector_size(sizeof(Words))]] = std::int8_t;
constexpr int byteLanes = sizeof(Bytes);

[[gnu::always_inline]] inline Bytes loadBytes(const std::uint8_t* from) {
    Bytes bytes;
    __builtin_memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

[[gnu::always_inline]] inline void storeBytes(Bytes bytes, std::uint8_t* to) {
    __builtin_memcpy(to, &bytes, sizeof bytes);
}

/// Adds `amount` to byte i where the word has the bit first + i. `first` is a multiple of byteLanes.
[[gnu::always_inline]] inline Bytes addWhere(Bytes bytes, Bytes amount, std::uint64_t word, int first) {
#ifdef __AVX512F__
    return Bytes(_mm512_mask_add_epi8(__m512i(bytes), word >> first, __m512i(bytes), __m512i(amount)));
#else
    Words own(0x8040201008040201);
    return bytes + (amount & (Bytes((repeatedBytes(word, first / 8, 1) & own).data) == Bytes(own.data)));
#endif
}

/// Bit i tells whether byte i has any of the bits of the same byte of `mask`.
[[gnu::always_inline]] inline std::uint64_t bytesWithAnyOf(Bytes bytes, Bytes mask) {
#ifdef __AVX512F__
    return _mm512_test_epi8_mask(__m512i(bytes), __m512i(mask));
#else
    constexpr std::int8_t least = -128;
    return largerLanes((bytes & mask) ^ least, Bytes{} + least);
#endif
}

// lookUpBytes(table, places) gives table[places[i] % byteTableSize] in byte i, with one shuffle. SSE2 has no
// such instruction, and there the size is 0.
#if defined(__AVX512F__)
constexpr int byteTableSize = 128;
[[gnu::always_inline]] inline Bytes lookUpBytes(const std::uint8_t* table, Bytes places) {
    return Bytes(
        _mm512_permutex2var_epi8(__m512i(loadBytes(table)), __m512i(places), __m512i(loadBytes(table + 64))));
}
#elif defined(__AVX2__)
constexpr int byteTableSize = 16;
[[gnu::always_inline]] inline Bytes lookUpBytes(const std::uint8_t* table, Bytes places) {
    const __m128i entries = _mm_loadu_si128(reinterpret_cast<const __m128i*>(table));
    return Bytes(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(entries), __m256i(places & 15)));
}
#elif defined(__aarch64__)
constexpr int byteTableSize = 16;
[[gnu::always_inline]] inline Bytes lookUpBytes(const std::uint8_t* table, Bytes places) {
    return Bytes(vqtbl1q_u8(vld1q_u8(table), uint8x16_t(places & 15)));
}
#else
constexpr int byteTableSize = 0;
[[gnu::always_inline]] inline Bytes lookUpBytes(const std::uint8_t* /*table*/, Bytes /*places*/) {
    __builtin_trap();
}
#endif

/// The same for places below quickByteTableSize, whose table fits one register.
constexpr int quickByteTableSize = byteTableSize < byteLanes ? byteTableSize : byteLanes;
[[gnu::always_inline]] inline Bytes lookUpFewBytes(const std::uint8_t* table, Bytes places) {
#ifdef __AVX512F__
    return Bytes(_mm512_permutexvar_epi8(__m512i(places), __m512i(loadBytes(table))));
#else
    return lookUpBytes(table, places);
#endif
}

} // namespace
} // namespace cellarium::simd
