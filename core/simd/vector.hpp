#pragma once

#include "simd/dispatch.hpp"

#include <cstdint>

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wuninitialized" // False in g++ 12's AVX-512 headers (GCC bug 105593).
#endif
#include <xsimd/xsimd.hpp>

/// The vector types of the instruction set being compiled. For *.kernel.cpp files only.
///
/// The linker keeps one copy of each inline function and may pick the one built with AVX, which an older
/// processor cannot run. So a kernel takes pointers and sizes, keeps its helpers in an unnamed namespace,
/// and calls no inline function or template that ordinary code also uses.
///
/// In hot loops, local vectors and structs of vectors are not declared const: g++ 12 keeps such a variable
/// on the stack, which can halve a kernel's speed.
namespace cellarium::simd {
namespace {

constexpr Isa thisIsa = Isa::CELLARIUM_KERNEL_ISA;

#if defined(__AVX512F__)
using Arch = xsimd::avx512bw;
#elif defined(__AVX2__)
using Arch = xsimd::avx2;
#elif defined(__aarch64__)
using Arch = xsimd::neon64;
#else
using Arch = xsimd::sse2;
#endif

template <class Lane>
using Vector = xsimd::batch<Lane, Arch>;

} // namespace
} // namespace cellarium::simd
