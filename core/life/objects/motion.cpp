#include "life/objects/motion.hpp"

#include "base/text.hpp"
#include "life/cells/set_operations.hpp"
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

/// The cells, and what is seen of them past the grid's seams, as far as so many cells beyond.
Shape unfolded(const Shape& cells, const Grid& grid, std::int64_t reach, WorkContext context) {
    const Rect all = grid.limits();
    constexpr std::int64_t mostLaps = 64;
    if (reach / mostLaps > std::min(all.width, all.height)) {
        throw LimitError(
            fmt::format("Copies can be found of what goes up to {} times round the grid.", mostLaps));
    }
    const Rect seen = widened(all, reach).intersected(rectRange);
    const Point margin{all.x - seen.x, all.y - seen.y}; // None along a tube.
    const Shape inner = cells.cropped({all.x + margin.x, all.y + margin.y,
                                       std::max<std::int64_t>(all.width - 2 * margin.x, 0),
                                       std::max<std::int64_t>(all.height - 2 * margin.y, 0)},
                                      context);
    const Shape rim = combined(cells, inner, setDifference, context);
    const Booking room(context.memory, sizeof(Point) * rim.population().toDouble(), "This search");
    const CellList nearSeams = listOf(rim, context.progress);
    BlockMap beyond(context.memory);
    CancelChecker checker(context.progress, 4096);
    // Places that are a side apart meet each copy of the grid that is seen.
    for (std::int64_t y = seen.y; y - all.height < seen.bottom() - 1; y += all.height) {
        for (std::int64_t x = seen.x; x - all.width < seen.right() - 1; x += all.width) {
            const Transform unfolding =
                foldingAt({std::min(x, seen.right() - 1), std::min(y, seen.bottom() - 1)}, grid).inverse();
            for (const Point cell : nearSeams) {
                checker.turn();
                if (const Point place = unfolding(cell); seen.contains(place.x, place.y)) {
                    beyond.addRun(place, 1);
                }
            }
        }
    }
    return combined(inner, Shape(std::move(beyond)), setUnion, context);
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
    std::int64_t reach = 0;
    for (const CellMask& form : forms) {
        const Rect bounds = boundsOf(form.live);
        reach = std::max({reach, bounds.width, bounds.height});
    }
    const std::vector<Shape> matches = matchesOf(
        forms, hasSeams(all.grid) ? unfolded(all.cells, all.grid, reach, context) : all.cells, context);
    double count = 0;
    for (const Shape& places : matches) {
        count += places.population().toDouble();
    }
    context.memory.requireRoom(count * (sizeof(Box) + 3 * sizeof(Point)), "The list of the copies");
    CancelChecker checker(context.progress, 4096);
    std::vector<Box> boxes;
    boxes.reserve(static_cast<std::size_t>(count));
    const Rect limits = all.grid.limits();
    // A copy that crosses a seam is seen from each side. Of those boxes, the last in reading order counts.
    const auto byCells = [](const CellList& a, const CellList& b) {
        return std::ranges::lexicographical_compare(a, b, ReadingOrder());
    };
    std::map<CellList, Rect, decltype(byCells)> crossing;
    for (std::size_t form = 0; form < forms.size(); ++form) {
        const Rect bounds = boundsOf(forms[form].live);
        for (const Point place : listOf(matches[form], context.progress)) {
            checker.turn();
            const Rect box = shifted(bounds, place);
            if (limits.contains(box)) {
                boxes.push_back(toBox(box));
            } else if (!limits.intersected(box).empty()) {
                const CellList cells = folded({shifted(forms[form].live, place)}, all.grid).cells;
                // Near a corner that is joined to itself, one cell may be seen twice.
                if (cells.size() == forms[form].live.size()) {
                    Rect& kept = crossing.try_emplace(cells, box).first->second;
                    kept = ReadingOrder()({kept.x, kept.y}, {box.x, box.y}) ? box : kept;
                }
            }
        }
    }
    for (const auto& [cells, box] : crossing) {
        boxes.push_back(toBox(box));
    }
    return boxes;
}

} // namespace cellarium::life
