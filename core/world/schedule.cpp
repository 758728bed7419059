#include "world/schedule.hpp"

#include "base/progress.hpp"
#include "base/text.hpp"

#include <cmath>
#include <fmt/format.h>

namespace cellarium {

Schedule::Schedule(const Settings& settings) : text_(settings.text("schedule")), ramp_(settings[rampKey]) {
    if (!text_.empty()) {
        columns_ = columnsIn(text_, settings.table());
    }
}

bool Schedule::isThatOf(const Settings& settings) const {
    return std::get<std::string>(settings.value("schedule")) == text_ && settings[rampKey] == ramp_;
}

std::vector<std::string> Schedule::names() const {
    std::vector<std::string> names(columns_.size());
    std::ranges::transform(columns_, names.begin(), [](const Column& column) { return column.spec->name; });
    return names;
}

bool Schedule::ramps(const Column& column) const {
    return ramp_ > 0 && column.spec->type == SettingType::Real && column.spec->effect == SettingEffect::Live;
}

std::optional<BigInt> Schedule::nextChangeAfter(const BigInt& step) const {
    std::optional<BigInt> next;
    for (const Column& column : columns_) {
        if (const auto later = column.values.upper_bound(step); later != column.values.end()) {
            const bool onRamp = ramps(column) && later != column.values.begin();
            const BigInt own = onRamp ? std::min(later->first, (step / ramp_ + 1) * ramp_) : later->first;
            next = std::min(next.value_or(own), own);
        }
    }
    return next;
}

std::optional<std::pair<BigInt, std::string>> Schedule::latest(const Column& column,
                                                               const BigInt& step) const {
    const auto later = column.values.upper_bound(step);
    if (later == column.values.begin()) {
        return std::nullopt;
    }
    const auto& [from, value] = *std::prev(later);
    const BigInt last = ramps(column) && later != column.values.end() ? step / ramp_ * ramp_ : from;
    if (last <= from) {
        return {{from, value}};
    }
    const double exact = std::lerp(parseReal(value).value(), parseReal(later->second).value(),
                                   ratio(last - from, later->first - from));
    return {{last, fmt::format("{:.12g}", exact)}};
}

Assignments Schedule::changesAt(const BigInt& step) const {
    Assignments changes;
    for (const Column& column : columns_) {
        if (const auto set = latest(column, step); set && set->first == step) {
            changes.emplace_back(column.spec->name, set->second);
        }
    }
    return changes;
}

Settings Schedule::caughtUp(Settings settings, const BigInt& step) const {
    std::map<BigInt, Assignments> inOrder; // A preset overrides what came before it.
    for (const Column& column : columns_) {
        if (const auto set = latest(column, step)) {
            inOrder[set->first].emplace_back(column.spec->name, set->second);
        }
    }
    for (const auto& [when, changes] : inOrder) {
        settings.assign(changes);
    }
    return settings;
}

} // namespace cellarium
