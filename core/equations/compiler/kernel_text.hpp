#pragma once

#include "equations/compiler/stages.hpp"
#include "simd/isa.hpp"

namespace cellarium::equations {

/// Where a kernel finds the cells of one read or write. A *slab* is a row of a flat world, or a layer of a
/// deep one. The first cell of the row `row` in a slab is at slabs[slab] + offset + row × rowStride.
struct Operand {
    float* const* slabs;
    std::int64_t offset;
    std::int64_t rowStride;
};

/// What a kernel needs for all slabs of one tile.
struct KernelCall {
    const Operand* operands;    ///< The stage's reads, and then its writes.
    const std::uint32_t* words; ///< See Stages::uniforms.
    const float* cells[3];      ///< Op::Cell for each column, row and slab. NOLINT(modernize-avoid-c-arrays)
    std::int64_t columns;       ///< A multiple of 16.
    std::int64_t rows;
};

/// Does one stage in one slab.
using Kernel = void (*)(const KernelCall* call, std::int64_t slab);

/// The kernels of the stages in LLVM's assembly language, as the functions stage0, stage1 and so on.
///
/// The text has none of the model's words or numbers, only indices. Its loads and stores go through the
/// operands alone, so no model can reach other memory.
std::string kernelText(const Graph& graph, const Stages& stages, int dimensions, simd::Isa isa);

} // namespace cellarium::equations
