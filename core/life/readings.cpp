#include "life/readings.hpp"

#include "base/text.hpp"
#include "life/rules/transitions.hpp"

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

/// What the rule makes of one cell.
struct CellStep {
    int state;
    int next;
    std::int64_t liveNeighbours;
    NineCells nearest; ///< The live ones, with the cell itself.
    std::int64_t allNeighbours;
    Background background;

    /// As the rule has it, and not as it is shown. The two differ only under B0.
    [[nodiscard]] CellStep inTruth() const {
        return {state ^ int{background.before},
                next ^ int{background.after},
                background.before ? allNeighbours - liveNeighbours : liveNeighbours,
                background.before ? nearest ^ nine::all : nearest,
                allNeighbours,
                {}};
    }
};

/// Empty for a place outside the world.
std::optional<CellStep> stepOfCell(const Engine& engine, const Position& cell) {
    const Rule& rule = engine.laws().rule;
    const auto edges = engine.laws().grid.edges();
    if (cell.z != 0 || (edges && !edges->contains(cell.x, cell.y))) {
        return std::nullopt;
    }
    std::vector<std::uint8_t> states;
    std::int64_t live = 0;
    std::int64_t all = 0;
    forEachCellAround(engine, cell, [&](int x, int y, const std::optional<Position>& place) {
        states.push_back(static_cast<std::uint8_t>(place ? engine.stateAt(place->x, place->y) : 0));
        if ((x != 0 || y != 0) && rule.sees(x, y)) {
            ++all;
            live += rule.isLiveNeighbour(states.back()) ? 1 : 0;
        }
    });
    const auto stateAt = [&, range = rule.range()](int x, int y) -> int {
        return states[(y + range) * (2 * range + 1) + x + range];
    };
    NineCells nearest = 0;
    for (int place = 0; place < 9; ++place) {
        nearest |= rule.isLiveNeighbour(stateAt(place % 3 - 1, place / 3 - 1)) ? 1U << place : 0;
    }
    const int phase = rule.phaseAt(engine.generation());
    return CellStep{stateAt(0, 0), rule.next(stateAt, phase), live, nearest, all, rule.background(phase)};
}

/// Empty unless the rule's text names them.
std::optional<RuleTransitions> namedTransitionsOf(const Rule& rule) {
    const auto transitions = RuleTransitions::of(rule);
    return transitions && !transitions->isMap() ? transitions : std::nullopt;
}

/// Such as "6i". Empty unless the rule tells it from other arrangements of so many neighbours.
std::string arrangementAround(const CellStep& step, const Rule& rule) {
    const auto transitions = step.background.before ? std::nullopt : namedTransitionsOf(rule);
    const Transition* own = transitions ? &transitions->at(step.nearest) : nullptr;
    return own != nullptr && transitions->tellsApart(*own) ? own->arrangement() : "";
}

/// What a rule of two states says of births or survivals, as far as it bears on one of them.
std::string clauseFor(const Transition& own, const RuleTransitions& transitions) {
    std::vector<std::string> counts;
    bool needsLetters = false;
    for (const Transition& each : transitions.all()) {
        if (each.isSurvival() == own.isSurvival() && transitions.has(each)) {
            counts.push_back(std::to_string(each.count()));
            needsLetters = needsLetters || transitions.tellsApart(each);
        }
    }
    if (needsLetters) {
        return fmt::format("the rule has {}{}", transitions.has(own) ? "" : "no ",
                           own.name().substr(0, transitions.tellsApart(own) ? 3 : 2));
    }
    counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
    if (counts.empty()) {
        return own.isSurvival() ? "no cell lives on in this rule" : "no cell is born in this rule";
    }
    const std::string last = counts.back();
    counts.pop_back();
    return fmt::format("{} {}{}", own.isSurvival() ? "a cell lives on with" : "a birth takes",
                       counts.empty() ? "exactly " : joined(counts, ", ") + " or ", last);
}

std::string reasonFor(const CellStep& step, const Rule& rule) {
    const auto [state, next, count, nearest, all, background] = step;
    const std::string arrangement = arrangementAround(step, rule);
    const std::string neighbours = !arrangement.empty() ? "the live neighbours " + arrangement
                                   : count == 0         ? "no live neighbour"
                                   : count == 1         ? "1 live neighbour"
                                                        : grouped(count) + " live neighbours";
    if (rule.states() > 2) {
        return rule.names()[state] == rule.names()[next]
                   ? fmt::format("With {}, it stays as it is.", neighbours)
                   : fmt::format("With {}, {} becomes {}.", neighbours, rule.names()[state],
                                 rule.names()[next]);
    }
    const std::string fate =
        state != 0 ? (next != 0 ? "survives" : "dies") : (next != 0 ? "is born" : "stays dead");
    const auto transitions = namedTransitionsOf(rule);
    if (!transitions) {
        return fmt::format("It {} with {}.", fate, neighbours);
    }
    return fmt::format("It {}: {}, and {}.", fate,
                       arrangement.empty() ? "it has " + neighbours
                                           : "its live neighbours form " + arrangement,
                       clauseFor(transitions->at(nearest), *transitions));
}

} // namespace

Readings probeCell(const Engine& engine, const Position& cell) {
    const auto step = stepOfCell(engine, cell);
    if (!step) {
        return {};
    }
    const Rule& rule = engine.laws().rule;
    // Programs get the count. People get the letter too, where it matters.
    const Reading count{"neighbors", "", BigInt(step->liveNeighbours)};
    const std::string arrangement = arrangementAround(*step, rule);
    const Reading neighbours{"", "Live neighbours",
                             arrangement.empty() ? count.value : ReadingValue(arrangement)};
    const Reading plotted{"", "", rule.isAlive(step->state), "Alive"};
    if (rule.states() > 2) {
        return {{"state_name", "State", rule.names()[step->state]},
                {"state_number", "Number", BigInt(step->state)},
                {"color", "", step->state != 0 ? ReadingValue(rule.colours()[step->state]) : ReadingValue()},
                count,
                neighbours,
                {"next_name", "Next state", rule.names()[step->next]},
                {"next_number", "", BigInt(step->next)},
                plotted};
    }
    const auto nameOf = [](int state) { return std::string(state != 0 ? "alive" : "dead"); };
    const auto colour = engine.colourAt(cell.x, cell.y);
    return {{"state", "State", nameOf(step->state)},
            {"color", "Colour", colour ? ReadingValue(*colour) : ReadingValue()},
            count,
            neighbours,
            {"next", "Next state", nameOf(step->next)},
            plotted};
}

Explanation explainCell(const Engine& engine, const Position& cell, const Palette& palette) {
    const Rule& rule = engine.laws().rule;
    const auto step = stepOfCell(engine, cell);
    if (!step) {
        return {};
    }
    Explanation explanation{.reason = reasonFor(step->inTruth(), rule)};
    if (const auto [before, after] = step->background; before || after) {
        explanation.reason +=
            fmt::format("\nUnder B0, {} generation is shown with live and dead swapped.", !before ? "the next"
                                                                                          : after ? "every"
                                                                                                  : "this");
    }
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
    Readings readings{
        {"population", "Population", tally.livePopulation(rule), "Population", true},
        {"bounds", "Bounds", tally.liveBounds ? ReadingValue(*tally.liveBounds) : ReadingValue()},
        {"engine", "Engine", std::string(engine.name()), "", true}};
    for (std::size_t state = 1; state < rule.names().size(); ++state) {
        readings.push_back({fmt::format("states.{}", state), rule.names()[state], tally.counts[state],
                            "States", false, rule.colours()[state]});
    }
    return readings;
}

} // namespace cellarium::life
