#pragma once

#include "world/world.hpp"

#include <array>
#include <map>
#include <vector>

namespace cellarium::reference {

/// The model's mix(x), H(a, b, d) and U(h).
std::uint32_t desertMix(std::uint32_t x);
std::uint32_t desertHash(std::uint32_t seed, std::uint32_t a, std::uint32_t b, std::uint32_t d);
double desertUnit(std::uint32_t hash);

/// Row by row, top first.
struct PlainTerrain {
    std::vector<float> elevation, retention, permeability, catalysis, albedo, ground;
    std::vector<float> deposit, silt;

    static PlainTerrain generate(const Settings& settings);
};

struct PlainWeather {
    PlainWeather(const Settings& settings, std::int64_t step);

    [[nodiscard]] float stormAt(int x, int y) const;

    float sun;
    float east;
    float threshold;
    std::vector<float> clouds; ///< For each cell. Empty under steady rain.
    int width;
};

/// The desert as docs/desert-model.md reads, one cell and one formula at a time. It shares no code with the
/// core.
struct PlainDesert {
    Settings settings;
    std::int64_t step = 0;
    PlainTerrain land;
    std::vector<float> water, minerals, dissolved, organics, heat, life;
    std::vector<float> lake;            ///< The water beneath each pool.
    std::vector<std::uint32_t> genomes; ///< Unused unless life evolves.
    // Since this copy was made, in quanta.
    std::int64_t waterIn = 0;
    std::int64_t waterOut = 0;
    std::int64_t matterIn = 0;
    std::int64_t matterOut = 0;
    std::int64_t landIn = 0; ///< These two are in grains.
    std::int64_t landOut = 0;
    std::map<std::string, std::int64_t> outByCause; ///< By the statistics' keys, such as water_out.seepage.

    /// Step 0, on its own terrain.
    static PlainDesert generate(const Settings& settings);
    /// A copy of a world's settings, step and cells. A world does not tell pools from lakes, so all
    /// water lands in `water`.
    static PlainDesert of(const World& world);

    void advance(std::int64_t steps);
    /// advance() calls it when a move is due.
    void moveLand();
    /// One of the desert's FieldSpecs, by name.
    [[nodiscard]] std::vector<float> field(std::string_view name) const;
};

} // namespace cellarium::reference
