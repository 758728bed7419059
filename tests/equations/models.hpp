#pragma once

#include "equations/kind.hpp"
#include "support/driving.hpp"
#include "support/expect.hpp"
#include "world/field_access.hpp"

#include <fmt/format.h>

namespace cellarium::equations {

using test::change;
using test::refuses;
using test::run;

inline Settings settingsFor(const std::string& model, Assignments others = {}) {
    Settings settings(kind().settings);
    others.insert(others.begin(), {{"model", model}, {"width", "8"}, {"height", "8"}});
    settings.assign(others);
    return settings;
}

inline std::unique_ptr<World> worldOf(const Settings& settings,
                                      const Machine& machine = {.workers = Workers(1)}) {
    Progress progress;
    return kindOf(settings).create(settings, machine, progress);
}

inline std::unique_ptr<World> worldOf(const std::string& model, const Assignments& others = {}) {
    return worldOf(settingsFor(model, others));
}

inline Assignments sized(int width, int height, int depth = 1, Assignments others = {}) {
    others.insert(others.end(), {{"width", std::to_string(width)},
                                 {"height", std::to_string(height)},
                                 {"depth", std::to_string(depth)}});
    return others;
}

/// A model of one field, u.
inline std::string modelOfU(std::string_view start, std::string_view key = "",
                            std::string_view formula = "") {
    return fmt::format("[fields.u]\nstart = '{}'\n{}", start,
                       key.empty() ? "" : fmt::format("{} = '{}'\n", key, formula));
}

inline double probed(const World& world, const Position& cell, std::string_view key) {
    return std::get<double>(valueOf(world.probe(cell), key));
}

} // namespace cellarium::equations
