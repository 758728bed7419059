#pragma once

#include "world/world_kind.hpp"

namespace cellarium::desert {

/// Days and storms never let a desert rest. It counts as steady when the fields' means and the life cover,
/// averaged over a period, are those of the period before: within 0.5%, or within half the standard deviation
/// of their daily values. The period is a day or, under storms, a third of at least 21 watched days.
Watch watchForSteadyAverages();

} // namespace cellarium::desert
