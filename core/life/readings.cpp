#include "life/readings.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

namespace cellarium::life {

namespace {

/// Visits the cells around one, out to the rule's range and in reading order, with their places in the grid.
/// Those beyond a wall have none.
void forEachCellAround(const Engine& engine, const Position& cell,
                       FunctionRef<void(int x, int y, const std::optional<Position>&)> visit) {
    const Grid& grid = engine.laws().grid;
    const int range = engine.laws().rule.range();
    const Point middle{cell.x.toInt64().value_or(0), cell.y.toInt64().value_or(0)};
    for (int y = -range; y <= range; ++y) {
        for (int x = -range; x <= range; ++x) {
            if (grid.topology == Topology::Open) { // HashLife goes beyond 64 bits.
                visit(x, y, Position{cell.x + x, cell.y + y});
            } else {
                const auto seen = grid.cellAt(middle + Point{x, y});
                visit(x, y, seen ? std::optional(Position{seen->x, seen->y}) : std::nullopt);
            }
        }
    }
}

std::string reasonFrom(const Readings& readings, const Rule& rule) {
    const auto text = [&](const char* key) { return toText(valueOf(readings, key)); };
    const std::int64_t count = *std::get<BigInt>(valueOf(readings, "neighbors")).toInt64();
    const std::string neighbours = count == 1 ? "1 live neighbour" : grouped(count) + " live neighbours";
    if (rule.states() > 2) {
        return text("state_name") == text("next_name")
                   ? fmt::format("With {}, it stays as it is.", neighbours)
                   : fmt::format("With {}, {} becomes {}.", neighbours, text("state_name"),
                                 text("next_name"));
    }
    const bool isAlive = text("state") == "alive";
    const bool willLive = text("next") == "alive";
    const std::string fate =
        isAlive ? (willLive ? "survives" : "dies") : (willLive ? "is born" : "stays dead");
    if (rule != Rule()) {
        return fmt::format("It {}, as the rule has it for {}.", fate,
                           count == 0 ? "no live neighbour" : (count == 1 ? "this " : "these ") + neighbours);
    }
    return fmt::format("It {}: it has {}, and {}.", fate, neighbours,
                       isAlive ? "a cell lives on with 2 or 3" : "a birth takes exactly 3");
}

} // namespace

Readings probeCell(const Engine& engine, const Position& cell) {
    const Rule& rule = engine.laws().rule;
    const auto edges = engine.laws().grid.edges();
    if (cell.z != 0 || (edges && !edges->contains(cell.x, cell.y))) {
        return {};
    }
    const int range = rule.range();
    std::vector<std::uint8_t> states;
    forEachCellAround(engine, cell, [&](int, int, const std::optional<Position>& place) {
        states.push_back(static_cast<std::uint8_t>(place ? engine.stateAt(place->x, place->y) : 0));
    });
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
        {"neighbors", "Live neighbours", BigInt(neighbours)},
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
    readings.push_back({"", "", rule.isAlive(own), "Alive"});
    return readings;
}

Explanation explainCell(const Engine& engine, const Position& cell, const Palette& palette) {
    const Rule& rule = engine.laws().rule;
    const Readings readings = probeCell(engine, cell);
    if (readings.empty()) {
        return {};
    }
    Explanation explanation{.reason = reasonFrom(readings, rule)};
    if (const int range = rule.range(); range <= 10) {
        explanation.surroundings = Image(2 * range + 1, 2 * range + 1);
        Image one;
        forEachCellAround(engine, cell, [&](int x, int y, const std::optional<Position>& place) {
            const bool counts = place && ((x == 0 && y == 0) || rule.sees(x, y));
            if (counts) {
                engine.paint({place->x, place->y, 0, 1, 1}, palette, one);
            }
            explanation.surroundings.row(range + y)[range + x] = counts ? one.row(0)[0] : transparent;
        });
    }
    return explanation;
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
