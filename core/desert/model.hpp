#pragma once

#include <cstddef>
#include <cstdint>

/// The desert's vocabulary, as plain data that kernels may use too. See docs/desert-model.md.
namespace cellarium::desert {

/// What a step changes, in the order of the entries in table.cpp. All but heat are pools, which the ledger
/// accounts for.
enum class Field { Water, Minerals, Dissolved, Organics, Heat, Life };
inline constexpr int fieldCount = 6;
/// What a step leaves alone unless the land moves, whose entries come next. Ground holds the number of a
/// Ground. Deposit is the part of the elevation that moves have brought, and is negative where they have
/// taken land. Silt is land that the water is carrying.
enum class Property { Elevation, Retention, Permeability, Catalysis, Albedo, Ground, Deposit, Silt };
inline constexpr int propertyCount = 8;

/// Outside marks a cell that is no part of the world. Its pools are always empty, and it conducts heat as
/// sand.
enum class Ground { Sand, Rock, Clay, Flat, Outside };
inline constexpr int groundCount = 4; ///< Without Outside.
inline constexpr float outsideGround = static_cast<int>(Ground::Outside);

enum class Boundary { Wrap, Closed, Open };

/// Every field is a whole number of quanta. Below 16, float32 adds those exactly.
inline constexpr float quantaPerUnit = 1 << 20;
/// A full pool and all that one step can bring it stay below 16. See "Why it is stable" in the model.
inline constexpr float poolLimit = 6;
inline constexpr float heatLimit = 1.45F;

/// Deep water does not fit a pool. A cell keeps about `lakeSurface` in its pool, and the rest lies beneath,
/// in its lake: a whole number of layers, in 16 bits. The pool then has room for a step's inflow.
inline constexpr float lakeSurface = 5;
inline constexpr float layersPerUnit = 16;
inline constexpr auto quantaPerLayer = static_cast<std::int64_t>(quantaPerUnit / layersPerUnit);
inline constexpr float mostLayers = 65535;
/// The whole depth that a pool and its lake have room for.
inline constexpr int lakeLimit = static_cast<int>(poolLimit + mostLayers / layersPerUnit);

/// How far from 0 brushes and initial fields can take the land.
inline constexpr double elevationLimit = 2000;

/// The land moves after every so many steps: two whole passes.
inline constexpr int stepsPerLandMove = 16;
/// It moves in whole grains. Below 4,096, float32 adds those exactly, and these limits keep it there.
inline constexpr float grainsPerUnit = 1 << 12;
inline constexpr float landLimit = 3000;
inline constexpr float siltLimit = 16;

/// The smallest side fills one vector. With the largest, the number of a cell fits 32 bits.
inline constexpr int smallestSide = 16;
inline constexpr int largestSide = 16384;

/// A cell with more life than this counts towards the life cover.
inline constexpr float leastCover = 0.02F;

/// A sum over the cells that a pass can take after each of its steps: one field's quanta, or else the number
/// of cells that count towards the life cover.
struct CellSum {
    bool isOfField;
    Field field;
};

/// Per step.
struct Rates {
    float rain = 0;
    float flow = 0;
    float evaporation = 0;
    float seepage = 0;
    float conduction = 0;
    float exchange = 0;
    float diffusion = 0;
    float advection = 0;
    float mixing = 0;
    float weathering = 0;
    float precipitation = 0;
    float synthesis = 0;
    float decay = 0;
    float bedrock = 0;
    float growth = 0;
    float death = 0;
    float spread = 0;
    float origin = 0;
    // These act with each move of the land.
    float erosion = 0;
    float sandDrift = 0;
    float sandDepth = 0;
    // These matter only where life evolves.
    float mutation = 0;
    float photosynthesis = 0;
    float longevity = 0;
    float wilting = 0;
    float reach = 0;
    float thirst = 0;
    float hold = 0;
    float appetite = 0;
    float crowding = 0;
    float taproot = 0;
};

/// The ways in which a step takes water or matter out of the world.
enum class Loss { Evaporation, Seepage, Transpiration, WaterRunoff, Burial, MatterRunoff };
inline constexpr int lossCount = 6;

/// What has crossed the world's border, in quanta.
struct Flows {
    std::int64_t waterIn = 0;
    std::int64_t matterIn = 0;
    std::int64_t lost[lossCount]{}; ///< By Loss.
    bool overfillsLake = false;     ///< A lake had no room for its water, so the steps must not be kept.
};

} // namespace cellarium::desert
