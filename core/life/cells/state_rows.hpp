#pragma once

#include "simd/dispatch.hpp"

#include <cstdint>

namespace cellarium::life {

struct StateRowKernels {
    /// Gathers one bit of each of 64 × `words` states, a word for each 64, and returns the highest state.
    int (*gatherBit)(const std::uint8_t* states, int words, int bit, std::uint64_t* bits);
};

} // namespace cellarium::life

CELLARIUM_DECLARE_KERNELS(cellarium::life::StateRowKernels)
