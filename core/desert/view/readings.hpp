#pragma once

#include "desert/parameters.hpp"
#include "desert/state.hpp"
#include "world/world.hpp"

namespace cellarium::desert {

/// The six fields, then the six properties, each in the order of its enumeration.
const std::vector<FieldSpec>& fieldSpecs();

/// The cell lies within the edges.
Readings cellReadings(const State& state, const Parameters& parameters, simd::Isa isa, int x, int y);
Readings worldReadings(const State& state, const Machine& machine);

} // namespace cellarium::desert
