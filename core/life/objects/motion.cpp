#include "life/objects/motion.hpp"

#include "base/text.hpp"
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
    for (SoughtForm& form : formsOf(object, {anyForm}, machine, progress)) {
        forms_.push_back(std::move(form.mask));
    }
}

std::vector<Box> ObjectForms::placesIn(const Engine& engine, const Progress& progress) const {
    return placesAmong(partOf(engine, toBox(rectRange), progress).cells, {engine.machine().memory, progress});
}

std::vector<Box> ObjectForms::placesAmong(const Shape& all, WorkContext context) const {
    const std::vector<Shape> matches = matchesOf(forms_, all, context);
    double count = 0;
    for (const Shape& places : matches) {
        count += places.population().toDouble();
    }
    context.memory.requireRoom(count * (sizeof(Box) + 3 * sizeof(Point)), "The list of the copies");
    CancelChecker checker(context.progress, 4096);
    std::vector<Box> boxes;
    boxes.reserve(static_cast<std::size_t>(count));
    for (std::size_t form = 0; form < forms_.size(); ++form) {
        const Rect bounds = boundsOf(forms_[form].live);
        for (const Point place : listOf(matches[form], context.progress)) {
            checker.turn();
            boxes.push_back(toBox(shifted(bounds, place)));
        }
    }
    return boxes;
}

} // namespace cellarium::life
