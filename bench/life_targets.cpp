// The speed and memory targets of Life on tiles.

#include "base/text.hpp"
#include "benchmark/limits.hpp"
#include "benchmark/timing.hpp"
#include "jump.hpp"
#include "life_soup.hpp"
#include "life_worlds.hpp"
#include "process_memory.hpp"
#include "target.hpp"

#include <fmt/format.h>

namespace cellarium::bench {
namespace {

/// One row for each instruction set, against its own limit.
void addLimitRows(const std::string& work, double share, const std::function<double(simd::Isa)>& rate) {
    const auto isas = simd::usableIsas();
    std::for_each(isas.rbegin(), isas.rend(), [&](simd::Isa isa) {
        addTarget(fmt::format("life/{}, {}", work, nameOf(isa)), atLeast(share, "%"),
                  [=] { return rateRatio(rate(isa), logicLimit(isa)); });
    });
}

void addLimitRows(const std::string& work, double share, const Soup& soup) {
    addLimitRows(work, share, [soup](simd::Isa isa) { return soup.rate(isa); });
}

void addDenseRows() {
    for (const char* topology : {"Wrap", "Closed"}) {
        for (const int side : {512, 4096}) {
            addLimitRows(fmt::format("{} {}²", topology, side), 0.45,
                         {side, side, 1000, {{"topology", topology}}});
        }
    }
    for (const int side : {16384, 65536}) {
        addLimitRows(fmt::format("Wrap {}²", side), side <= 16384 ? 0.45 : 0.35, {side, side, 192});
    }
    addLimitRows("One generation a call with population, 4096²", 0.1, [](simd::Isa isa) {
        const Soup soup{4096, 4096, 300};
        return soup.updates() / bestOf(3, [&] {
                   life::LifeWorld world = soup.make(isa);
                   Progress progress;
                   return secondsFor([&] {
                       for (int i = 0; i < soup.generations; ++i) {
                           world.advance(1, progress);
                           static_cast<void>(world.statistics());
                       }
                   });
               });
    });
    addLimitRows("Default 100²", 0.03, {100, 100, 200});
    addLimitRows("Day & Night 4096²", 0.2, {4096, 4096, 300, {{"rule", "Day & Night"}}});
    addLimitRows("Rainbow 2048²", 0.025, {2048, 2048, 1000, {{"colors", "rainbow"}}});
    addLimitRows("RGB among random colours 2048²", 0.025,
                 {2048, 2048, 1000, {{"colors", "rgb"}, {"fill-colors", "random"}}});
    addLimitRows("Hybrid RGB 2048²", 0.005,
                 {2048, 2048, 1000, {{"colors", "hybrid"}, {"fill-colors", "random"}}});
}

void addSizeRows() {
    const auto addAgainst = [](const char* work, const Soup& soup, const Soup& baseline) {
        addTarget(std::string("life/") + work, atLeast(0.8, "%"),
                  [=] { return rateRatio(soup.rate(), baseline.rate()); });
    };
    addAgainst("1000² against 1024²", {1000, 1000, 1000}, {1024, 1024, 1000});
    addAgainst("4099×3001 against 4096×3072", {4099, 3001, 1000}, {4096, 3072, 1000});
    addAgainst("Closed 1000² against 1024²", {1000, 1000, 1000, {{"topology", "closed"}}},
               {1024, 1024, 1000, {{"topology", "closed"}}});
    addAgainst("Ten times the cells, 12952² against 4096²", {12952, 12952, 192}, {4096, 4096, 192});
    const std::pair<const char*, Assignments> twistedGrids[] = {{"Klein bottle", {{"topology", "klein"}}},
                                                                {"Cross-surface", {{"topology", "cross"}}},
                                                                {"Sphere", {{"topology", "sphere"}}},
                                                                {"Shifted torus", {{"shift-x", "37"}}}};
    for (const auto& [name, settings] : twistedGrids) {
        addTarget(fmt::format("life/{} 1024², against the torus", name), atLeast(0.5, "%"),
                  [soup = Soup{1024, 1024, 1000, settings}] {
                      return rateRatio(soup.rate(), Soup{1024, 1024, 1000}.rate());
                  });
    }
    for (const int side : {16384, 51810}) {
        addTarget(fmt::format("life/Memory a cell, {}²", side), atMost(3, " bits"), [side] {
            const double before = residentBytes();
            life::LifeWorld world = Soup{side, side}.make();
            secondsToAdvance(world, 8);
            const double bytes = residentBytes() - before;
            return Measurement{bytes * 8 / side / side, byteSize(bytes)};
        });
    }
}

void addThreadRows() {
    const auto addScaling = [](const char* work, double goal, const Soup& soup) {
        addTarget(fmt::format("life/Two threads against one, {}", work), atLeast(goal, "×"), [=] {
            if (Workers::hardwareCount() < 2) {
                throw Skipped{"one core"};
            }
            return rateRatio(soup.rate(simd::bestIsa(), 2), soup.rate());
        });
    };
    addScaling("default 100² (no slower, within noise)", 0.95, {100, 100, 200});
    addScaling("Wrap 4096²", 1.8, {4096, 4096, 1000});
    addScaling("Wrap 16384²", 1.8, {16384, 16384, 192});
    addScaling("Open 4096²", 1.8, {4096, 4096, 1000, {{"topology", "open"}}});
}

void addOpenRows() {
    const auto add = [](const auto& world, const char* generations, double goal) {
        addJumpRows("life", {std::make_shared<Jump>(world, generations, Jump::Peer::QuickLife)},
                    "against the best peer", atLeast(goal, "×"), &Jump::againstBestPeer);
    };
    add(4096, "1,000", 15);
    add(1024, "10,000", 15);
    add("Life/Methuselahs/acorn.lif", "5,206", 12);
    add("Life/Methuselahs/lidka-predecessor.rle", "30,000", 12);
    add("Life/Methuselahs/rabbits.lif", "17,331", 12);
    add("Life/Methuselahs/iwona.rle", "28,786", 12);
}

/// Empty space must cost nothing in a bounded world either. The calls are short so that both worlds step the
/// glider: in a longer one, an Open world moves it by formula.
void addGliderRow() {
    addTarget(
        "life/Time of a glider on a 65536² torus, 124 generations a call, against Open tiles",
        atMost(1.25, "×"), [] {
            const auto seconds = [](const char* topology) {
                life::LifeWorld world =
                    Soup{65536, 65536, 0, {{"topology", topology}, {"density", "0"}, {"engine", "tiles"}}}
                        .make();
                for (const Position& cell : {Position{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}) {
                    world.brush({"draw", cell, cell});
                }
                return bestOf(3, [&] {
                    double total = 0;
                    for (int call = 0; call < 2400; ++call) {
                        total += secondsToAdvance(world, 124);
                    }
                    return total;
                });
            };
            const double torus = seconds("wrap");
            const double open = seconds("open");
            return Measurement{torus / open, inMilliseconds(torus, open)};
        });
}

void addPaintRow() {
    addTarget(
        "life/Painting 1920×1080 of 16384² at the slowest zoom, of a 60 Hz frame", atMost(0.5, "%"), [] {
            life::LifeWorld world = Soup{16384, 16384}.make();
            secondsToAdvance(world, 30);
            Image image;
            std::pair slowest(0.0, 0);
            for (int level = 0; level <= 15; ++level) {
                const double seconds = bestOf(5, [&] {
                    return secondsFor([&] { world.paint({-960, -540, level, 1920, 1080}, {}, image); });
                });
                slowest = std::max(slowest, {seconds, level});
            }
            return Measurement{slowest.first * 60,
                               fmt::format("{:.3g} ms at 1:{}", slowest.first * 1e3, 1 << slowest.second)};
        });
}

const Registration lifeTargets([] {
    addDenseRows();
    addSizeRows();
    addThreadRows();
    addOpenRows();
    addGliderRow();
    addPaintRow();
});

} // namespace
} // namespace cellarium::bench
