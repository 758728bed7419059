// The analysis of large Life patterns, each beside the plain work that it cannot do without.
#include "benchmark/timing.hpp"
#include "life/objects/clusters.hpp"
#include "life/objects/fate.hpp"
#include "life/objects/motion.hpp"
#include "life_soup.hpp"
#include "support/unbounded.hpp"

#include <cmath>
#include <fmt/format.h>

namespace cellarium::bench {
namespace {

life::LifeWorld openSoup(std::int64_t side, int seed) {
    return lifeSoup(side, side, {{"topology", "open"}, {"seed", std::to_string(seed)}},
                    {.workers = Workers(1)});
}

/// As `--until steady` runs it.
void runUntilSteady(life::LifeWorld& world) {
    Progress progress;
    const Watch watch = world.kind().watchForSteadiness();
    for (BigInt steps; (steps = watch(world, progress)) > 0;) {
        world.advance(steps, progress);
    }
}

Measurement steadyAgainstStepping(std::int64_t side, int seeds) {
    double searching = 0;
    double stepping = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
        BigInt steady;
        searching += bestOf(2, [&] {
            life::LifeWorld world = openSoup(side, seed);
            const double seconds = secondsFor([&] { runUntilSteady(world); });
            steady = world.step();
            return seconds;
        });
        stepping += bestOf(2, [&] {
            life::LifeWorld world = openSoup(side, seed);
            return secondsToAdvance(world, steady);
        });
    }
    return {searching / stepping, inMilliseconds(searching, stepping)};
}

/// The baseline puts the cells into an engine, counts them for the 32 generations that show the periods of
/// common objects, and cuts them into clusters once. It neither names an object nor proves anything.
Measurement censusAgainstClusters(std::int64_t side) {
    life::LifeWorld world = openSoup(side, 1);
    runUntilSteady(world);
    const Machine machine{.workers = Workers(1)};
    Progress progress;
    const life::Pattern view = life::patternToStudy(world.engine(), std::nullopt, progress);
    const life::Pattern ash{view.cells.detached(test::unbounded())};
    const auto takeCensus = [&] {
        life::Separator separator(ash.rule);
        life::fateOf(ash, separator, machine, progress);
    };
    const auto runAndCluster = [&] {
        life::PatternRun run(ash.cells, 0, life::Separator(ash.rule).contextFor({}, machine), progress);
        while (run.generation() < 32 && run.population() > 0) {
            run.advance(1, progress);
        }
        const life::Figure cells = run.figure(progress);
        life::forEachCluster(cells, cells.cells, 2, {}, progress, [](life::Cluster&) {});
    };
    double census = HUGE_VAL;
    double plain = HUGE_VAL;
    for (int round = 0; round < 7; ++round) { // In turns, so that both meet the same load on the machine.
        census = std::min(census, secondsFor(takeCensus));
        plain = std::min(plain, secondsFor(runAndCluster));
    }
    return {census / plain, inMilliseconds(census, plain)};
}

/// A glider in its 16 forms, against listing the cells as `Pattern.cells()` has to.
Measurement findAgainstListing(std::int64_t side, int generations) {
    life::LifeWorld world = openSoup(side, 1);
    secondsToAdvance(world, generations);
    const Progress progress;
    const life::Shape cells = world.engine().copy(std::nullopt, progress);
    const life::Pattern glider{
        life::shapeOf(life::CellList{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}, MemoryAccount())};
    std::size_t copies = 0;
    std::size_t population = 0;
    const double finding = bestOf(3, [&] {
        return secondsFor([&] {
            copies =
                life::ObjectForms(glider, true, {}, progress).placesAmong({cells}, test::unbounded()).size();
        });
    });
    const double listing =
        bestOf(3, [&] { return secondsFor([&] { population = life::listOf(cells, progress).size(); }); });
    return {finding / listing,
            fmt::format("{}; {} among {} cells", inMilliseconds(finding, listing), copies, population)};
}

const Registration analysisTargets([] {
    addTarget("objects/Time until steady of six Open 1024² soups, against stepping that far", atMost(3, "×"),
              [] { return steadyAgainstStepping(1024, 6); });
    addTarget("objects/Time until steady of an Open 3240² soup, against stepping that far", atMost(3, "×"),
              [] { return steadyAgainstStepping(3240, 1); });
    for (const int side : {1024, 3240}) {
        addTarget(
            fmt::format("objects/Time of the census of a {}² soup's ash, against running and clustering it",
                        side),
            atMost(3, "×"), [side] { return censusAgainstClusters(side); });
    }
    addTarget("objects/Time to find gliders in a million cells of ash, against listing them", atMost(3, "×"),
              [] { return findAgainstListing(4800, 1000); });
    addTarget("objects/Time to find gliders in a million cells of soup, against listing them", atMost(3, "×"),
              [] { return findAgainstListing(2000, 2); });
});

} // namespace
} // namespace cellarium::bench
