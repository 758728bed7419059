#pragma once

#include "base/settings.hpp"
#include "desert/genome.hpp"
#include "desert/grid.hpp"

#include <array>

namespace cellarium::desert {

/// What a ground is like, before each cell's own noise.
struct Soil {
    double retention = 0;
    double permeability = 0;
    double catalysis = 0;
    double albedo = 0;
    bool operator==(const Soil&) const = default;
};
using Soils = std::array<Soil, groundCount>;

struct GroundSpec {
    const char* name; ///< In settings, brushes and exports.
    const char* label;
    Soil soil;
    std::uint32_t colour;
};

/// In the order of Ground.
inline constexpr std::array<GroundSpec, groundCount> grounds{{
    {"sand", "Sand", {0.14, 0.82, 0.07, 0.35}, 0xe8c48c},
    {"rock", "Rock", {0.05, 0.13, 0.18, 0.18}, 0xa8765a},
    {"clay", "Clay", {0.76, 0.20, 0.46, 0.25}, 0xcfa070},
    {"flat", "Reflective flat", {0.08, 0.34, 0.03, 0.70}, 0xd0c7ab},
}};

enum class Rainfall { Storms, Steady };
enum class Sunlight { Daily, Steady };
enum class Landform { Hills, Slope, Flat, Plateau };

struct Climate {
    Rainfall rainfall = Rainfall::Storms;
    double threshold = 0;
    double season = 0;
    double stormSize = 0; ///< In cells.
    double wind = 0;      ///< In cells a step.
    double day = 0;       ///< In steps.
    Sunlight sunlight = Sunlight::Daily;
};

/// Which planes a desert's cells have, and how large they are.
struct Layout {
    int width = 0;
    int height = 0;
    bool evolves = false;
    bool operator==(const Layout&) const = default;
    [[nodiscard]] Triple size() const { return {width, height, 1}; }
};

/// The settings, in the form that the model computes with.
struct Parameters {
    explicit Parameters(const Settings& settings);

    [[nodiscard]] Layout layout() const { return {grid.width, grid.height, evolves}; }
    [[nodiscard]] bool landMoves() const { return rates.erosion > 0 || rates.sandDrift > 0; }
    /// What the land falls from the bottom row to the top one, besides their difference in elevation. It lets
    /// a slope that wraps go on falling, with no cliff.
    [[nodiscard]] float seamDrop() const {
        return landform == Landform::Slope && grid.boundary == Boundary::Wrap ? static_cast<float>(relief)
                                                                              : 0;
    }

    Grid grid;
    std::uint32_t seed;
    double feature; ///< In cells.
    double relief;  ///< In water depths.
    Climate climate;
    Rates rates;
    Soils soils;
    Landform landform;
    Ground plainGround; ///< Of land without hills.
    bool evolves;
    bool hasOutside;    ///< Whether any cell may be outside the world.
    double sowing;      ///< The share of the land that starts alive.
    Genome founder = 0; ///< Without a hue.
};

inline constexpr SettingKey<double> exaggerationKey{"exaggeration"};
/// Makes real mountains about as steep as the generated hills, which the default rates suit.
inline constexpr double usualExaggeration = 5;

/// The relief at which a terrain file's slopes are their true ones times the exaggeration. Empty if that is
/// 0, or the file does not say how large its heights and cells are.
std::optional<double> reliefInProportion(const Settings& settings);

SettingsTable makeSettingsTable();
/// Holds where cells have genomes.
Condition whileEvolving();

} // namespace cellarium::desert
