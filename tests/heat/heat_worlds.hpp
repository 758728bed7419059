#pragma once

#include "heat/heat_world.hpp"
#include "heat/kind.hpp"
#include "heat/scenes.hpp"
#include "reference/plain_heat.hpp"
#include "support/driving.hpp"
#include "support/expect.hpp"
#include "support/unbounded.hpp"
#include "world/field_access.hpp"

namespace cellarium::heat {

using test::change;
using test::run;

inline Settings settingsWith(const Assignments& assignments) {
    Settings settings(kind().settings);
    settings.assign(assignments);
    return settings;
}

/// The same boundary on every axis.
inline Settings boxSettings(Triple size, const std::string& boundary) {
    return settingsWith({{"scene", "empty"},
                         {"width", std::to_string(size[0])},
                         {"height", std::to_string(size[1])},
                         {"depth", std::to_string(size[2])},
                         {"boundary-x", boundary},
                         {"boundary-y", boundary},
                         {"boundary-z", boundary}});
}

inline std::unique_ptr<World> sceneWorld(const Settings& settings) {
    Progress progress;
    return kind().create(settings, {.workers = Workers(1)}, progress);
}

inline std::unique_ptr<World> worldOf(const Settings& settings, const std::function<Cell(Triple)>& cellAt,
                                      const Machine& machine = {.workers = Workers(1)}) {
    Body body(sizeOf(settings), boundariesOf(settings), machine.memory);
    for (int z = 0; z < body.size()[2]; ++z) {
        for (int y = 0; y < body.size()[1]; ++y) {
            body.editRow(y, z, 0, body.size()[0], [&](int x, Cell& cell) { cell = cellAt({x, y, z}); });
        }
    }
    return std::make_unique<HeatWorld>(std::move(body), settings, machine, test::unwatched());
}

inline double statistic(const World& world, std::string_view key) {
    return std::get<double>(valueOf(world.statistics(), key));
}

template <class Value = double>
Value probed(const World& world, const Position& cell, std::string_view key) {
    return std::get<Value>(valueOf(world.probe(cell), key));
}

} // namespace cellarium::heat
