#pragma once

#include "base/settings.hpp"
#include "life/engine.hpp"
#include "life/engines/make_engine.hpp"
#include "life/random_fill.hpp"

/// Life's settings table, and its values as types.
namespace cellarium::life {

namespace keys {
inline constexpr SettingKey<Topology> topology{"topology"};
inline constexpr SettingKey<std::int64_t> width{"width"};
inline constexpr SettingKey<std::int64_t> height{"height"};
inline constexpr SettingKey<std::string> rule{"rule"};
inline constexpr SettingKey<EngineChoice> engine{"engine"};
inline constexpr SettingKey<Scheme> colours{"colors"};
inline constexpr SettingKey<Rgb> chosenColour{"rgb"};
inline constexpr SettingKey<double> density{"density"};
inline constexpr SettingKey<FillColours> fillColours{"fill-colors"};
inline constexpr SettingKey<std::int64_t> seed{"seed"};
} // namespace keys

SettingsTable settingsTable();

Laws lawsOf(const Settings& settings);
RandomFill fillOf(const Settings& settings);

} // namespace cellarium::life
