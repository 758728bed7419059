#pragma once

#include "world/world_kind.hpp"

namespace cellarium::desert {

/// Days and storms never let a desert rest. It counts as steady when the fields' means and the life cover,
/// averaged over a period, are those of the period before: within 0.5% over a day or, under storms, within 2%
/// over seven days.
Watch watchForSteadyAverages();

} // namespace cellarium::desert
