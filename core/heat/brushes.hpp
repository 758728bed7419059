#pragma once

#include "heat/body.hpp"
#include "world/world.hpp"

namespace cellarium::heat {

std::vector<BrushSpec> brushSpecs();

/// Returns the quanta that it added.
/// Throws an Error for an unknown brush.
std::int64_t applyStroke(Body& body, const Stroke& stroke);

} // namespace cellarium::heat
