#pragma once

#include <cstddef>
#include <cstdint>

/// The desert's vocabulary, as plain data that kernels may use too. See docs/desert-model.md.
namespace cellarium::desert {

/// What a step changes. All but heat are pools, which the ledger accounts for.
enum class Field { Water, Minerals, Dissolved, Organics, Heat, Life };
/// What a step leaves alone. Ground holds the number of a Ground.
enum class Property { Elevation, Retention, Permeability, Catalysis, Albedo, Ground };
/// There are as many fields as properties.
inline constexpr int planeCount = 6;

enum class Ground { Sand, Rock, Clay, Flat };
inline constexpr int groundCount = 4;

enum class Boundary { Wrap, Closed };

/// Every field is a whole number of quanta. Below 16, float32 adds those exactly.
inline constexpr float quantaPerUnit = 1 << 20;
inline constexpr float poolLimit = 6;
inline constexpr float heatLimit = 1.45F;

inline constexpr int smallestSide = 16;
inline constexpr int largestSide = 16384;

/// A storm's strength is a sum of this many products of a column's value and a row's.
inline constexpr int stormLayers = 4;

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
};

/// The weather of one step.
struct Sky {
    float sun = 0;
    float east = 0; ///< Where the sun stands, from 1 in the morning to -1 in the evening.
    float threshold = 0;
    const float* stormColumns[stormLayers]{}; ///< A value for each x, and padding for one vector more.
    const float* stormRows[stormLayers]{};    ///< A value for each y.
};

/// What has crossed the world's border, in quanta.
struct Flows {
    std::int64_t waterIn = 0;
    std::int64_t waterOut = 0;
    std::int64_t matterIn = 0;
    std::int64_t matterOut = 0;
};

} // namespace cellarium::desert
