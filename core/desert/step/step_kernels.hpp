#pragma once

#include "desert/genome.hpp"
#include "desert/model.hpp"
#include "desert/step/sky.hpp"
#include "simd/dispatch.hpp"

namespace cellarium::desert {

/// The most steps that one pass over memory takes. More would cross memory less often, but widen the halo and
/// keep more rows in the cache: with eight, a thread works in under a megabyte.
inline constexpr int stepsPerPass = 8;
/// The most columns that a tile works on, its halo included. Worlds are often a multiple of 512 wide, and
/// this holds 512 columns and both halos in whole blocks of 32.
inline constexpr int tileColumns = 544;

/// What differs from step to step.
struct StepInputs {
    Sky sky;
    const std::uint32_t* origins = nullptr; ///< See Origins::cellsAt.
    int originCount = 0;
    std::uint32_t originStem = 0; ///< See hashStem.
    std::uint32_t heredityStem = 0;
};

/// One kind of Planes, before and after a pass. Both are null if the world has none.
template <class Value>
struct BeforeAndAfter {
    const Value* before;
    Value* after;
};

/// Several steps of the whole world, from one set of Cells into another.
struct Pass {
    BeforeAndAfter<float> fields;
    BeforeAndAfter<Genome> genomes;
    BeforeAndAfter<std::uint16_t> lakes;
    const float* land;
    std::ptrdiff_t stride; ///< As in Planes.
    int width;
    int height;
    Boundary boundary;
    float seamDrop; ///< See Parameters::seamDrop.
    bool hasOutside;
    Rates rates;
    Genome founder;
    int steps;
    StepInputs inputs[stepsPerPass];
    CellSum summed;
    std::int64_t* sums; ///< Unless it is null, each tile adds its part of that sum after each step.
};

/// The cells whose results one job writes. It is the world's whole width, or leaves room within
/// tileColumns for stepsPerPass columns of halo on each side.
struct Tile {
    int left;
    int top;
    int right;
    int bottom;
};

/// Is told of each row before the sweep reads it, and answers where the tile ends. That may move up, as
/// far as the first row that it has not been told of; any further spoils the tile's results.
struct TileEnd {
    int (*atRow)(void* context, int y);
    void* context;
};

struct StepKernels {
    std::size_t scratchBytes;
    /// `scratch` is page-aligned, and zero or as an earlier call left it.
    Flows (*advanceTile)(const Pass& pass, const Tile& tile, TileEnd end, void* scratch);
};

} // namespace cellarium::desert

CELLARIUM_DECLARE_KERNELS(cellarium::desert::StepKernels)
