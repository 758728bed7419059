#pragma once

#include "simd/dispatch.hpp"

namespace cellarium::desert {

/// A row of a Surface, and its neighbours.
struct ThreeRows {
    const double* above;
    const double* here;
    const double* below;
};

/// Each makes one row. They work in whole vectors, so they also write to the row's padding.
struct TerrainKernels {
    /// A sweep's new heights, and each cell's drainage over the sum of its drops to the fourth power.
    void (*erode)(ThreeRows height, const double* drainage, double* newHeight, double* share, int width);
    /// A sweep's new drainage, from those shares.
    void (*collect)(ThreeRows height, ThreeRows share, double* newDrainage, int width);
    /// The mean of each cell and its four neighbours.
    void (*blur)(ThreeRows height, double* blurred, int width);
};

} // namespace cellarium::desert

CELLARIUM_DECLARE_KERNELS(cellarium::desert::TerrainKernels)
