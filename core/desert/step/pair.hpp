#pragma once

#include "desert/floats.hpp"

/// Part of step.kernel.cpp.
namespace cellarium::desert {
namespace {

/// Two vectors that go through the same operations. The reactions are one long chain of dependent
/// instructions, and the processor fills the waits of one half with the work of the other.
struct Pair {
    static constexpr int size = 2 * lanes;

    Floats first;
    Floats second;

    Pair(float value) : first(value), second(value) {} // NOLINT(google-explicit-constructor): it is a number.
    Pair(Floats low, Floats high) : first(low), second(high) {}

    static Pair at(const float* from) { return {load(from), load(from + lanes)}; }

    Pair& operator+=(Pair other) { return *this = *this + other; }
    Pair& operator-=(Pair other) { return *this = *this - other; }
    friend Pair operator+(Pair a, Pair b) { return {a.first + b.first, a.second + b.second}; }
    friend Pair operator-(Pair a, Pair b) { return {a.first - b.first, a.second - b.second}; }
    friend Pair operator*(Pair a, Pair b) { return {a.first * b.first, a.second * b.second}; }
};

inline void store(float* to, Pair values) {
    store(to, values.first);
    store(to + lanes, values.second);
}

inline Pair atMost(Pair x, Pair limit) {
    return {atMost(x.first, limit.first), atMost(x.second, limit.second)};
}

inline Pair atLeast(Pair x, Pair limit) {
    return {xsimd::max(x.first, limit.first), xsimd::max(x.second, limit.second)};
}

inline Pair positivePart(Pair x) {
    return atLeast(x, 0);
}

inline bool anyAbove(Pair x, float limit) {
    return xsimd::any((x.first > Floats(limit)) | (x.second > Floats(limit)));
}

/// To the nearest whole number, ties to even; for up to ±2^22.
inline Floats rounded(Floats x) {
    if constexpr (simd::thisIsa == simd::Isa::Sse2) {
        return (x + 0x1.8p23F) - 0x1.8p23F;
    } else {
        return xsimd::nearbyint(x);
    }
}

inline Pair rounded(Pair x) {
    return {rounded(x.first), rounded(x.second)};
}

/// powerOfTwo·x + y. The product is exact, so it makes no difference whether the processor fuses the two.
inline Floats scaledPlus(float powerOfTwo, Floats x, Floats y) {
    return xsimd::fma(Floats(powerOfTwo), x, y);
}

inline Pair scaledPlus(float powerOfTwo, Pair x, Pair y) {
    return {scaledPlus(powerOfTwo, x.first, y.first), scaledPlus(powerOfTwo, x.second, y.second)};
}

template <std::size_t... Lane>
Floats slidIn(Floats before, Floats values, std::index_sequence<Lane...> /*lanes*/) {
    return __builtin_shufflevector(before.data, values.data, (Lane + lanes - 1)...);
}

/// The last lane of `before`, then all but the last of `values`.
inline Floats leftNeighbours(Floats before, Floats values) {
#ifdef __AVX512F__
    // Unlike the shuffle that the compiler would choose, this needs no register for its pattern.
    return _mm512_castsi512_ps(
        _mm512_alignr_epi32(_mm512_castps_si512(values), _mm512_castps_si512(before), 15));
#else
    return slidIn(before, values, std::make_index_sequence<lanes>());
#endif
}

} // namespace
} // namespace cellarium::desert
