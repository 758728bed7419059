// The speed and memory targets of Life's other rules.
#include "base/hash.hpp"
#include "benchmark/timing.hpp"
#include "life_soup.hpp"
#include "peers.hpp"
#include "process_memory.hpp"
#include "reference/golly.hpp"

#include <fmt/format.h>

namespace cellarium::bench {
namespace {

void addShareRows() {
    struct Row {
        const char* name;
        const char* rule;
        double share;
    };
    for (const Row row :
         {Row{"Isotropic", "B2n34ek/S234it", 0.06},
          {"MAP", "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgAcq3IxA7k/9AQ",
           0.06},
          {"B0", "B017/S1", 0.3},
          {"Hexagonal", "B24/S35H", 0.3},
          {"Von Neumann", "B13/S012V", 0.3},
          {"Brian's Brain", "/2/3", 0.15},
          {"Star Wars", "345/2/4", 0.15},
          {"LifeHistory", "LifeHistory", 0.2},
          {"Bosco", "Bosco", 0.05},
          {"Range 10", "R10,C0,M1,S100..200,B100..210,NM", 0.03},
          {"Range 100", "R100,C0,M1,S10000..20200,B10000..20300,NM", 0.015}}) {
        const Soup soup{2048, 2048, 200, {{"rule", row.rule}}};
        addTarget(fmt::format("rules/{} 2048², of B3/S23", row.name), atLeast(row.share, "%"),
                  [soup] { return rateRatio(soup.rate(), Soup{2048, 2048, 200}.rate()); });
    }
    for (const char* rule : {"B2n34ek/S234it", "Star Wars", "LifeHistory", "Bosco"}) {
        const Soup soup{4096, 4096, 200, {{"rule", rule}}};
        addTarget(fmt::format("rules/Two threads against one, {} 4096²", rule), atLeast(1.8, "×"), [soup] {
            if (Workers::hardwareCount() < 2) {
                throw Skipped{"one core"};
            }
            return rateRatio(soup.rate(simd::bestIsa(), 2), soup.rate());
        });
    }
    // Two generations, and an eighth more for padding and bookkeeping.
    for (const auto& [rule, digits] : {std::pair("/2/3", 2), {"LifeHistory", 3}, {"1/2/256", 8}}) {
        const Soup soup{8192, 8192, 8, {{"rule", rule}}};
        addTarget(fmt::format("rules/Memory a cell, {}", rule), atMost(2.25 * digits, " bits"), [soup] {
            const double before = residentBytes();
            life::LifeWorld world = soup.make();
            secondsToAdvance(world, soup.generations);
            return Measurement{(residentBytes() - before) * 8 /
                               static_cast<double>(soup.width * soup.height)};
        });
    }
}

/// A soup of LifeSuper in which each live cell has one of its 13 live states.
double rateOfLabelledSoup(const Soup& soup) {
    const life::LifeWorld plain = soup.make();
    Progress progress;
    life::Pattern pattern = plain.engine().pattern(std::nullopt, progress);
    life::BlockMap labelled({});
    std::uint64_t count = 0;
    pattern.cells.forEachBlock(life::BlockOrder::Any, progress, [&](Point corner, const life::Block& block) {
        block.forEachCell([&](int x, int y) {
            labelled.addRun(corner + Point{x, y}, 1, 1 + 2 * static_cast<int>(scramble(++count) % 13));
        });
    });
    pattern.cells = life::Shape(std::move(labelled));
    return soup.updates() / bestOf(3, [&] {
               life::LifeWorld world(pattern, plain.settings(), {.workers = Workers(1)}, progress);
               return secondsToAdvance(world, soup.generations);
           });
}

void addHistoryShareRows() {
    const auto soupOf = [](const char* rule) { return Soup{2048, 2048, 200, {{"rule", rule}}}; };
    addTarget("rules/LifeSuper 2048², of LifeHistory", atLeast(0.25, "%"),
              [=] { return rateRatio(soupOf("LifeSuper").rate(), soupOf("LifeHistory").rate()); });
    addTarget("rules/LifeSuper 2048² with every label, of LifeHistory", atLeast(0.25, "%"), [=] {
        return rateRatio(rateOfLabelledSoup(soupOf("LifeSuper")), soupOf("LifeHistory").rate());
    });
    addTarget("rules/Immigration 2048², of LifeHistory", atLeast(0.1, "%"),
              [=] { return rateRatio(soupOf("Immigration").rate(), soupOf("LifeHistory").rate()); });
}

/// Both programs count their cells after every `stride` generations.
Measurement againstAlgorithm(const char* algorithm, const char* name, int generations, int stride) {
    const std::filesystem::path file = reference::gollyPatterns() / name;
    if (!exists(file)) {
        throw Skipped{"Golly's patterns are not installed"};
    }
    const PeerRun golly = fastestGolly(file, generations, algorithm,
                                       fmt::format("-s /usr/share/golly/Rules/ -M 4000 -i {}", stride));
    const double seconds = bestOf(3, [&] {
        life::LifeWorld world = lifeFile(file, {}, {.workers = Workers(1)});
        Progress progress;
        BigInt population;
        const double taken = secondsFor([&] {
            for (int done = 0; done < generations; done += stride) {
                world.advance(stride, progress);
                population = world.engine().population(std::nullopt);
            }
        });
        if (population != golly.population) {
            throw Error("the population differs from bgolly's");
        }
        return taken;
    });
    return {golly.seconds / seconds, inMilliseconds(seconds, golly.seconds) + ", " + golly.peer};
}

void addRuleFileRows() {
    const auto add = [](const char* work, const char* file, int generations, int stride) {
        addTarget(fmt::format("rules/{}, against RuleLoader", work), atLeast(stride == 1 ? 10 : 3, "×"),
                  [=] { return againstAlgorithm("RuleLoader", file, generations, stride); });
    };
    add("WireWorld's primes to 2,000, one generation a call", "WireWorld/primes.mc", 2000, 1);
    add("Langton's loops to 5,000, one generation a call", "Loops/Langtons-Loops.rle", 5000, 1);
    add("WireWorld's primes to 2^24", "WireWorld/primes.mc", 1 << 24, 1 << 24);
    add("Langton's loops to 2^24", "Loops/Langtons-Loops.rle", 1 << 24, 1 << 24);
    // One of each kind in Golly's collection, to a generation that takes it about a tenth of a second.
    for (const auto& [file, power] : {std::pair("Loops/SDSR-Loop.rle", 12),
                                      {"Loops/Tempesti-Loop.rle", 12},
                                      {"Margolus/DLA.rle", 8},
                                      {"Margolus/TMGas.rle", 14},
                                      {"Other-Rules/life-on-the-slope.rle", 10},
                                      {"Patersons-Worms/worm-1042015.rle", 18},
                                      {"Self-Rep/Banks/Banks-II-demo.rle", 22},
                                      {"Self-Rep/Devore/Devore-rep.rle", 16},
                                      {"Turmites/ComputerArt.rle", 18}}) {
        add(fmt::format("{} to 2^{}", std::filesystem::path(file).stem().string(), power).c_str(), file,
            1 << power, 1 << power);
    }
}

void addLongRangeRows() {
    for (const auto& [name, power] :
         {std::pair("Jitterbug", 18), {"SlowShip", 16}, {"BugGun", 14}, {"R100-NN-bug", 6}}) {
        addTarget(fmt::format("rules/{} to 2^{}, against Golly's Larger than Life", name, power),
                  atLeast(2, "×"),
                  [file = fmt::format("Larger-than-Life/{}.rle", name), generations = 1 << power] {
                      return againstAlgorithm("Larger than Life", file.c_str(), generations, generations);
                  });
    }
}

const Registration ruleTargets([] {
    addShareRows();
    addHistoryShareRows();
    addRuleFileRows();
    addLongRangeRows();
});

} // namespace
} // namespace cellarium::bench
