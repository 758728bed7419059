#pragma once

#include "simd/dispatch.hpp"

namespace cellarium::equations {

struct RowSummary {
    double sum;
    float least;
    float greatest;
};

struct RowKernels {
    bool (*allFinite)(const float* row, int count);
    /// The sum has the same order on every instruction set.
    RowSummary (*summarise)(const float* row, int count);
};

} // namespace cellarium::equations

CELLARIUM_DECLARE_KERNELS(cellarium::equations::RowKernels)
