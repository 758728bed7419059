#pragma once

#include "heat/units.hpp"
#include "simd/dispatch.hpp"

#include <cstddef>
#include <cstdint>

/// What the stencil kernel reads and writes: plain data only.
namespace cellarium::heat {

/// The cells of one cache line, and of the widest vector.
inline constexpr int blockCells = 16;

/// The constants of the step for a run of cells along x. Cells past the row's end are all zero.
struct alignas(64) Block {
    float conductance[3][2][blockCells]; ///< By axis, towards the lower and the higher neighbour.
    float warming[blockCells];           ///< Temperature per quantum; 0 for a fixed cell.
    std::int32_t source[blockCells];     ///< Quanta a step; 0 for a fixed cell.
    std::int32_t fixedMask[blockCells];
    float quantaPerDegree[blockCells];
};

struct RowPlan {
    std::uint32_t firstBlock : 30;
    std::uint32_t driven : 1; ///< Has a source or a fixed cell.
    std::uint32_t stale : 1;  ///< It has yet to be planned.
};

/// One step from one set of temperatures to another. Both point at cell (0, 0, 0).
struct Sweep {
    const float* from;
    float* to;
    const float* outsideRow;
    const Block* blocks;
    const RowPlan* rows;
    std::ptrdiff_t rowStride;
    int size[3];
    Boundary boundaries[3];
};

/// Quanta that have entered the world. On a cache line of its own, as each thread has one.
struct alignas(64) Tally {
    std::int64_t clamping = 0;
    std::int64_t fixedCells = 0;
    std::int64_t boundaries = 0;
    /// A source has taken its cell past the highest temperature, or a sink past the lowest. The step is void.
    bool leavesRange = false;
};

struct Kernels {
    /// Steps the rows of plane z from firstY up to endY. Where x wraps, also sets the cells beyond their
    /// ends.
    void (*stepRows)(const Sweep& sweep, int z, int firstY, int endY, Tally& tally);
};

} // namespace cellarium::heat

CELLARIUM_DECLARE_KERNELS(cellarium::heat::Kernels)
