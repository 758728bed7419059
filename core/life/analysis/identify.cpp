#include "life/analysis/identify.hpp"

#include "base/text.hpp"
#include "life/analysis/growth.hpp"
#include "life/analysis/object_names.hpp"
#include "life/analysis/repeat_search.hpp"

#include <fmt/format.h>
#include <numeric>

namespace cellarium::life {
namespace {

std::string speedOf(Point displacement, std::int64_t period) {
    const auto [minor, major] = std::minmax({std::abs(displacement.x), std::abs(displacement.y)});
    if (minor != 0 && minor != major) {
        return fmt::format("({},{})c/{} oblique", major, minor, period);
    }
    const std::int64_t common = std::gcd(major, period);
    return fmt::format("{}c{} {}", major == common ? "" : std::to_string(major / common),
                       period == common ? "" : "/" + std::to_string(period / common),
                       minor == 0 ? "orthogonal" : "diagonal");
}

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

bool isShip(const Census::value_type& entry) {
    return entry.first.starts_with("xq");
}

Identity identityOfGrowth(const Fate& fate, Separator& separator, Progress& progress) {
    const Producer producer = producerOf(fate, separator, progress);

    const bool stays = producer.displacement
                           ? producer.displacement == Point()
                           : !producer.output.empty() && std::ranges::all_of(producer.output, isShip);
    return {.kind = stays ? ObjectKind::Gun : ObjectKind::Puffer,
            .settlesAfter = fate.after,
            .period = producer.period,
            .displacement = producer.displacement.value_or(Point()),
            .apgcode = fate.onlyGrowthCode(),
            .searched = *fate.example->step().toInt64(),
            .census = producer.output};
}

Identity identityOf(const Pattern& pattern, const Machine& machine, Progress& progress,
                    const IdentifyLimits& limits) {
    constexpr std::int64_t quickSearch = 256;
    if (!ListRule::canRun(pattern.rule) || limits.generations <= quickSearch ||
        pattern.cells.population() > FateLimits::largestPattern) {
        return searchForRepeat(pattern, machine, progress, limits);
    }
    Progress quiet = progress.quietPart();
    Identity identity =
        searchForRepeat(pattern, machine, quiet, {quickSearch, limits.cells, limits.leastGenerations});
    if (identity.kind == ObjectKind::Extinct) {
        return identity;
    }
    Separator separator(pattern.rule);
    Progress firstHalf = progress.part(0, 0.5);
    // Counting cells costs far less than comparing them, so it may go on for longer.
    const Fate fate =
        fateOf(pattern, separator, machine, firstHalf,
               {.generations = limits.generations, .cells = 20.0 * static_cast<double>(limits.cells)});
    if (fate.outcome == Fate::Outcome::Grows) {
        return identityOfGrowth(fate, separator, progress);
    }
    const bool settles = fate.outcome == Fate::Outcome::Settles;
    if (identity.kind == ObjectKind::Unknown) {
        // Ships that leave other objects behind keep the whole from ever repeating.
        const bool parts = settles && !pattern.grid.edges() && std::ranges::any_of(fate.census, isShip);
        Progress secondHalf = progress.part(0.5, 1);
        identity = searchForRepeat(
            pattern, machine, secondHalf,
            {parts ? std::min(limits.generations, 2 * fate.after + 16 * fate.period + quickSearch)
                   : limits.generations,
             limits.cells, limits.leastGenerations});
    }
    if (settles && identity.kind == ObjectKind::Unknown) {
        identity = {.kind = ObjectKind::Ash,
                    .settlesAfter = fate.after,
                    .period = fate.period,
                    .searched = identity.searched,
                    .populations = {{fate.leastPopulation, fate.greatestPopulation}}};
    }
    identity.census = settles ? fate.census : Census();
    return identity;
}

} // namespace

std::string_view nameOf(ObjectKind kind) {
    constexpr std::array names{"extinct", "still life", "oscillator", "spaceship",
                               "gun",     "puffer",     "ash",        "unknown"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string Identity::summary() const {
    std::string object = "still life";
    switch (kind) {
    case ObjectKind::Unknown:
        return fmt::format("No repeat was found within the limit of {}.", generationsText(searched));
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
                             speed.empty() ? "" : ", at " + speed + ",", outputText(census));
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

Identity identify(const LifeWorld& world, const std::optional<Box>& selection, Progress& progress,
                  const IdentifyLimits& limits) {
    const Pattern pattern = patternToStudy(world, selection, progress);
    Identity identity = identityOf(pattern, world.machine(), progress, limits);
    if (identity.displacement != Point()) {
        identity.speed = speedOf(identity.displacement, identity.period);
    }
    identity.name = nameOfObject(identity.apgcode, pattern.rule);
    return identity;
}

} // namespace cellarium::life
