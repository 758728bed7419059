#pragma once

#include "desert/genome.hpp"
#include "desert/model.hpp"
#include "desert/step/sky.hpp"
#include "desert/view/textures.hpp"
#include "simd/dispatch.hpp"

namespace cellarium::desert {

/// Those of the genes are in the order of Gene.
enum class View {
    Landscape,
    Water,
    Heat,
    Minerals,
    Dissolved,
    Organics,
    Suitability,
    Species,
    Leaves,
    Roots,
    Grazing,
    Thorns,
    Elevation
};

/// Ramps of evenly spaced colours, as 0xRRGGBB, for both the pictures and their legends.
namespace ramps {
inline constexpr std::uint32_t water[] = {0x1c1a22, 0x27508a, 0x2fa3c9, 0xb8f0ee, 0xffffff};
inline constexpr std::uint32_t heat[] = {0x0b0b30, 0x5a1a7a, 0xc43c4e, 0xf98e1c, 0xfcf6b0};
inline constexpr std::uint32_t minerals[] = {0x14161f, 0x4a4f63, 0xa39a8a, 0xe8d9b0, 0xffffff};
inline constexpr std::uint32_t dissolved[] = {0x120d24, 0x46307e, 0xb04a9c, 0xf59a9a, 0xfff0d8};
inline constexpr std::uint32_t organics[] = {0x16110d, 0x5c3413, 0xb8701e, 0xe8b44c, 0xfff8e0};
inline constexpr std::uint32_t life[] = {0x1fa85a, 0xd8ffb0};
inline constexpr std::uint32_t suitability[] = {0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725};
inline constexpr std::uint32_t openWater[] = {0x4fc3cf, 0x12508c};
inline constexpr std::uint32_t vegetation[] = {0x6fae3a, 0x14602f};
inline constexpr std::uint32_t trait[] = {0x3d4fb8, 0x2f9bc4, 0x63c9a0, 0xd6e260, 0xfff7c8};
inline constexpr std::uint32_t elevation[] = {0x3f7d5c, 0xa9bd7a, 0xe3cf8f, 0xb98556, 0xf4eee6};
/// A circle: it ends where it starts.
inline constexpr std::uint32_t hues[] = {0xf0524f, 0xf5b83d, 0x7fd348, 0x2fd0b5,
                                         0x4590f5, 0xc46af0, 0xf0524f};
} // namespace ramps

inline constexpr std::uint32_t crustColour = 0xfffaf6;
inline constexpr std::uint32_t gravelColour = 0xc29f7b;
inline constexpr std::uint32_t dampColour = 0x7a4a2a;
inline constexpr std::uint32_t shrubColour = 0x2f6b3c;
inline constexpr std::uint32_t strawColour = 0xa9a552;
inline constexpr std::uint32_t troddenColour = 0xb08a4e;
inline constexpr std::uint32_t cloudColour = 0x76839c;
inline constexpr std::uint32_t outsideColour = 0x8a8f98;
inline constexpr std::uint32_t bareColour = 0x26242a; ///< In the views of genes.

/// Contour lines from one end of the elevation's scale to the other.
inline constexpr int contoursPerRelief = 16;

/// The values of the four neighbours of each cell in a run.
template <class Value>
struct Neighbours {
    const Value* left = nullptr;
    const Value* right = nullptr;
    const Value* above = nullptr;
    const Value* below = nullptr;
};

/// Cells side by side. Each array may be read for a whole vector past `count`.
struct CellRun {
    int count = 0;
    const float* fields[fieldCount]{};
    const float* land[propertyCount]{};
    const Genome* genomes = nullptr;   ///< Null unless life evolves.
    Neighbours<float> elevationAround; ///< For the landscape and the view of elevation only.
    // For the landscape only.
    TextureRows textures;
    Neighbours<float> lifeAround; ///< These two are null in a textured one.
    Neighbours<Genome> genomesAround;
    const float* stormColumns[stormLayers]{};
    float stormRow[stormLayers]{};
};

/// What the landscape looks like as a whole.
struct Scenery {
    float east;   ///< Where the light comes from,
    float north;  ///< along both axes.
    float night;  ///< From 0 by day to 1.
    float clouds; ///< How far the heart of a storm hides the ground.
    float stormThreshold;
    bool textured;
    /// A value v has the place (v - low) · perUnit on its view's ramp. Where perUnit is 0, the view has its
    /// usual scale. That of elevation has none.
    float low;
    float perUnit;
    std::uint32_t groundColours[groundCount];
    float sandDepth; ///< Of the loose sand on the ground `sand`, before any has moved.
    bool highlights; ///< In any view, all is dimmed but the life that has this genome:
    Genome highlighted;
};

/// One channel of a colour, where red is 0, at night and under a cloud. Night dims, and cools only a little,
/// so that the legend still holds. It is always inlined, so that kernels share no copy of it.
template <class Numbers>
[[gnu::always_inline]] inline Numbers underSky(Numbers value, int channel, float night, Numbers cloud) {
    const float dimming = channel == 0 ? 0.24F : channel == 1 ? 0.23F : 0.18F;
    Numbers dimmed = value * (1 - dimming * night);
    return dimmed + (static_cast<float>(cloudColour >> (16 - 8 * channel) & 0xff) - dimmed) * cloud;
}

/// What a close-up is made from, for each cell.
enum class SurfaceValue {
    // The ground in the sun, with the tint of what grows on it.
    Red,
    Green,
    Blue,
    Water, ///< The depth of open water, and below 0 on the shore.
    Cloud,
    Sand, ///< How much of the cell is bare, dry sand,
    Rock, ///< and rock.
    // Those above are smoothed between cells. These are for the figures.
    LifeRed,
    LifeGreen,
    LifeBlue,
    Light,
    Density, ///< Of life, from 0 to 1.
    Wetness,
};
inline constexpr int smoothedValueCount = 7;
inline constexpr int surfaceValueCount = 13;

/// Sums over cells, all exact.
struct Survey {
    std::int64_t quanta[fieldCount]{}; ///< By Field.
    std::int64_t livingCells = 0;
    std::int64_t suitableCells = 0;
    std::int64_t outsideCells = 0; ///< They count towards nothing else.
};

struct ViewKernels {
    void (*paint)(View view, const CellRun& cells, const Scenery& scenery, std::uint32_t* pixels);
    /// A line for each SurfaceValue, in whole vectors.
    void (*surface)(const CellRun& cells, const Scenery& scenery, float* lines, std::ptrdiff_t lineStride);
    /// Adds to the sums. The cells past `count` must be zero.
    void (*sum)(const CellRun& cells, Survey& sums);
    /// A score for each cell.
    void (*suitability)(const CellRun& cells, float* scores);
    /// The sum of a hash of each value and its place, key + x. Zeros add nothing, so a desert has the same
    /// checksum with an empty plane and with a plane of zeros.
    std::uint64_t (*hashGenomes)(const Genome* values, int count, std::uint64_t key);
    std::uint64_t (*hashLakes)(const std::uint16_t* values, int count, std::uint64_t key);
};

} // namespace cellarium::desert

CELLARIUM_DECLARE_KERNELS(cellarium::desert::ViewKernels)
