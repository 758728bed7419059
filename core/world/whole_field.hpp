#pragma once

#include "world/world.hpp"

namespace cellarium {

/// The named field of every cell, by z, then y, then x. Throws an Error for a world without edges.
std::vector<float> wholeField(const World& world, std::string_view name);

} // namespace cellarium
