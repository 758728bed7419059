#include "world/unscheduled.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

namespace cellarium {
namespace {

/// Empty unless the note has the setting, and that still has the schedule's value.
std::optional<std::string> valueBeforeSchedule(const Settings& settings, std::string_view note,
                                               const std::string& name) {
    for (const std::string_view line : split(note, '\n')) {
        if (const auto parts = split(line, '\t');
            parts.size() == 3 && parts[0] == name && parts[2] == settings.text(name)) {
            return std::string(parts[1]);
        }
    }
    return std::nullopt;
}

} // namespace

Settings notingScheduledChanges(const Settings& before, Settings scheduled) {
    const std::string old = before[unscheduledKey];
    std::string note;
    for (const SettingSpec& spec : before.table()) {
        const bool isChanged = scheduled.value(spec.name) != before.value(spec.name);
        if (spec.hidden || (!isChanged && !holds(old, spec.name))) {
            continue;
        }
        if (const auto first = valueBeforeSchedule(before, old, spec.name); first || isChanged) {
            note += fmt::format("{}\t{}\t{}\n", spec.name, first.value_or(before.text(spec.name)),
                                scheduled.text(spec.name));
        }
    }
    scheduled.set(unscheduledKey.name, note);
    return scheduled;
}

Settings beforeTheSchedule(Settings settings) {
    const std::string note = settings.text("schedule").empty() ? "" : settings[unscheduledKey];
    Assignments restored{{unscheduledKey.name, ""}};
    for (const SettingSpec& spec : settings.table()) {
        if (auto first = valueBeforeSchedule(settings, note, spec.name)) {
            restored.emplace_back(spec.name, std::move(*first));
        }
    }
    settings.assign(restored);
    return settings;
}

} // namespace cellarium
