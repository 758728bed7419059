#include "life/analysis/fate.hpp"

#include "base/text.hpp"
#include "life/analysis/growth_codes.hpp"
#include "life/analysis/settling.hpp"
#include "life/rules/history.hpp"

#include <fmt/format.h>
#include <numeric>

namespace cellarium::life {
namespace {

using Regularity = SettlingSearch::Regularity;

void advanceToEvenGeneration(World& world, const Progress& progress) {
    advanceWhole(world, world.step() % 2, progress);
}

/// What is seen past the seams of a torus, so that objects on them are whole.
CellList withSurroundings(const CellList& cells, const Grid& grid) {
    constexpr int margin = 64;
    const Rect area = grid.area();
    const Rect wider{area.x - margin, area.y - margin, area.width + 2 * margin, area.height + 2 * margin};
    const Point laps{grid.endless == Endless::Width ? 0 : margin / area.width + 1,
                     grid.endless == Endless::Height ? 0 : margin / area.height + 1};
    CellList seen;
    for (const Point cell : cells) {
        for (std::int64_t y = -laps.y; y <= laps.y; ++y) {
            for (std::int64_t x = -laps.x; x <= laps.x; ++x) {
                const Point copy = cell + Point{x * area.width, y * area.height};
                if (wider.contains(x == 0 ? 0 : copy.x, y == 0 ? 0 : copy.y)) {
                    seen.push_back(copy);
                }
            }
        }
    }
    sortCells(seen);
    return seen;
}

Census censusOf(const std::vector<FoundObject>& objects) {
    Census census;
    for (const FoundObject& object : objects) {
        ++census[object.code.empty() ? pathological : object.code];
    }
    return census;
}

/// A ship may be passing close by another object, or a period be far longer than that of the population. So
/// what does not repeat alone gets some more chances, later and for longer.
Census censusOfAsh(World& world, std::int64_t period, Separator& separator, const Progress& progress) {
    const std::int64_t span = std::lcm(period, 4);
    Census best;
    std::int64_t fewestUnknown = INT64_MAX;
    for (const int factor : {1, 1, 1, 8, 64}) {
        advanceToEvenGeneration(world, progress);
        const std::int64_t longer = std::max(span, std::min<std::int64_t>(factor * span, 4096));
        const auto objects = objectsOf(world, separator, longer, 8 * longer, progress);
        if (const auto unknown = std::ranges::count(objects, "", &FoundObject::code);
            unknown < fewestUnknown) {
            fewestUnknown = unknown;
            best = censusOf(objects);
        }
        if (fewestUnknown == 0) {
            break;
        }
        advanceWhole(world, 38, progress);
    }
    return best;
}

std::optional<Regularity> searchWithin(const FateLimits& limits, SettlingSearch& search, Progress& progress) {
    const std::uint64_t first = search.counts().front();
    const std::uint64_t mostCells =
        std::clamp<std::uint64_t>(4 * first, limits.population, FateLimits::largestPattern);
    const double mostWork = std::max(limits.cells, 50'000.0 * static_cast<double>(first));
    for (double done = 0; done < 1 && search.counts().back() <= mostCells;
         progress.report(std::min(done, 1.0))) {
        search.runOn(progress, mostCells);
        if (auto settled = search.settling(progress)) {
            return settled;
        }
        if (auto growing = search.growth(progress)) {
            return growing;
        }
        done = std::max(static_cast<double>(search.searched()) / static_cast<double>(limits.generations),
                        std::accumulate(search.counts().begin(), search.counts().end(), 0.0) / mostWork);
    }
    return std::nullopt;
}

/// Clusters that do not repeat are run alone. One is the part that grows, and others may be its exhaust,
/// which has yet to settle.
Census censusOfGrowth(const World& world, std::int64_t period, Separator& separator, const FateLimits& limits,
                      Progress& progress) {
    const std::int64_t span = std::clamp<std::int64_t>(2 * period, 256, 2400);
    const Rule& rule = asLife(world).engine().laws().rule;
    Census census;
    int runsLeft = 64;
    for (const FoundObject& object : objectsOf(world, separator, span, span, progress)) {
        if (!object.code.empty() || runsLeft-- <= 0) {
            ++census[object.code.empty() ? pathological : object.code];
            continue;
        }
        Progress quiet = progress.quietPart();
        SettlingSearch search(
            worldToStudy({shapeOf(object.cells, world.machine().memory), rule}, world.machine(), progress),
            quiet);
        const auto found =
            searchWithin({limits.generations / 8, limits.population, limits.cells / 8}, search, quiet);
        if (!found || found->grows) {
            ++census[found ? linearCodeOf(search.counts(), found->period) : pathological];
            continue;
        }
        for (const auto& [code, count] : censusOfAsh(*found->farOn, found->period, separator, progress)) {
            census[code] += count;
        }
    }
    return census;
}

void requireCountable(const BigInt& population) {
    if (population > FateLimits::largestPattern) {
        throw LimitError(
            fmt::format("A census takes up to {} cells, and the pattern has {}. Select a part of it.",
                        grouped(FateLimits::largestPattern), grouped(population)));
    }
}

} // namespace

std::int64_t objectCount(const Census& census) {
    return std::accumulate(census.begin(), census.end(), std::int64_t{0},
                           [](std::int64_t sum, const auto& entry) { return sum + entry.second; });
}

std::string Fate::onlyGrowthCode() const {
    const auto linear = census.lower_bound("yl"); // Only codes of growth come after it.
    return linear != census.end() && std::next(linear) == census.end() && linear->second == 1 ? linear->first
                                                                                              : "";
}

Pattern patternToStudy(const LifeWorld& world, const std::optional<Box>& selection,
                       const Progress& progress) {
    constexpr std::int64_t mostBlocks = 1 << 20;
    const WorkContext context{world.machine().memory, progress};
    const Laws& laws = world.engine().laws();
    Pattern pattern{world.engine().view(selection, progress).withoutColours(context), laws.rule, laws.grid,
                    laws.rule.phaseAt(world.step())};
    const Box box = pattern.cells.bounds().value_or(Box{});
    if (pattern.cells.blockCount(progress) > mostBlocks ||
        std::max(box.width, box.height) > rectRange.width / 4) {
        throw LimitError(
            fmt::format("The pattern is too large to identify: the limit is {} squares of 64 × 64 "
                        "with live cells, within 2^60 cells of each other. Select a part of it.",
                        grouped(mostBlocks)));
    }
    if (!laws.grid.edges()) {
        pattern.cells = pattern.cells.translated(-box.x, -box.y, context);
    }
    // A trail would keep a spaceship from ever repeating. Only walls make a difference to life.
    if (laws.rule.keepsHistory() && world.engine().tally().counts[wallState] == 0) {
        pattern.rule = laws.rule.base();
        pattern.cells = pattern.cells.mapped(pattern.rule.statesFrom(laws.rule), context);
    }
    return pattern;
}

LifeWorld worldToStudy(const Pattern& pattern, const Machine& machine, const Progress& progress) {
    Settings settings = settingsFor(pattern);
    settings.set("engine", "tiles"); // Nearly all steps are single ones.
    return {pattern, settings, machine, progress};
}

std::vector<FoundObject> objectsOf(const World& world, Separator& separator, std::int64_t span,
                                   std::int64_t longestPeriod, const Progress& progress) {
    const Engine& engine = asLife(world).engine();
    const Shape shape = engine.view(std::nullopt, progress);
    requireCountable(shape.population());
    if (!toBox(rectRange).contains(shape.bounds().value_or(Box{0, 0, 1, 1}))) {
        throw LimitError("The pattern reaches too far from the origin for a census. Select a part of it.");
    }
    constexpr double bytesPerCell = 256; // The lists of its generations, its trace and its clusters.
    const Booking booking(world.machine().memory, bytesPerCell * shape.population().toDouble(),
                          "This census");
    const CellList cells = listOf(shape, progress);
    const Grid& grid = engine.laws().grid;
    if (grid.topology != Topology::Wrap || grid.isTwisted()) {
        return separator.objectsIn(cells, span, longestPeriod, progress);
    }
    std::vector<FoundObject> objects =
        separator.objectsIn(withSurroundings(cells, grid), span, longestPeriod, progress);
    const Rect own = grid.limits();
    std::erase_if(objects,
                  [&](const FoundObject& object) { // Of an object's copies, one begins within the edges.
                      const auto isOwn = [&](Point cell) { return own.contains(cell.x, cell.y); };
                      return object.code.empty() ? std::ranges::none_of(object.cells, isOwn)
                                                 : !isOwn(object.cells.front());
                  });
    return objects;
}

std::vector<Box> placesOf(const std::string& code, const LifeWorld& world, const Progress& progress) {
    Pattern pattern = patternToStudy(world, std::nullopt, progress);
    const Box origin = pattern.grid.edges() ? Box() : world.content().value_or(Box());
    LifeWorld copy = worldToStudy(pattern, world.machine(), progress);
    advanceToEvenGeneration(copy, progress);
    Separator separator(pattern.rule);
    const std::int64_t period =
        code.starts_with("xp") || code.starts_with("xq") ? std::stoll(code.substr(2)) : 1;
    std::vector<Box> boxes;
    for (const FoundObject& object : objectsOf(copy, separator, std::max<std::int64_t>(period, 4),
                                               std::max<std::int64_t>(period, 32), progress)) {
        if (object.code == code) {
            const Box box = toBox(boundsOf(object.cells));
            boxes.push_back({origin.x + box.x, origin.y + box.y, box.width, box.height});
        }
    }
    return boxes;
}

Fate fateOf(const Pattern& pattern, Separator& separator, const Machine& machine, Progress& progress,
            const FateLimits& limits) {
    requireCountable(pattern.cells.population());
    SettlingSearch search(worldToStudy(pattern, machine, progress), progress);
    const std::optional<Regularity> found = searchWithin(limits, search, progress);
    const auto [least, greatest] =
        std::ranges::minmax(search.counts().last(found && !found->grows ? found->period : 1));
    Fate fate{.after = found ? *(found->generation - pattern.generation).toInt64() : search.searched(),
              .period = found ? found->period : 0,
              .leastPopulation = static_cast<std::int64_t>(least),
              .greatestPopulation = static_cast<std::int64_t>(greatest)};
    if (!found) {
        fate.census = {{irregularCodeOf(search.counts()), 1}};
    } else if (!found->grows) {
        fate.outcome = Fate::Outcome::Settles;
        fate.census = censusOfAsh(*found->farOn, found->period, separator, progress);
    } else {
        fate.outcome = Fate::Outcome::Grows;
        const std::shared_ptr<World> example = search.world().snapshot(progress);
        advanceToEvenGeneration(*example, progress);
        fate.census = censusOfGrowth(*example, found->period, separator, limits, progress);
        fate.example = example;
    }
    return fate;
}

Census censusAfter(const Pattern& pattern, const BigInt& generations, Separator& separator,
                   const Machine& machine, Progress& progress) {
    LifeWorld world(pattern, settingsFor(pattern), machine, progress);
    world.advance(generations, progress);
    progress.throwIfCancelled();
    advanceWhole(world, pattern.rule.phaseAt(world.step()), progress);
    Census shortPeriods = censusOf(objectsOf(world, separator, 4, 32, progress));
    if (!shortPeriods.contains(pathological)) {
        return shortPeriods;
    }
    // What does not repeat at once may have a longer period, or grow, or still be on its way.
    const Fate fate = fateOf({world.pattern(progress).cells, pattern.rule, pattern.grid}, separator, machine,
                             progress, {.generations = 4096});
    if (fate.outcome == Fate::Outcome::Unknown || fate.after > 0) {
        return shortPeriods;
    }
    return fate.outcome == Fate::Outcome::Settles
               ? fate.census
               : censusOfGrowth(world, fate.period, separator, {}, progress);
}

} // namespace cellarium::life
