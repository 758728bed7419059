#pragma once

#include "simd/isa.hpp"

/// One kernel source, several builds. A header declares a struct of function pointers:
///
///     struct Kernels { void (*step)(float* cells, int count); };
///     ...
///     CELLARIUM_DECLARE_KERNELS(cellarium::heat::Kernels)          // outside any namespace
///
/// A *.kernel.cpp file, compiled once per instruction set, fills it in:
///
///     CELLARIUM_DEFINE_KERNELS(cellarium::heat::Kernels, {.step = cellarium::heat::step})
///
/// and ordinary code picks a build with simd::kernelsFor<Kernels>(isa).
namespace cellarium::simd {

template <class Table, Isa>
const Table& builtKernels();

template <class Table>
const Table& kernelsFor([[maybe_unused]] Isa isa) {
#ifdef __aarch64__
    return builtKernels<Table, Isa::Neon>();
#else
    switch (isa) {
    case Isa::Avx512:
        return builtKernels<Table, Isa::Avx512>();
    case Isa::Avx2:
        return builtKernels<Table, Isa::Avx2>();
    default:
        return builtKernels<Table, Isa::Sse2>();
    }
#endif
}

} // namespace cellarium::simd

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and initialisers.
#define CELLARIUM_KERNEL_BUILD(Table, isa)                                                                   \
    template <>                                                                                              \
    const Table& cellarium::simd::builtKernels<Table, cellarium::simd::Isa::isa>()

#define CELLARIUM_DECLARE_KERNELS(Table)                                                                     \
    CELLARIUM_KERNEL_BUILD(Table, Sse2);                                                                     \
    CELLARIUM_KERNEL_BUILD(Table, Avx2);                                                                     \
    CELLARIUM_KERNEL_BUILD(Table, Avx512);                                                                   \
    CELLARIUM_KERNEL_BUILD(Table, Neon);

#define CELLARIUM_DEFINE_KERNELS(Table, ...)                                                                 \
    CELLARIUM_KERNEL_BUILD(Table, CELLARIUM_KERNEL_ISA) {                                                    \
        static constexpr Table table __VA_ARGS__;                                                            \
        return table;                                                                                        \
    }
// NOLINTEND(bugprone-macro-parentheses)
