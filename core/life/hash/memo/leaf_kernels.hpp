#pragma once

#include "life/rules/stencil.hpp"
#include "simd/dispatch.hpp"

#include <cstdint>

namespace cellarium::life::memo {

/// HashLife's base case.
struct LeafKernels {
    /// Takes the four 32 × 32 quarters of a square (nw, ne, sw, se; bit x of word y is a cell) and writes its
    /// 32 × 32 centre after 0 to 16 generations.
    void (*advanceCentre)(const std::uint32_t* const* quarters, int generations, Stencils stencils,
                          std::uint32_t* centre);
};

} // namespace cellarium::life::memo

CELLARIUM_DECLARE_KERNELS(cellarium::life::memo::LeafKernels)
