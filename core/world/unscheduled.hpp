#pragma once

#include "base/settings.hpp"

/// A schedule overwrites settings as a world runs. To start that run again, as a scenario or Restart does,
/// they must first be as they were. So a hidden setting remembers them, and is copied, undone and saved with
/// the rest.
namespace cellarium {

/// It has a line for each setting: its name, its value before the schedule, and the schedule's latest, parted
/// by tabs.
inline constexpr SettingKey<std::string> unscheduledKey{"unscheduled"};

/// `scheduled`, which a schedule has made of `before`, with a note of what it changed.
Settings notingScheduledChanges(const Settings& before, Settings scheduled);

/// Takes back the noted changes, but for settings that have since been given other values.
Settings beforeTheSchedule(Settings settings);

} // namespace cellarium
