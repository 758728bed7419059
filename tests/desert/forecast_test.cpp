#include "desert/deserts.hpp"

#include "support/machines.hpp"

namespace cellarium::desert {
namespace {

/// Wider than a tile, with lakes and with life.
std::unique_ptr<DesertWorld> floodedDesert(const Machine& machine = oneThread()) {
    auto world = makeDesert(sized(600, 40, {{"preset", "evolving"}, {"sowing", "0.3"}}), machine);
    world->writeArea(fieldNamed(*world, "water"), {280, 10, 50, 4}, 0, std::vector<float>(200, 40));
    return world;
}

TEST(DesertForecast, IsWhatSingleStepsReport) {
    for (const Machine& machine : test::everyMachine()) {
        const auto world = floodedDesert(machine);
        for (const char* key : {"life_cover", "means.water", "means.minerals", "means.dissolved",
                                "means.organics", "means.heat", "means.life"}) {
            SCOPED_TRACE(test::describe(machine) + key);
            const auto singly = test::snapshotOf(*world);
            const std::vector<double> values = world->forecast(key, 5, test::unwatched());
            const std::int64_t beforeLandMoves =
                stepsPerLandMove - *world->step().toInt64() % stepsPerLandMove;
            ASSERT_EQ(values.size(), std::min<std::int64_t>(5, beforeLandMoves));
            EXPECT_EQ(world->checksum(), singly->checksum());
            for (const double value : values) {
                run(*singly, 1);
                EXPECT_EQ(value, statistic(*singly, key));
                EXPECT_EQ(value, singly->statistic(key));
            }
            run(*world, std::ssize(values));
            EXPECT_EQ(world->checksum(), singly->checksum());
            EXPECT_TRUE(ledgersClose(*world));
        }
    }
}

TEST(DesertForecast, LeavesNoTraceWhateverFollowsIt) {
    const std::vector<std::function<void(World&)>> sequels{
        [](World& world) { run(world, 3); },
        [](World& world) { world.brush({"add-water", {5, 5}, {9, 9}, 5}); },
        [](World& world) { change(world, {{"rain", "0.004"}}); }, [](World& world) { test::clear(world); },
        [](World& world) { world.dropCaches(); }};
    const auto world = floodedDesert();
    const auto twin = test::snapshotOf(*world);
    for (const auto& sequel : sequels) {
        EXPECT_FALSE(world->forecast("life_cover", 100, test::unwatched()).empty());
        for (World* each : {static_cast<World*>(world.get()), twin.get()}) {
            sequel(*each);
            run(*each, 11);
        }
        ASSERT_EQ(world->checksum(), twin->checksum());
    }
}

} // namespace
} // namespace cellarium::desert
