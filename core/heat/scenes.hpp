#pragma once

#include "base/progress.hpp"
#include "base/settings.hpp"
#include "heat/body.hpp"

namespace cellarium::heat {

/// The values of the scene setting, each with the boundaries that it implies. The first is the default.
std::vector<Choice> sceneChoices();

Triple sizeOf(const Settings& settings);
Boundaries boundariesOf(const Settings& settings);

/// The settings' scene at step 0. Throws Cancelled.
Body buildScene(const Settings& settings, const MemoryAccount& memory, Progress& progress);

/// The old body at the settings' size: each cell is a copy of the nearest old one. Throws Cancelled.
Body stretched(const Body& old, const Settings& settings, const MemoryAccount& memory, Progress& progress);

} // namespace cellarium::heat
