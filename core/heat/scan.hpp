#pragma once

#include "heat/packed_cell.hpp"
#include "heat/units.hpp"
#include "simd/dispatch.hpp"

#include <cstddef>

/// The passes over a body's cells other than the step: plain data only.
namespace cellarium::heat {

inline constexpr int materialCount = 5;

/// A body, as the kernels read it. Both kinds of row may be read for a vector beyond either end.
struct Scan {
    const float* temperatures; ///< Of the cell (0, 0, 0).
    std::ptrdiff_t rowStride;
    const std::uint32_t* rowIds; ///< By z, then y.
    const PackedCell* cells;     ///< Of the row whose id is 0.
    std::ptrdiff_t idStride;
    const RowSummary* summaries; ///< By id.
    int size[3];
    Boundary boundaries[3];
    float outsideTemperature;
    const float* conductivities; ///< By material.
};

/// The largest capacity is 4, so temperatures are whole quarters of a quantum.
inline constexpr float temperatureGrain = quantum / 4;

/// Sums over cells, all exact.
struct Totals {
    std::int64_t quanta = 0; ///< Of energy.
    std::int64_t grains = 0; ///< Of temperature.
    float coldest = maximumTemperature;
    float hottest = 0;
};

/// The energy that the coming step brings to the free cells and takes from them, through sources, fixed cells
/// and fixed boundaries. Both are in quanta, and neither is negative.
struct Power {
    std::int64_t in = 0;
    std::int64_t out = 0;
};

struct ScanKernels {
    /// These two add the rows of plane z from firstY up to endY to what has been found.
    void (*totals)(const Scan& body, int z, int firstY, int endY, Totals& found);
    void (*power)(const Scan& body, int z, int firstY, int endY, Power& found);
    /// For `count` cells from (x, y, z) on: the length of the vector whose parts are the mean fluxes through
    /// the two faces on each axis.
    void (*flux)(const Scan& body, int x, int y, int z, int count, float* values);
    /// A row's temperatures' part in the checksum.
    std::uint64_t (*hashRow)(const float* temperatures, int count);
};

} // namespace cellarium::heat

CELLARIUM_DECLARE_KERNELS(cellarium::heat::ScanKernels)
