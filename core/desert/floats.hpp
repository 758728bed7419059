#pragma once

#include "simd/vector.hpp"

/// The float vectors of the desert's kernels. For *.kernel.cpp files only.
namespace cellarium::desert {
namespace {

using Floats = simd::Vector<float>;
using Ints = simd::Vector<std::int32_t>;
constexpr int lanes = Floats::size;

[[gnu::always_inline]] inline Floats load(const float* from) {
    return Floats::load_unaligned(from);
}

[[gnu::always_inline]] inline void store(float* to, Floats values) {
    values.store_unaligned(to);
}

[[gnu::always_inline]] inline Floats atMost(Floats x, Floats limit) {
    return xsimd::min(x, limit);
}

[[gnu::always_inline]] inline Floats positivePart(Floats x) {
    return xsimd::max(x, Floats(0));
}

[[gnu::always_inline]] inline Floats saturated(Floats x) {
    return atMost(positivePart(x), 1);
}

// These two are correctly rounded on every processor. On NEON, xsimd's / and sqrt only estimate floats.

[[gnu::always_inline]] inline Floats quotient(Floats x, Floats divisor) {
    return x.data / divisor.data;
}

[[gnu::always_inline]] inline Floats squareRoot(Floats x) {
#ifdef __aarch64__
    return vsqrtq_f32(x);
#else
    return xsimd::sqrt(x);
#endif
}

/// How well warmth suits life, from 0 to 1.
[[gnu::always_inline]] inline Floats heatWindow(Floats heat) {
    return saturated(5.0F * xsimd::min(heat - 0.05F, 0.95F - heat));
}

inline std::int64_t sumOfLanes(Ints values) {
    std::int32_t each[lanes];
    values.store_unaligned(each);
    std::int64_t sum = 0;
    for (const std::int32_t value : each) {
        sum += value;
    }
    return sum;
}

} // namespace
} // namespace cellarium::desert
