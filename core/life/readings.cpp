#include "life/readings.hpp"

#include <fmt/format.h>

namespace cellarium::life {

namespace {

/// The states around a cell, out to the rule's range, in reading order.
std::vector<std::uint8_t> statesAround(const Engine& engine, const Position& cell) {
    const Grid& grid = engine.laws().grid;
    const int range = engine.laws().rule.range();
    const Point middle{cell.x.toInt64().value_or(0), cell.y.toInt64().value_or(0)};
    std::vector<std::uint8_t> states;
    for (int y = -range; y <= range; ++y) {
        for (int x = -range; x <= range; ++x) {
            int state = 0;
            if (grid.topology == Topology::Open) { // HashLife goes beyond 64 bits.
                state = engine.stateAt(cell.x + x, cell.y + y);
            } else if (const auto seen = grid.cellAt(middle + Point{x, y})) {
                state = engine.stateAt(seen->x, seen->y);
            }
            states.push_back(static_cast<std::uint8_t>(state));
        }
    }
    return states;
}

} // namespace

Readings probeCell(const Engine& engine, const Position& cell) {
    const Rule& rule = engine.laws().rule;
    const auto edges = engine.laws().grid.edges();
    if (cell.z != 0 || (edges && !edges->contains(cell.x, cell.y))) {
        return {};
    }
    const int range = rule.range();
    const std::vector<std::uint8_t> states = statesAround(engine, cell);
    const auto stateAt = [&](int x, int y) -> int {
        return states[(y + range) * (2 * range + 1) + x + range];
    };
    // Dying cells count towards the population, but are no live neighbours.
    const bool anyState = rule.keepsHistory() || !rule.fileText().empty();
    std::int64_t neighbours = 0;
    for (int y = -range; y <= range; ++y) {
        for (int x = -range; x <= range; ++x) {
            const bool alive = anyState ? rule.isAlive(stateAt(x, y)) : stateAt(x, y) == 1;
            neighbours += alive && (x != 0 || y != 0) && rule.sees(x, y) ? 1 : 0;
        }
    }
    const int own = stateAt(0, 0);
    const int next = rule.next(stateAt, rule.phaseAt(engine.generation()));
    const auto life = [&](int state) { return std::string(rule.isAlive(state) ? "alive" : "dead"); };
    const auto colour = engine.colourAt(cell.x, cell.y);
    Readings readings{
        {"state", "State", life(own)},
        {"color", "Colour", colour && rule.isAlive(own) ? ReadingValue(*colour) : ReadingValue()},
        {"neighbors", "Live neighbours", BigInt(neighbours), "Live neighbours"},
        {"next", "Next state", life(next)}};
    if (rule.states() > 2) {
        // The first four keep their meaning for programs. People are shown the names.
        readings[0].label = readings[1].label = readings[3].label = "";
        readings[1].value = rule.keepsHistory() || own == 0 ? readings[1].value : rule.colours()[own];
        readings.insert(readings.begin(), {{"state_name", "State", rule.names()[own]},
                                           {"state_number", "Number", BigInt(own)}});
        readings.push_back({"next_name", "Next state", rule.names()[next]});
        readings.push_back({"next_number", "", BigInt(next)});
    }
    return readings;
}

Readings statisticsOf(const Engine& engine) {
    const Rule& rule = engine.laws().rule;
    const StateTally tally = rule.states() > 2
                                 ? engine.tally()
                                 : StateTally{{0, engine.population(std::nullopt)}, engine.bounds()};
    BigInt population;
    for (int state = 1; state < rule.states(); ++state) {
        population += rule.isAlive(state) ? tally.counts[state] : 0;
    }
    Readings readings{
        {"population", "Population", population, "Population", true},
        {"bounds", "Bounds", tally.liveBounds ? ReadingValue(*tally.liveBounds) : ReadingValue()},
        {"engine", "Engine", std::string(engine.name()), "", true}};
    for (std::size_t state = 1; state < rule.names().size(); ++state) {
        readings.push_back({fmt::format("states.{}", state), rule.names()[state], tally.counts[state],
                            "States", false, rule.colours()[state]});
    }
    return readings;
}

} // namespace cellarium::life
