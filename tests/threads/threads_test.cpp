// Runs that share tables and tiles between threads, small enough for ThreadSanitizer.
#include "life/life_world.hpp"
#include "support/driving.hpp"

#include <gtest/gtest.h>
#include <thread>

namespace cellarium::test {
namespace {

std::uint64_t checksumAfter(int generations, const Assignments& changes, const Machine& machine) {
    Settings settings(life::kind().settings);
    settings.assign(changes);
    Progress progress;
    life::LifeWorld world(settings, machine, progress);
    run(world, generations);
    return world.checksum();
}

void expectSameOnPlainThreads(int generations, const Assignments& changes, std::size_t budget = 1 << 30) {
    EXPECT_EQ(
        checksumAfter(generations, changes,
                      {.workers = Workers(4, Workers::Threads::Plain), .memory = MemoryAccount(budget)}),
        checksumAfter(generations, changes, {.workers = Workers(1)}));
}

TEST(PlainThreads, HashLifeSharesItsTablesWhileTheyGrowAndAreCollected) {
    const Assignments soup{{"topology", "open"}, {"engine", "hashlife"}, {"width", "500"}, {"height", "500"}};
    expectSameOnPlainThreads(200, soup);
    expectSameOnPlainThreads(200, soup, 3 << 20);
}

TEST(PlainThreads, TheTileSchedulerStepsAndWakesInParallel) {
    expectSameOnPlainThreads(70, {{"width", "1500"}, {"height", "1500"}});
    expectSameOnPlainThreads(
        3, {{"width", "1100"}, {"height", "1100"}, {"colors", "hybrid"}, {"fill-colors", "quadrants"}});
    // Enough tiles for waking to be parallel too.
    expectSameOnPlainThreads(
        9, {{"width", "140000"}, {"height", "20"}, {"topology", "open"}, {"engine", "tiles"}});
}

TEST(PlainThreads, AnotherThreadMayAskForHashLifesCacheAtAnyTime) {
    const Assignments soup{{"topology", "open"}, {"engine", "hashlife"}};
    const Machine machine{.workers = Workers(1), .memory = MemoryAccount(8 << 20)};
    Settings settings(life::kind().settings);
    settings.assign(soup);
    Progress progress;
    life::LifeWorld world(settings, machine, progress);
    const std::jthread needy([&](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            (void)machine.memory.makeRoom(8 << 20);
        }
    });
    for (int generation = 0; generation < 100; ++generation) {
        run(world, 1);
    }
    EXPECT_EQ(world.checksum(), checksumAfter(100, soup, {}));
}

} // namespace
} // namespace cellarium::test
