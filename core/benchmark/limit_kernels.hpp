#pragma once

#include "simd/dispatch.hpp"

#include <cstdint>

namespace cellarium {

/// Each runs so many rounds of register-only instructions and returns the lanes (bits or floats) worked on.
struct LimitKernels {
    double (*logic)(std::int64_t rounds);
    double (*floats)(std::int64_t rounds);
};

} // namespace cellarium

CELLARIUM_DECLARE_KERNELS(cellarium::LimitKernels)
