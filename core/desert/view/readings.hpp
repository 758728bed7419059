#pragma once

#include "desert/land/height_map.hpp"
#include "desert/parameters.hpp"
#include "desert/state.hpp"
#include "world/world.hpp"

namespace cellarium::desert {

/// The cell lies within the edges.
Readings cellReadings(const State& state, const Parameters& parameters, const Georeference& georeference,
                      simd::Isa isa, int x, int y);
Readings worldReadings(const State& state, const Parameters& parameters, const Machine& machine);

} // namespace cellarium::desert
