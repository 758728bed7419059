// The kinds of weather, open edges and deep lakes.

#include "desert/deserts.hpp"
#include "desert/step/weather.hpp"

namespace cellarium::desert {
namespace {

/// Calls visit(weather) for skies that have little to do with each other, through all seasons.
void sampleSkies(const char* weather, FunctionRef<void(const Weather&)> visit) {
    for (int sample = 0; sample < 600; ++sample) {
        const Parameters parameters(
            sized(256, 256, {{"weather", weather}, {"storm-size", "32"}, {"seed", std::to_string(sample)}}));
        visit(Weather(parameters, sample * 7919LL, simd::bestIsa()));
    }
}

TEST(DesertWeather, RoundStormsBringAboutAsMuchRain) {
    const auto rainOf = [](const char* name) {
        double sum = 0;
        sampleSkies(name, [&](const Weather& weather) {
            for (int i = 0; i < 256; ++i) {
                sum += weather.stormAt(i % 16 * 16, i / 16 * 16);
            }
        });
        return sum;
    };
    EXPECT_NEAR(rainOf("round") / rainOf("storms"), 1, 0.1);
}

TEST(DesertWeather, RoundStormsHaveNoPreferredDirection) {
    // How much more a storm changes over 17 cells along a diagonal than along a row or a column.
    const auto skewOf = [](const char* name) {
        double straight = 0;
        double slanted = 0;
        sampleSkies(name, [&](const Weather& weather) {
            for (int i = 0; i < 256; ++i) {
                const int x = i % 16 * 14;
                const int y = i / 16 * 14 + 12;
                const auto change = [&](int dx, int dy) {
                    return std::abs(weather.stormAt(x + dx, y + dy) - weather.stormAt(x, y));
                };
                straight += change(17, 0) + change(0, 17);
                slanted += change(12, 12) + change(12, -12);
            }
        });
        return slanted / straight - 1;
    };
    EXPECT_LT(std::abs(skewOf("round")), 0.02);
    EXPECT_GT(std::abs(skewOf("storms")), 0.03);
}

TEST(DesertWeather, SteadyRainFallsEverywhereAtEveryStep) {
    const auto world = makeDesert(sized(32, 20, {{"weather", "steady"}, {"rain", "0.0009765625"}}));
    run(*world, 1024);
    EXPECT_EQ(statistic(*world, "water_budget.in"), 32 * 20);
}

TEST(DesertWeather, TheCalendarFollowsTheSun) {
    const Climate climate = Parameters(settingsWith({})).climate;
    EXPECT_EQ(calendarText(climate, 300), "1, 12:00, wet season");
    EXPECT_EQ(Weather(Parameters(settingsWith({})), 300, simd::bestIsa()).sky().sun, 1);
    EXPECT_EQ(calendarText(climate, 3 * 2400 + 1550), "5, 00:00, dry season");
}

Settings sealedGround(const Assignments& more) {
    return settingsWith(more, sized(32, 32,
                                    {{"preset", "classic"},
                                     {"advection", "1"},
                                     {"evaporation", "0"},
                                     {"seepage", "0"},
                                     {"bedrock", "0"},
                                     {"rain", "0"}}));
}

TEST(DesertEdges, OpenOnesLetWaterAndItsLoadLeave) {
    for (const std::string boundary : {"closed", "open"}) {
        const auto world =
            makeDesert(sealedGround({{"land", "slope"}, {"relief", "8"}, {"boundary", boundary}}));
        const double dry = statistic(*world, "water_budget.stored");
        for (int touch = 0; touch < 10; ++touch) {
            world->brush({"add-water", {16, 8}, {16, 8}, 20});
        }
        const double poured = statistic(*world, "water_budget.stored") - dry;
        run(*world, 3000);
        EXPECT_EQ(statistic(*world, "water_budget.out") > 0.3 * poured, boundary == "open");
        EXPECT_EQ(statistic(*world, "matter_budget.out") > 0, boundary == "open");
        EXPECT_TRUE(ledgersClose(*world));
    }
}

TEST(DesertLakes, ADeepBasinFillsToItsLowestRimLiesLevelAndSpills) {
    const Settings settings =
        sealedGround({{"lakes", "deep"}, {"boundary", "open"}, {"weather", "steady"}, {"rain", "0.004"}});
    Land land(32, 32, {});
    for (int i = 0; i < 32 * 32; ++i) {
        const int ring = std::max(std::abs(i % 32 - 16), std::abs(i / 32 - 16));
        const bool notch = i / 32 > 16 && std::abs(i % 32 - 16) < 4;
        land.row(i / 32, Property::Elevation)[i % 32] = ring != 9 ? 0.0F : notch ? 30.0F : 60.0F;
    }
    DesertWorld world({settings}, State(std::move(land), Parameters(settings), oneThread(), Progress()),
                      oneThread());
    run(world, 9000);
    change(world, {{"rain", "0"}});
    run(world, 6000);
    for (const Position& cell : {Position{16, 16}, {9, 9}, {23, 10}, {16, 23}}) {
        EXPECT_NEAR(numberIn(world.probe(cell), "water"), 30.05, 0.05);
    }
    EXPECT_TRUE(ledgersClose(world));

    EXPECT_EQ(world.review(settingsWith({{"lakes", "shallow"}}, world.settings())).size(), 1U);
    change(world, {{"lakes", "shallow"}});
    EXPECT_LE(numberIn(world.probe({16, 16}), "water"), 6);
    EXPECT_TRUE(ledgersClose(world));
}

} // namespace
} // namespace cellarium::desert
