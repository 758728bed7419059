#pragma once

#include "desert/parameters.hpp"
#include "desert/state.hpp"
#include "world/world.hpp"

namespace cellarium::desert {

std::vector<BrushSpec> brushSpecs();

/// Books whatever it adds or removes. Throws an Error for an unknown brush, size or strength.
void applyStroke(State& state, const Settings& settings, const Parameters& parameters, const Stroke& stroke);

} // namespace cellarium::desert
