#pragma once

#include "desert/genome.hpp"
#include "desert/model.hpp"
#include "simd/dispatch.hpp"

namespace cellarium::desert {

/// The land moves in blocks of at most this many cells. With their halos they stay in the cache.
inline constexpr int landBlockWidth = 128;
inline constexpr int landBlockHeight = 32;

/// One move of the land: see docs/desert-model.md. The planes are laid out as in Planes.
struct LandMove {
    const float* land;
    const float* fields;
    const Genome* genomes; ///< Null unless life evolves.
    const std::uint16_t* lakes;
    /// Has fieldCount planes, of which the first three get the new elevation, deposit and silt.
    float* moved;
    std::ptrdiff_t stride;
    int width;
    int height;
    Boundary boundary;
    float seamDrop; ///< See Parameters::seamDrop.
    Rates rates;
};

/// What has crossed the world's border, in grains.
struct LandFlows {
    std::int64_t in = 0;
    std::int64_t out = 0;
};

struct LandKernels {
    std::size_t scratchBytes;
    /// Moves the block whose first cell is (left, top). `scratch` is page-aligned, and holds finite floats.
    LandFlows (*moveBlock)(const LandMove& move, int left, int top, void* scratch);
    /// The sum of the whole grains of each value. Zeros follow the values, up to the end of a vector.
    std::int64_t (*countGrains)(const float* values, int count);
};

} // namespace cellarium::desert

CELLARIUM_DECLARE_KERNELS(cellarium::desert::LandKernels)
