#pragma once

#include "base/settings.hpp"
#include "life/engine.hpp"
#include "life/random_fill.hpp"

/// Life's settings table, and its values as types.
namespace cellarium::life {

SettingsTable settingsTable();

Laws lawsOf(const Settings& settings);
RandomFill fillOf(const Settings& settings);

} // namespace cellarium::life
