#include "life/objects/motion.hpp"

#include "base/text.hpp"
#include "life/cells/block_list.hpp"
#include "life/objects/clusters.hpp"
#include "life/objects/fate.hpp"
#include "life/objects/forms.hpp"
#include "life/objects/walls.hpp"

#include <fmt/format.h>

namespace cellarium::life {
namespace {

// The window asks while the user waits, so these keep each answer quick.
constexpr std::int64_t largestObject = 10'000;
constexpr std::int64_t longestQuickPeriod = 128;

Pattern partOf(const Engine& engine, const std::optional<Box>& part, const Progress& progress) {
    return withoutTrail({engine.view(part, progress), engine.laws().rule, {}, engine.generation()},
                        {engine.machine().memory, progress});
}

/// The ship's cells count from `origin`.
Lane laneOfShip(const Cycle& ship, const Position& origin, Lane::Use use, const Progress& progress) {
    const Point direction = ship.motion().shift;
    std::vector<Point> corners;
    ship.forEachPhase(progress, [&](std::int64_t /*time*/, const Figure& phase) {
        for (const Point cell : phase.cells) {
            corners.insert(corners.end(), {cell, cell + Point{1, 0}, cell + Point{0, 1}, cell + Point{1, 1}});
        }
    });
    const auto [left, right] = std::ranges::minmax(
        corners, {}, [&](Point corner) { return direction.x * corner.y - direction.y * corner.x; });
    return {
        direction, {{{origin.x + left.x, origin.y + left.y}, {origin.x + right.x, origin.y + right.y}}}, use};
}

/// Beside where the scene's ships are at about that time.
std::vector<Lane> lanesInScene(const Scene& scene, std::int64_t time, const Position& origin, Lane::Use use,
                               const Progress& progress) {
    std::vector<Lane> lanes;
    for (const auto& [form, place] : scene.objects) {
        if (const auto [period, shift] = form->cycle.motion(); shift != Point()) {
            const std::int64_t periods = floorQuotient(time, period);
            lanes.push_back(laneOfShip(
                form->cycle,
                {origin.x + (place.x + periods * shift.x), origin.y + (place.y + periods * shift.y)}, use,
                progress));
        }
    }
    return lanes;
}

} // namespace

std::optional<Orbit> orbitOf(const Pattern& given, std::int64_t longestPeriod, const Machine& machine,
                             const Progress& progress) {
    const Pattern pattern = withoutTrail(given, {machine.memory, progress});
    const Box box = pattern.cells.bounds().value_or(Box());
    if (box.empty() || pattern.cells.population() > largestObject ||
        std::max(box.width, box.height) > largestObject) {
        return std::nullopt;
    }
    const Shape atOrigin = pattern.cells.translated(-box.x, -box.y, {machine.memory, progress});
    auto cycle =
        Cycle::find(figureOf(atOrigin, pattern.rule, progress), pattern.rule.phaseAt(pattern.generation),
                    longestPeriod, {ObjectRule::shared(pattern.rule), {}, machine}, progress);
    if (!cycle) {
        return std::nullopt;
    }
    return Orbit{cycle->motion(), std::make_shared<const Cycle>(std::move(*cycle)), {box.x, box.y}};
}

std::optional<Motion> motionOf(const Engine& engine, const std::optional<Box>& part,
                               const Progress& progress) {
    constexpr std::int64_t longestPeriod = 1024;
    const auto orbit = orbitOf(partOf(engine, part, progress), longestPeriod, engine.machine(), progress);
    return orbit ? std::optional(orbit->motion) : std::nullopt;
}

std::vector<Lane> lanesLeaving(const Settled& settled, const Position& origin, const Progress& progress) {
    return lanesInScene(settled.scene, settled.since - settled.generation, origin, Lane::Use::Leaves,
                        progress);
}

std::vector<Lane> lanesOf(const Pattern& given, const Machine& machine, const Progress& progress) {
    if (const auto orbit = orbitOf(given, longestQuickPeriod, machine, progress)) {
        if (orbit->motion.shift == Point()) {
            return {};
        }
        return {laneOfShip(*orbit->cycle, orbit->origin, Lane::Use::All, progress)};
    }
    constexpr std::int64_t largestReaction = 2000;
    const Box box = given.cells.bounds().value_or(Box());
    if (box.empty() || given.cells.population() > largestReaction ||
        std::max(box.width, box.height) > largestObject) {
        return {};
    }
    const Pattern pattern =
        patternToStudy({given.cells, given.rule, {}, given.generation}, {machine.memory, progress});
    Separator separator(pattern.rule);
    const RunContext context = separator.contextFor({}, machine);
    PatternRun run(pattern.cells, given.rule.phaseAt(given.generation), context, progress);
    run.advance(run.generation(), progress); // A scene is of an even generation.
    const Scene scene =
        separator.sceneOf(run.figure(progress), {Separation::Aim::Present, 4, 32}, context, progress);
    std::vector<Lane> lanes = lanesInScene(scene, 0, {box.x, box.y}, Lane::Use::Arrives, progress);
    if (lanes.empty()) {
        return {};
    }
    Progress quiet = progress.quietPart();
    const Fate fate =
        fateOf(pattern, separator, machine, quiet, {.generations = 1024, .population = largestReaction});
    if (!fate.settled) {
        return lanes;
    }
    // A ship that leaves on the lane on which it came has only flown past.
    const auto offsetOf = [](const Lane& lane) {
        return lane.sides[0].y * lane.direction.x - lane.sides[0].x * lane.direction.y;
    };
    for (const Lane& leaving : lanesLeaving(*fate.settled, {box.x, box.y}, progress)) {
        const auto same = std::ranges::find_if(lanes, [&](const Lane& lane) {
            return lane.direction == leaving.direction && offsetOf(lane) == offsetOf(leaving);
        });
        if (same == lanes.end()) {
            lanes.push_back(leaving);
        } else if (same->use == Lane::Use::Arrives) {
            same->use = Lane::Use::All;
        }
    }
    return lanes;
}

Shape takenBack(const Pattern& pattern, const Machine& machine, const Progress& progress) {
    const auto orbit = orbitOf(pattern, 1024, machine, progress);
    if (!orbit) {
        throw Error(
            "Only a spaceship or an oscillator can be taken back, since other cells have many pasts.");
    }
    const auto [period, shift] = orbit->motion;
    const auto engine = engineFor({pattern.cells, pattern.rule, {}, pattern.generation}, machine, progress);
    advanceWhole(*engine, period - (pattern.rule.alternates() ? 2 : 1), progress);
    return engine->copy(std::nullopt, progress).translated(-shift.x, -shift.y, {machine.memory, progress});
}

ObjectForms::ObjectForms(const Engine& engine, const Box& selection, const Progress& progress)
    : ObjectForms(partOf(engine, selection, progress), true, engine.machine(), progress) {}

ObjectForms::ObjectForms(const Pattern& object, bool anyForm, const Machine& machine,
                         const Progress& progress) {
    if (object.cells.population() > largestObject ||
        !toBox(rectRange).contains(object.cells.bounds().value_or(Box{0, 0, 1, 1}))) {
        throw LimitError(fmt::format("Copies can be found of up to {} cells, within 2^61 of the origin.",
                                     grouped(largestObject)));
    }
    for (int phase = 0; phase < (object.rule.alternates() ? 2 : 1); ++phase) {
        const FormChoices choices{.anyForm = anyForm,
                                  .background = anyForm ? std::optional(phase) : std::nullopt};
        for (SoughtForm& form : formsOf(object, choices, machine, progress)) {
            forms_.at(phase).push_back(std::move(form.mask));
        }
    }
}

std::vector<Box> ObjectForms::placesIn(const Engine& engine, const Progress& progress) const {
    Pattern all = partOf(engine, toBox(rectRange), progress);
    all.grid = engine.laws().grid;
    return placesAmong(all, {engine.machine().memory, progress});
}

std::vector<Box> ObjectForms::placesAmong(const Pattern& all, WorkContext context) const {
    const std::vector<CellMask>& forms = forms_.at(all.rule.phaseAt(all.generation));
    const std::vector<Shape> matches = matchesOf(forms, all.cells, context);
    const auto blocks = hasSeams(all.grid) ? BlockList::of(all.cells, context) : nullptr;
    const Rect clearOfSeams = widened(all.grid.limits(), -1);
    const auto isLive = [&](Point place) {
        const Point cell = all.grid.cellAt(place).value_or(place);
        const Point within{cell.x & (Block::side - 1), cell.y & (Block::side - 1)};
        return blocks->at(cell - within).alive(static_cast<int>(within.x), static_cast<int>(within.y));
    };
    double count = 0;
    for (const Shape& places : matches) {
        count += places.population().toDouble();
    }
    context.memory.requireRoom(count * (sizeof(Box) + 3 * sizeof(Point)), "The list of the copies");
    CancelChecker checker(context.progress, 4096);
    std::vector<Box> boxes;
    boxes.reserve(static_cast<std::size_t>(count));
    for (std::size_t form = 0; form < forms.size(); ++form) {
        const Rect bounds = boundsOf(forms[form].live);
        for (const Point place : listOf(matches[form], context.progress)) {
            checker.turn();
            const Rect box = shifted(bounds, place);
            if (!blocks || clearOfSeams.contains(box) ||
                std::ranges::none_of(shifted(forms[form].dead, place), isLive)) {
                boxes.push_back(toBox(box));
            }
        }
    }
    return boxes;
}

} // namespace cellarium::life
