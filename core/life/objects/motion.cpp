#include "life/objects/motion.hpp"

#include "base/text.hpp"
#include "life/objects/neighbourhoods.hpp"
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

std::optional<Lane> laneOf(const Pattern& pattern, const Machine& machine, const Progress& progress) {
    const auto orbit = orbitOf(pattern, longestQuickPeriod, machine, progress);
    if (!orbit || orbit->motion.shift == Point()) {
        return std::nullopt;
    }
    const Point direction = orbit->motion.shift;
    std::vector<Point> corners;
    orbit->cycle->forEachPhase(progress, [&](std::int64_t /*time*/, const Figure& phase) {
        for (const Point cell : phase.cells) {
            corners.insert(corners.end(), {cell, cell + Point{1, 0}, cell + Point{0, 1}, cell + Point{1, 1}});
        }
    });
    const auto [left, right] = std::ranges::minmax(
        corners, {}, [&](Point corner) { return direction.x * corner.y - direction.y * corner.x; });
    const Position& origin = orbit->origin;
    return Lane{direction,
                {{{origin.x + left.x, origin.y + left.y}, {origin.x + right.x, origin.y + right.y}}}};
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
    const std::vector<Transform> orientations =
        anyForm ? orientationsOf(object.rule) : std::vector<Transform>(1);
    const auto addPhase = [&](std::int64_t /*time*/, const Figure& phase) {
        for (const Transform& orientation : orientations) {
            progress.throwIfCancelled();
            add(transformed(phase, orientation).cells);
        }
    };
    if (const auto orbit = anyForm ? orbitOf(object, longestQuickPeriod, machine, progress) : std::nullopt) {
        orbit->cycle->forEachPhase(progress, addPhase);
    } else if (!object.cells.empty()) {
        addPhase(0, {listOf(object.cells, progress)});
    }
}

void ObjectForms::add(const CellList& cells) {
    CellMask form{shifted(cells, Point() - cells.front())};
    if (std::ranges::count(forms_, form.live, &CellMask::live) == 0) {
        forEachNeighbourhood(form.live, [&](Point place, NineCells live) {
            if ((live & nine::centre) == 0) {
                form.dead.push_back(place);
            }
        });
        forms_.push_back(std::move(form));
    }
}

std::vector<Box> ObjectForms::placesIn(const Engine& engine, const Progress& progress) const {
    return placesAmong(partOf(engine, toBox(rectRange), progress).cells, {engine.machine().memory, progress});
}

std::vector<Box> ObjectForms::placesAmong(const Shape& all, WorkContext context) const {
    const CountedVector<MaskMatch> matches = matchesOf(forms_, all, context);
    context.memory.requireRoom(static_cast<double>(matches.size() * sizeof(Box)), "The list of the copies");
    std::vector<Rect> bounds;
    bounds.reserve(forms_.size());
    for (const CellMask& form : forms_) {
        bounds.push_back(boundsOf(form.live));
    }
    CancelChecker checker(context.progress, 4096);
    std::vector<Box> boxes;
    boxes.reserve(matches.size());
    for (const auto& [form, place] : matches) {
        checker.turn();
        boxes.push_back(toBox(shifted(bounds[form], place)));
    }
    return boxes;
}

} // namespace cellarium::life
