#pragma once

#include "desert/state.hpp"

#include <optional>

namespace cellarium::desert {

/// What the coming step will bring to a cell's water and take from it, as depths.
struct WaterOutlook {
    double rain = 0;
    double inflow = 0;  ///< From its neighbours,
    double outflow = 0; ///< and to them.
    double evaporation = 0;
    double seepage = 0;
    double transpiration = 0;
    double runoff = 0;         ///< Over an open edge.
    const char* downhill = ""; ///< Where the neighbour with the lowest surface lies: "east".
};

enum class Limit { Water, Cold, Heat, Organics, Dissolved, Light, Room, Prey, Grazers };

/// How a cell's life will do in the coming step, leaving aside what merely spreads in or out. Growth is net
/// of deaths and grazing, and a share of the life that there is.
struct LifeOutlook {
    bool isSown = false; ///< The cell is all but bare, so this is about a little life with its genome.
    std::optional<Genome> genome; ///< Where life evolves.
    double growth = 0;
    std::optional<Limit> limit; ///< That whose removal would help most, if any would help much,
    double growthUnlimited = 0; ///< and the growth then.
};

struct CellOutlook {
    WaterOutlook water;
    LifeOutlook life;
};

/// It knows none of the model's formulas: it runs the step itself on a copy of the cells around this one,
/// first as they are and then with one thing changed at a time. The cell is in the world.
CellOutlook outlookOf(const State& state, const Parameters& parameters, int x, int y, simd::Isa isa);

/// A line on life, and one on water.
std::string explanationOf(const CellOutlook& outlook);

} // namespace cellarium::desert
