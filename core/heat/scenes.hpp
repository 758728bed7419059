#pragma once

#include "fields/field_world.hpp"
#include "heat/body.hpp"

namespace cellarium::heat {

/// The values of the scene setting, each with the boundaries that it implies. The first is the default.
std::vector<Choice> sceneChoices();

using fields::sizeOf;
Boundaries boundariesOf(const Settings& settings);

/// The settings' scene at step 0. Throws Cancelled, or an UnfitSetting if it does not fit the size.
Body buildScene(const Settings& settings, const MemoryAccount& memory, Progress& progress);

/// The old body with new settings' size, air and power. Each cell is a copy of the nearest old one. Throws
/// Cancelled.
Body rebuilt(const Body& old, const Settings& before, const Settings& settings, const MemoryAccount& memory,
             Progress& progress);

} // namespace cellarium::heat
