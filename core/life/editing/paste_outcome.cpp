#include "life/editing/paste_outcome.hpp"

#include "base/text.hpp"
#include "life/cells/set_operations.hpp"
#include "life/objects/census_sheet.hpp"
#include "life/objects/object_names.hpp"
#include "world/schedule.hpp"

#include <fmt/format.h>

namespace cellarium::life {
namespace {

/// Its name, or else what its apgcode says of it.
std::string wordsForObject(const std::string& code, const Rule& rule) {
    if (std::string name = nameOfObject(code, rule); !name.empty()) {
        return name;
    }
    switch (const CodePrefix prefix = CodePrefix::of(code); prefix.kind) {
    case ObjectKind::StillLife:
        return fmt::format("still life of {} cells", prefix.number);
    case ObjectKind::Oscillator:
        return fmt::format("p{} oscillator", prefix.number);
    case ObjectKind::Spaceship:
        return fmt::format("p{} spaceship", prefix.number);
    default:
        return "object";
    }
}

/// "2 × block, glider"
std::string wordsForCensus(const Census& census, const Rule& rule) {
    constexpr std::size_t mostNamed = 4;
    std::vector<std::string> parts;
    std::int64_t others = 0;
    for (const auto& [code, count] : byFallingCount(census)) {
        if (parts.size() < mostNamed) {
            parts.push_back((count > 1 ? grouped(count) + " × " : "") + wordsForObject(code, rule));
        } else {
            others += count;
        }
    }
    return joined(parts, ", ") + (others > 0 ? fmt::format(" and {} more", grouped(others)) : "");
}

std::string summaryOfFate(const Fate& fate, const Rule& rule) {
    if (fate.outcome == Fate::Outcome::Unknown) {
        return fmt::format("Not seen to settle in {} generations.", grouped(fate.searched));
    }
    if (fate.production) {
        const Production& made = *fate.production;
        return made.output.empty() ? "Grows for ever."
                                   : fmt::format("Makes {} every {} generations, for ever.",
                                                 wordsForCensus(made.output, rule), grouped(made.period));
    }
    const std::string when = fate.after == 0   ? "Settled at once"
                             : fate.after == 1 ? "After 1 generation"
                                               : fmt::format("After {} generations", grouped(fate.after));
    return fmt::format("{}: {}.", when,
                       fate.greatestPopulation == 0 ? "nothing is left"
                       : fate.census.empty()        ? "it repeats"
                                                    : wordsForCensus(fate.census, rule));
}

} // namespace

std::optional<PasteTrial> tryPaste(const LifeWorld& world, const Shape& cells, PasteMode mode,
                                   const Progress& progress) {
    const Engine& engine = world.engine();
    const std::optional<Box> box = cells.bounds();
    if (!box || cells.population() > mostCellsInATrial || engine.population(box) > mostCellsInATrial) {
        return std::nullopt;
    }
    const bool takesAll =
        engine.population(std::nullopt) <= mostCellsInATrial && world.schedule().names().empty();
    LifeWorld copy =
        worldWith(world, engine.view(takesAll ? std::nullopt : box, progress), world.step(), progress);
    paste(copy, cells, mode, progress);

    const WorkContext context{world.machine().memory, progress};
    const Rule& rule = engine.laws().rule;
    const Shape before = engine.copy(box, progress).withoutColours(context).onlyLife(rule, context);
    PasteTrial trial{
        combined(before, cells.onlyLife(rule, context), setIntersection, context),
        combined(before, copy.engine().copy(box, progress).onlyLife(rule, context), setDifference, context)};
    if (takesAll) {
        trial.result = copy.pattern(progress);
        trial.result->cells = trial.result->cells.detached(context).withoutColours(context);
    }
    return trial;
}

Reaction reactionOf(const Pattern& pattern, const Machine& machine, Progress& progress) {
    const WorkContext context{machine.memory, progress};
    const Pattern studied = patternToStudy(pattern, context);
    Separator separator(studied.rule);
    const Fate fate = fateOf(studied, separator, machine, progress,
                             {.generations = Reaction::mostGenerations, .population = mostCellsInATrial});
    Reaction reaction{summaryOfFate(fate, pattern.rule)};
    if (fate.outcome == Fate::Outcome::Unknown || fate.after == 0) {
        return reaction;
    }
    reaction.generations = fate.after;
    const auto engine = engineFor(pattern, machine, progress);
    advanceWhole(*engine, fate.after, progress);
    reaction.cells = engine->copy(std::nullopt, progress).onlyLife(pattern.rule, context);
    if (fate.settled && pattern.grid.topology == Topology::Open) {
        const Box box = pattern.cells.bounds().value(); // The studied cells count from its corner.
        reaction.lanes = lanesLeaving(*fate.settled, {box.x, box.y}, progress);
    }
    return reaction;
}

} // namespace cellarium::life
