#pragma once

#include "life/life_world.hpp"
#include "reference/plain_life.hpp"
#include "support/driving.hpp"
#include "support/expect.hpp"
#include "support/machines.hpp"
#include "support/unbounded.hpp"

namespace cellarium::life {

using test::change;
using test::run;

/// Rows of `.` and `O`, with the top left cell at `corner`.
inline Shape drawing(std::initializer_list<std::string_view> rows, Point corner = {}) {
    BlockMap cells({});
    for (const std::string_view row : rows) {
        for (auto x = row.find('O'); x != std::string_view::npos; x = row.find('O', x + 1)) {
            cells.addRun({corner.x + static_cast<std::int64_t>(x), corner.y}, 1);
        }
        ++corner.y;
    }
    return Shape(std::move(cells));
}

/// It flies down and to the right.
inline Shape glider(Point corner = {}) {
    return drawing({".O.", "..O", "OOO"}, corner);
}

/// The default settings, on tiles, with some changes.
inline Settings tileSettings(const Assignments& changes) {
    Settings settings(kind().settings);
    settings.set("engine", "tiles");
    settings.assign(changes);
    return settings;
}

inline LifeWorld soup(const Assignments& changes, const Machine& machine = {}) {
    Progress progress;
    return {tileSettings(changes), machine, progress};
}

inline LifeWorld worldOf(const Shape& cells, const Assignments& changes, const Machine& machine = {}) {
    return {Pattern{cells}, tileSettings(changes), machine, test::unwatched()};
}

inline BigInt populationOf(const World& world) {
    return std::get<BigInt>(valueOf(world.statistics(), "population"));
}

} // namespace cellarium::life
