#pragma once

#include "desert/desert_world.hpp"
#include "reference/plain_desert.hpp"
#include "support/driving.hpp"
#include "support/expect.hpp"
#include "world/field_access.hpp"

#include <bit>
#include <cstdlib>

namespace cellarium::desert {

using test::change;
using test::run;

using reference::PlainDesert;

inline Settings settingsWith(const Assignments& assignments, Settings settings = Settings(kind().settings)) {
    settings.assign(assignments);
    return settings;
}

inline Settings sized(int width, int height, const Assignments& assignments = {}) {
    return settingsWith(assignments,
                        settingsWith({{"width", std::to_string(width)}, {"height", std::to_string(height)}}));
}

inline Machine oneThread() {
    return {.workers = Workers(1)};
}

inline std::unique_ptr<DesertWorld> makeDesert(const Settings& settings,
                                               const Machine& machine = oneThread()) {
    Progress progress;
    return DesertWorld::create(settings, machine, progress);
}

inline double numberIn(const Readings& readings, std::string_view key) {
    return std::get<double>(valueOf(readings, key));
}

inline double statistic(const World& world, std::string_view key) {
    return numberIn(world.statistics(), key);
}

inline testing::AssertionResult ledgersClose(const World& world) {
    const Readings statistics = world.statistics();
    const double water = numberIn(statistics, "ledger_error.water");
    const double matter = numberIn(statistics, "ledger_error.matter");
    const double land = numberIn(statistics, "ledger_error.land");
    return testing::AssertionResult(water == 0 && matter == 0 && land == 0)
           << "errors of " << water << " in water, " << matter << " in matter and " << land << " in land";
}

/// With its pools and lakes apart, so that it runs on to the same bits.
inline PlainDesert plainCopyOf(const DesertWorld& world) {
    PlainDesert plain = PlainDesert::of(world);
    const State& state = world.state();
    const int width = state.fields.width();
    for (int cell = 0; cell < state.lakes.width() * state.lakes.height(); ++cell) {
        const auto [y, x] = std::div(cell, width);
        plain.water[cell] = state.fields.row(y, Field::Water)[x];
        plain.lake[cell] = static_cast<float>(state.lakes.row(y)[x]) / 16;
    }
    return plain;
}

/// Every bit of every field and property.
inline testing::AssertionResult sameCells(const World& world, const PlainDesert& expected) {
    const auto sameBits = [](float a, float b) {
        return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b);
    };
    for (const FieldSpec& spec : kind().fields) {
        if (!spec.needs.holdsIn(world.settings()) || spec.name == "rain" || spec.name == "suitability") {
            continue;
        }
        const std::vector<float> found = wholeField(world, spec.name);
        const std::vector<float> wanted = expected.field(spec.name);
        if (found.size() != wanted.size()) {
            return testing::AssertionFailure() << "the sizes differ";
        }
        if (const auto [a, b] = std::ranges::mismatch(found, wanted, sameBits); a != found.end()) {
            const auto [y, x] =
                std::div(a - found.begin(), world.settings()[SettingKey<std::int64_t>{"width"}]);
            return testing::AssertionFailure()
                   << spec.name << " at " << x << ',' << y << " is " << *a << ", not " << *b;
        }
    }
    return testing::AssertionSuccess();
}

} // namespace cellarium::desert
