#include "life/objects/identify.hpp"

#include "base/text.hpp"
#include "life/objects/apgcode.hpp"
#include "life/objects/clusters.hpp"
#include "life/objects/object_names.hpp"

#include <fmt/format.h>
#include <numeric>

namespace cellarium::life {
namespace {

std::string generationsText(std::int64_t count) {
    return count == 1 ? "1 generation" : grouped(count) + " generations";
}

std::string objectsText(const Census& census) {
    const std::int64_t count = objectCount(census);
    return count == 1 ? "1 object" : grouped(count) + " objects";
}

std::string outputText(const Census& output) {
    return output.empty() ? "" : " that makes " + objectsText(output) + " in each";
}

Identity identityOfGrowth(const Fate& fate) {
    const Production& production = fate.production.value();
    const bool stays = production.displacements == std::vector<Point>(1);
    return {.kind = stays ? ObjectKind::Gun : ObjectKind::Puffer,
            .period = production.period,
            .displacement = production.displacements.size() == 1 ? production.displacements.front() : Point(),
            .apgcode = fate.onlyGrowthCode(),
            .census = production.output};
}

/// How all objects come again together. Empty if they move apart, or take too long for 64 bits.
std::optional<Motion> commonMotionOf(const Scene& scene) {
    const Velocity velocity = scene.objects.front().form->velocity;
    constexpr std::int64_t longestPeriod = Scene::forEver / 1024; // It leaves room for the displacement.
    std::int64_t period = 1;
    for (const PlacedObject& object : scene.objects) {
        const std::int64_t own = object.form->cycle.motion().period;
        if (object.form->velocity != velocity || period / std::gcd(period, own) > longestPeriod / own) {
            return std::nullopt;
        }
        period = std::lcm(period, own);
    }
    const std::int64_t moves = period / velocity.generations;
    return Motion{period, {moves * velocity.x, moves * velocity.y}};
}

/// Whether the objects stand in the plane as they do in the grid, in every generation.
bool staysAsItLies(const Scene& scene, const Motion& motion, const Grid& grid) {
    return !hasSeams(grid) || std::ranges::all_of(scene.objects, [&](const PlacedObject& object) {
        return !object.form->needsEdges &&
               (scene.objects.size() == 1 ||
                (motion.shift == Point() && grid.limits().contains(object.box())));
    });
}

/// With each object on the lap of a torus on which it is nearest to the first.
Scene gathered(Scene scene, const Grid& torus) {
    for (PlacedObject& object : scene.objects) {
        const Point way = object.place - scene.objects.front().place;
        object.place = object.place + foldingAt(way, torus).shift; // The grid lies around (0, 0).
    }
    return scene;
}

/// Then no other way to gather its objects is as close.
bool fitsInHalfOf(const Cycle& cycle, const Grid& torus, const Progress& progress) {
    bool fits = true;
    cycle.forEachPhase(progress, [&](std::int64_t /*time*/, const Figure& phase) {
        const Rect box = boundsOf(phase.cells);
        fits = fits && box.width <= torus.limits().width / 2 && box.height <= torus.limits().height / 2;
    });
    return fits;
}

/// The cycle of a whole scene; empty if it is too large to hold.
std::optional<Cycle> commonCycleOf(const Scene& scene, const Motion& motion, std::int64_t population,
                                   const RunContext& context, const Progress& progress) {
    if (motion.period > Cycle::mostCellsHeld / population) {
        return std::nullopt;
    }
    context.machine.memory.requireRoom(2.0 * sizeof(Point) * static_cast<double>(motion.period * population),
                                       "The phases of this pattern");
    std::vector<Figure> phases;
    phases.reserve(motion.period);
    for (std::int64_t time = 0; time < motion.period; ++time) {
        phases.push_back(scene.at(time, progress));
    }
    return Cycle(std::move(phases), motion.shift, context);
}

void addHeatAndMod(Identity& identity, const Cycle& cycle, const Rule& rule, const Progress& progress) {
    const Figure first = cycle.at(0, progress);
    const std::int64_t period = cycle.motion().period;
    std::size_t changes = 0;
    for (std::int64_t time = 1; time <= period; ++time) {
        progress.throwIfCancelled();
        const Figure before = cycle.at(time - 1, progress);
        const Figure now = cycle.at(time, progress);
        changes += 2 * unionOf(before.cells, now.cells).size() - before.cells.size() - now.cells.size();
        const auto fits = [&](const Transform& orientation) {
            return shiftBetween(transformed(first, orientation), now).has_value();
        };
        if (!identity.mod && period % time == 0 && now.cells.size() == first.cells.size() &&
            std::ranges::any_of(orientationsOf(rule), fits)) {
            identity.mod = time;
        }
    }
    identity.heat = static_cast<double>(changes) / static_cast<double>(period);
}

void addVolatility(Identity& identity, const Cycle& cycle, WorkContext context) {
    if (identity.period == 1) {
        identity.volatility = identity.strictVolatility = 0;
        return;
    }
    identity.cellPeriods = cellPeriodsOf(cycle, context);
    const std::vector<std::int64_t>& periods = identity.cellPeriods.periods;
    const auto all = static_cast<double>(periods.size());
    identity.volatility = (all - static_cast<double>(std::ranges::count(periods, 1))) / all;
    identity.strictVolatility = static_cast<double>(std::ranges::count(periods, identity.period)) / all;
}

std::optional<RuleRange> ruleRangeOfSettled(const Pattern& pattern, const Identity& identity,
                                            const Fate& fate, const RunContext& context,
                                            const Progress& progress) {
    const bool repeatsWhole =
        identity.kind != ObjectKind::Ash && allowsShift(pattern.grid, identity.displacement);
    const auto range =
        repeatsWhole ? ruleRangeOfRepeat(pattern, fate, identity.period, context, progress) : std::nullopt;
    // Objects of many periods may take too long to come again together.
    const bool needsObjects = !repeatsWhole || (!range && identity.period > fate.searched);
    return needsObjects && !fate.settled->whole && pattern.grid.topology == Topology::Open
               ? ruleRangeOfAsh(pattern, fate, context, progress)
               : range;
}

/// Of a still life, an oscillator or a spaceship.
void addFactsOfPhases(Identity& identity, const Fate& fate, const Grid& grid, const RunContext& context,
                      const Progress& progress) {
    const Scene& scene = fate.settled->scene;
    const std::optional<Cycle>& whole = fate.settled->whole;
    const Motion motion{identity.period, identity.displacement};
    // Across seams, objects can be laid out in the plane in many ways, each with its own apgcode and mod.
    const bool stays = whole ? !hasSeams(grid) : staysAsItLies(scene, motion, grid);
    const bool gathers = !stays && grid.topology == Topology::Wrap && !fate.census.contains(pathological);
    const std::optional<Cycle> common = whole ? std::nullopt
                                              : commonCycleOf(gathers ? gathered(scene, grid) : scene, motion,
                                                              fate.greatestPopulation, context, progress);
    const bool hasOneLayout = stays || (gathers && common && fitsInHalfOf(*common, grid, progress));
    if (const auto& cycle = whole ? whole : common; cycle && cycle->holdsPhases()) {
        const Rule& rule = context.rule->rule();
        if (rule.states() == 2) {
            addHeatAndMod(identity, *cycle, rule, progress);
            identity.mod = hasOneLayout || motion.period == 1 ? identity.mod : std::nullopt;
        }
        if (motion.shift == Point() && !rule.alternates()) {
            addVolatility(identity, *cycle, {context.machine.memory, progress});
        }
    }
    if (whole || fate.census.contains(pathological) || !context.rule->hasApgcodes()) {
        return;
    }
    if (objectCount(fate.census) == 1) {
        identity.apgcode = fate.census.begin()->first;
    } else if (const std::string code =
                   common && hasOneLayout ? apgcodeOf(*common, *context.rule, progress) : "";
               code.starts_with('x')) {
        identity.apgcode = code;
    }
}

Identity identityOfSettled(const Fate& fate, const Grid& grid, const RunContext& context,
                           const Progress& progress) {
    const Scene& scene = fate.settled->scene;
    const std::optional<Cycle>& whole = fate.settled->whole;
    if (!whole && scene.objects.empty()) {
        return {.kind = ObjectKind::Extinct};
    }
    Identity identity{.kind = ObjectKind::Ash, .period = fate.period, .census = fate.census};
    if (fate.period > 0) {
        identity.populations = {fate.leastPopulation, fate.greatestPopulation};
    }
    const std::optional<Motion> motion = whole ? whole->motion() : commonMotionOf(scene);
    if (!motion) {
        return identity;
    }
    identity.period = motion->period;
    identity.displacement = motion->shift;
    identity.kind = motion->shift != Point() ? ObjectKind::Spaceship
                    : motion->period > 1     ? ObjectKind::Oscillator
                                             : ObjectKind::StillLife;
    addFactsOfPhases(identity, fate, grid, context, progress);
    return identity;
}

} // namespace

std::string speedOf(const Motion& motion, const Rule& rule) {
    const auto [period, displacement] = motion;
    std::array steps{std::abs(displacement.x), std::abs(displacement.y), INT64_MAX};
    if (rule.isHexagonal()) { // Along the two nearest of three axes, which are 60 degrees apart.
        steps.back() = std::abs(displacement.x - displacement.y);
    }
    std::ranges::sort(steps);
    const std::int64_t minor = steps[0];
    const std::int64_t major = steps[1];
    if (minor != 0 && minor != major) {
        return fmt::format("({},{})c/{} oblique", major, minor, period);
    }
    const std::int64_t common = std::gcd(major, period);
    return fmt::format("{}c{} {}", major == common ? "" : std::to_string(major / common),
                       period == common ? "" : "/" + std::to_string(period / common),
                       minor == 0 ? "orthogonal" : "diagonal");
}

std::string_view nameOf(ObjectKind kind) {
    constexpr std::array names{"extinct", "still life", "oscillator", "spaceship",
                               "gun",     "puffer",     "ash",        "unknown"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string Identity::summary() const {
    std::string object = "still life";
    switch (kind) {
    case ObjectKind::Unknown:
        return doubt;
    case ObjectKind::Extinct:
        return settlesAfter == 0 ? "Extinct: there are no live cells."
                                 : fmt::format("Extinct after {}.", generationsText(settlesAfter));
    case ObjectKind::Oscillator:
        object = fmt::format("oscillator of period {}", grouped(period));
        break;
    case ObjectKind::Spaceship:
        object = fmt::format("spaceship of period {} that moves by ({}, {}), at {}", grouped(period),
                             displacement.x, displacement.y, speed);
        break;
    case ObjectKind::Gun:
        object = fmt::format("gun of period {}{}", grouped(period), outputText(census));
        break;
    case ObjectKind::Puffer:
        object = fmt::format("puffer of period {}{}{}", grouped(period),
                             speed.empty() ? "" : ", at " + speed + (census.empty() ? "" : ","),
                             outputText(census));
        break;
    case ObjectKind::Ash:
        return fmt::format("{}, ash of {}.",
                           settlesAfter == 0 ? "From the start" : "After " + generationsText(settlesAfter),
                           objectsText(census));
    case ObjectKind::StillLife:
        break;
    }
    return fmt::format("{}{} {}.", settlesAfter == 0 ? "A" : "After " + generationsText(settlesAfter) + ", a",
                       kind == ObjectKind::Oscillator ? "n" : "", object);
}

Identity identify(const Engine& engine, const std::optional<Box>& selection, Progress& progress,
                  const FateLimits& limits) {
    return identify(patternToStudy(engine, selection, progress), engine.machine(), progress, limits);
}

Identity identify(const Pattern& pattern, const Machine& machine, Progress& progress,
                  const FateLimits& limits) {
    Separator separator(pattern.rule);
    const Fate fate = fateOfAnySize(pattern, separator, machine, progress, limits);
    Identity identity;
    if (fate.outcome != Fate::Outcome::Unknown) {
        identity = fate.settled
                       ? identityOfSettled(fate, pattern.grid, separator.contextFor({}, machine), progress)
                       : identityOfGrowth(fate);
        identity.settlesAfter = fate.after;
    }
    if (fate.settled) {
        identity.rules = ruleRangeOfSettled(pattern, identity, fate,
                                            separator.contextFor(pattern.grid, machine), progress);
    }
    identity.searched = fate.searched;
    identity.doubt = fate.doubt;
    if (identity.displacement != Point()) {
        identity.speed = speedOf({identity.period, identity.displacement}, pattern.rule);
    }
    identity.name = nameOfObject(identity.apgcode, pattern.rule);
    return identity;
}

std::optional<Motion> motionFromTheStart(const Pattern& pattern, const Machine& machine, Progress& progress) {
    const auto motionIn = [&](const Settled& settled) -> std::optional<Motion> {
        if (settled.since > pattern.generation || (!settled.whole && settled.scene.objects.empty())) {
            return std::nullopt;
        }
        return settled.whole ? settled.whole->motion() : commonMotionOf(settled.scene);
    };
    Separator separator(pattern.rule);
    // A large soup is followed in leaps for as long as it burns down. Only growth needs every population.
    constexpr std::int64_t fewCells = 100'000;
    constexpr std::int64_t longestBurn = 50'000; // In generations.
    if (const BigInt first = pattern.cells.population(); first > fewCells && separator.rule().hasTable()) {
        SettlingSearch search(pattern, separator, separator.contextFor(pattern.grid, machine),
                              SettlingSearch::Counting::WhereCheap, FateLimits::largestPattern, progress);
        while (search.stepped() < longestBurn && first >= search.counts().back()) {
            if (const auto settled = search.runOn(longestBurn, INT64_MAX, progress)) {
                return motionIn(*settled);
            }
        }
    }
    const Fate fate = fateOfAnySize(pattern, separator, machine, progress);
    return fate.settled ? motionIn(*fate.settled) : std::nullopt;
}

} // namespace cellarium::life
