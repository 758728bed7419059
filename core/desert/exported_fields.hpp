#pragma once

#include "desert/state.hpp"
#include "world/world_kind.hpp"

namespace cellarium::desert {

/// The six fields, then the six properties, each in the order of its enumeration. Then what genomes hold.
const std::vector<FieldSpec>& fieldSpecs();

/// A value for each cell of row y. The state has the planes that the field needs.
void readFieldRow(const State& state, std::size_t field, int y, float* values);

} // namespace cellarium::desert
