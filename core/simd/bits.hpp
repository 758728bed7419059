#pragma once

#include "simd/vector.hpp"

#include <cstddef>
#include <utility>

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

/// The bits of `ifSet` where `mask` has ones, and of `ifClear` elsewhere.
template <class V>
[[gnu::always_inline]] inline V selectBits(V mask, V ifSet, V ifClear) {
    return gate(mask, ifSet, ifClear,
                [](auto m, auto set, auto clear) { return ((set ^ clear) & m) ^ clear; });
}

} // namespace
} // namespace cellarium::simd
