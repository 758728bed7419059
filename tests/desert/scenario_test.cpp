// The scenarios that ship in data/scenarios.

#include "desert/deserts.hpp"
#include "io/document.hpp"

#include <ranges>
#include <set>

namespace cellarium::desert {
namespace {

TEST(DesertScenarios, EachOpensRunsAndHasItsOwnSettingsAndAThumbnail) {
    std::vector<Settings> seen;
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(CELLARIUM_SOURCE_DIR "/data/scenarios")) {
        if (entry.path().extension() != ".toml") {
            continue;
        }
        SCOPED_TRACE(entry.path());
        Progress progress;
        const Document scenario = io::openFile(entry.path(), {oneThread()}, progress);
        World& world = *scenario.world;
        if (&world.kind() != &kind()) {
            continue;
        }
        EXPECT_TRUE(scenario.warnings.empty());
        EXPECT_FALSE(scenario.notes.name.empty());
        EXPECT_FALSE(scenario.notes.comments.empty());
        EXPECT_TRUE(names.insert(scenario.notes.name).second);
        EXPECT_EQ(std::ranges::count(seen, world.settings()), 0);
        seen.push_back(world.settings());
        EXPECT_TRUE(exists(std::filesystem::path(entry.path()).replace_extension(".png")));

        const std::uint64_t start = world.checksum();
        run(world, 100);
        EXPECT_NE(world.checksum(), start);
        EXPECT_TRUE(ledgersClose(world));
    }
    EXPECT_GE(seen.size(), 6U);
}

std::unique_ptr<World> openScenario(const std::string& name, const Assignments& overrides = {}) {
    Progress progress;
    return io::openFile(CELLARIUM_SOURCE_DIR "/data/scenarios/" + name + ".toml",
                        {oneThread(), nullptr, overrides}, progress)
        .world;
}

TEST(DesertScenarios, AFlagThatThePresetIgnoresWarns) {
    Progress progress;
    const Document document =
        io::createDocument(kind(), sized(16, 16), {{"mutation", "0"}}, oneThread(), progress);
    EXPECT_EQ(document.warnings, Warnings{"The setting mutation has no effect while preset is living."});
}

TEST(DesertScenarios, InTheLongDroughtNoRainFallsAndLifeBloomsOnce) {
    const auto world = openScenario("long-drought", {{"width", "128"}, {"height", "128"}});
    run(*world, 3000);
    EXPECT_GT(statistic(*world, "life_cover"), 0.02);
    run(*world, 17'000);
    EXPECT_EQ(statistic(*world, "water_budget.in"), 0);
    EXPECT_EQ(statistic(*world, "means.life"), 0);
}

TEST(DesertScenarios, ReservoirHasDeepLakesAndADamHoldsBackMore) {
    const auto world = openScenario("reservoir", {{"width", "96"}, {"height", "96"}});
    run(*world, 12'000);
    EXPECT_GT(std::ranges::max(wholeField(*world, "water")), 8);
    const auto dammed = test::snapshotOf(*world);
    for (int touch = 0; touch < 10; ++touch) {
        dammed->brush({"raise-land", {0, 92}, {95, 92}, 5});
    }
    run(*world, 4000);
    run(*dammed, 4000);
    EXPECT_GT(statistic(*dammed, "means.water"), 1.05 * statistic(*world, "means.water"));
    EXPECT_TRUE(ledgersClose(*dammed));
}

TEST(DesertScenarios, EvolutionBringsMicrobesThenPlantsOnTheSandThenGrazers) {
    const auto world = openScenario("evolution", {{"width", "256"}, {"height", "256"}});
    const auto runUntil = [&](const char* kind) {
        while (statistic(*world, kind) < 0.2 && world->step() < 30'000) {
            run(*world, 200);
        }
        return world->step();
    };
    const auto sandCover = [&] {
        const PlainDesert cells = PlainDesert::of(*world);
        double covered = 0;
        for (std::size_t i = 0; i < cells.life.size(); ++i) {
            covered += cells.land.ground[i] == 0 && cells.life[i] > 0.02 ? 1 : 0;
        }
        return covered / static_cast<double>(std::ranges::count(cells.land.ground, 0));
    };
    const BigInt microbes = runUntil("kinds.microbes");
    EXPECT_LT(sandCover(), 0.02);
    const BigInt plants = runUntil("kinds.plants");
    const BigInt grazers = runUntil("kinds.grazers");
    EXPECT_TRUE(microbes < plants && plants < grazers && grazers < 30'000);
    EXPECT_GT(sandCover(), 0.1);
}

/// The mean of life[y + dy][x + dx] · other[y][x], each less its own mean, away from the top and bottom.
double likenessOf(const std::vector<float>& life, const std::vector<float>& other, int width, int dx,
                  int dy) {
    double products = 0;
    double sums[2]{};
    const int count = 128 * width;
    for (int i = 64 * width; i < 64 * width + count; ++i) {
        products += life[i + dy * width + dx] * other[i];
        sums[0] += life[i + dy * width + dx];
        sums[1] += other[i];
    }
    return products / count - sums[0] * sums[1] / count / count;
}

TEST(DesertScenarios, TigerBushHasBandsThatCreepUphillAndStandFurtherApartWithLessRain) {
    constexpr int width = 64; // A strip of the slope will do.
    int wetterSpacing = 0;
    for (const char* rain : {"0.0008", "0.0004"}) {
        SCOPED_TRACE(rain);
        const auto world = openScenario("tiger-bush", {{"width", std::to_string(width)}, {"rain", rain}});
        run(*world, 16'000);
        const std::vector<float> before = wholeField(*world, "life");
        run(*world, 1000);
        const std::vector<float> after = wholeField(*world, "life");
        const auto bestShift = [&](const std::vector<float>& life, int least, int most) {
            return std::ranges::max(std::views::iota(least, most), {},
                                    [&](int dy) { return likenessOf(life, before, width, 0, dy); });
        };
        const int spacing = bestShift(before, 20, 60);
        EXPECT_GT(spacing, std::exchange(wetterSpacing, spacing));
        EXPECT_LT(likenessOf(before, before, width, 0, spacing / 2), 0);
        EXPECT_GT(likenessOf(before, before, width, 10, 0), 2 * likenessOf(before, before, width, 0, 10));
        EXPECT_NEAR(bestShift(after, -15, 15), -6, 3);
    }
}

TEST(DesertScenarios, PastTheTippingPointTheSameRainGivesAnotherLand) {
    const auto world = openScenario("tipping-point", {{"width", "64"}, {"height", "64"}});
    run(*world, 20'000);
    const double rain = statistic(*world, "rain");
    EXPECT_GT(statistic(*world, "life_cover"), 0.5);
    run(*world, 40'300);
    EXPECT_NEAR(statistic(*world, "rain"), rain, 2e-6);
    EXPECT_LT(statistic(*world, "life_cover"), 0.02);
    run(*world, 30'000);
    EXPECT_GT(statistic(*world, "life_cover"), 0.9);
}

TEST(DesertScenarios, InTheArmsRaceGrazersThornsAndPlantsRiseInTurnAndAllStay) {
    const auto world = openScenario("arms-race", {{"width", "128"}, {"height", "128"}});
    EXPECT_EQ(statistic(*world, "kinds.plants"), 1);
    for (const auto& [kind, share] :
         {std::pair{"kinds.grazers", 0.3}, {"kinds.thorny", 0.6}, {"kinds.plants", 0.3}}) {
        while (statistic(*world, kind) < share) {
            run(*world, 100);
            ASSERT_LT(world->step(), 12'000) << kind;
        }
    }
    for (int sample = 0; sample < 5; ++sample) {
        run(*world, 2000);
        for (const char* kind : {"kinds.grazers", "kinds.thorny", "kinds.plants"}) {
            EXPECT_GT(statistic(*world, kind), 0.02) << kind;
        }
    }
}

} // namespace
} // namespace cellarium::desert
