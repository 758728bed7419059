#pragma once

#include "fields/state.hpp"
#include "world/world.hpp"

namespace cellarium::fields {

/// The readings of one account, such as "Water", whose cells hold `held`. `quantum` is what it counts in.
void addBudget(Readings& readings, const std::string& stuff, const Account& account, std::int64_t held,
               double quantum);

} // namespace cellarium::fields
