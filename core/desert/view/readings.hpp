#pragma once

#include "desert/parameters.hpp"
#include "desert/state.hpp"
#include "world/world.hpp"

namespace cellarium::desert {

/// The cell lies within the edges.
Readings cellReadings(const State& state, const Parameters& parameters, simd::Isa isa, int x, int y);
Readings worldReadings(const State& state, const Parameters& parameters, const Machine& machine);

} // namespace cellarium::desert
