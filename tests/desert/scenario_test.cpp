// The scenarios that ship in data/scenarios.

#include "desert/deserts.hpp"
#include "io/document.hpp"

#include <limits>
#include <numeric>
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
    const Document document = io::createDocument(sized(16, 16), {{"mutation", "0"}}, oneThread(), progress);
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

TEST(DesertScenarios, TheMonsoonsLakesRiseAndFallWithTheSeasons) {
    const auto world = openScenario("monsoon", {{"width", "64"}, {"height", "64"}, {"storm-size", "32"}});
    for (int year = 0; year < 2; ++year) { // Of 17,520 steps.
        run(*world, 3000);
        EXPECT_GT(statistic(*world, "means.water"), 0.5);
        run(*world, 9000);
        EXPECT_LT(statistic(*world, "means.water"), 0.2);
        EXPECT_GT(statistic(*world, "life_cover"), 0.05);
        run(*world, 5520);
    }
}

TEST(DesertScenarios, SaltPansLieLowAndNothingLivesThere) {
    const auto world = openScenario("salt-pans", {{"width", "96"}, {"height", "96"}});
    run(*world, 3000);
    const PlainDesert cells = PlainDesert::of(*world);
    const float middle =
        std::midpoint(std::ranges::min(cells.land.elevation), std::ranges::max(cells.land.elevation));
    int crusts[2]{}; // Below the middle height, and above.
    for (std::size_t i = 0; i < cells.minerals.size(); ++i) {
        crusts[cells.land.elevation[i] > middle ? 1 : 0] += cells.minerals[i] > 2.5 ? 1 : 0;
    }
    EXPECT_GT(crusts[0], 100 + 20 * crusts[1]);
    EXPECT_EQ(statistic(*world, "means.life"), 0);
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
    int wetterBands = std::numeric_limits<int>::max();
    for (const char* rain : {"0.0007", "0.0004"}) {
        SCOPED_TRACE(rain);
        const auto world = openScenario("tiger-bush", {{"width", std::to_string(width)}, {"rain", rain}});
        run(*world, 16'000);
        const std::vector<float> before = wholeField(*world, "life");
        run(*world, 1000);
        const std::vector<float> after = wholeField(*world, "life");
        int bands = 0; // The upper edges of bands, in all columns together.
        for (std::size_t i = width; i < before.size(); ++i) {
            bands += before[i - width] <= 0.05F && before[i] > 0.05F ? 1 : 0;
        }
        EXPECT_GT(bands, 2.5 * width);
        EXPECT_LT(bands, 0.8 * std::exchange(wetterBands, bands));
        EXPECT_GT(likenessOf(before, before, width, 10, 0), 2 * likenessOf(before, before, width, 0, 10));
        const int shift = std::ranges::max(std::views::iota(-15, 15), {},
                                           [&](int dy) { return likenessOf(after, before, width, 0, dy); });
        EXPECT_NEAR(shift, -8, 3);
    }
}

TEST(DesertScenarios, PastTheTippingPointShrubsDieAtOnceAndReturnOnlyAtTwiceTheRain) {
    const auto world = openScenario("tipping-point", {{"width", "64"}, {"height", "64"}});
    const auto rainWhen = [&](const auto& holds) {
        while (!holds(statistic(*world, "life_cover")) && world->step() < 85'000) {
            run(*world, 200);
        }
        return statistic(*world, "rain");
    };
    run(*world, 3000);
    const double thinning = rainWhen([](double cover) { return cover < 0.9; });
    const double death = rainWhen([](double cover) { return cover < 0.02; });
    EXPECT_NEAR(thinning / death, 1, 0.05);
    const double comeback = rainWhen([](double cover) { return cover > 0.02; });
    EXPECT_NEAR(comeback / death, 2, 0.25);

    // The bare plain is now at its wettest, and still looks like sand.
    Image image;
    world->paint({.width = 64, .height = 64}, {}, image);
    EXPECT_GT(
        std::ranges::count_if(image.pixels(),
                              [](std::uint32_t pixel) { return (pixel >> 16 & 255) > (pixel & 255) + 30; }),
        0.9 * 64 * 64);
    rainWhen([](double cover) { return cover > 0.9; });
    EXPECT_LT(world->step(), 85'000);
}

/// The patches less the holes in them, on a square that wraps: Euler's number, by vertices, edges and faces.
int eulerNumberOf(const std::vector<float>& values, int side, float threshold) {
    const auto in = [&](int x, int y) { return values[y % side * side + x % side] > threshold ? 1 : 0; };
    int number = 0;
    for (int cell = 0; cell < side * side; ++cell) {
        const auto [y, x] = std::div(cell, side);
        number +=
            in(x, y) * (1 - in(x + 1, y) - in(x, y + 1) + in(x + 1, y) * in(x, y + 1) * in(x + 1, y + 1));
    }
    return number;
}

/// The sequence of von Hardenberg and others (2001).
TEST(DesertScenarios, FallingRainGivesGapsThenALabyrinthThenSpots) {
    const auto world = openScenario("gaps-to-spots", {{"width", "96"}, {"height", "96"}});
    const auto patchesLessGapsAt = [&](int step) {
        run(*world, step - *world->step().toInt64());
        const std::vector<float> life = wholeField(*world, "life");
        return eulerNumberOf(life, 96, std::ranges::max(life) / 2);
    };
    EXPECT_LT(patchesLessGapsAt(15'000), -25);
    EXPECT_NEAR(patchesLessGapsAt(30'000), 0, 10);
    EXPECT_GT(patchesLessGapsAt(45'000), 25);
}

TEST(DesertScenarios, DunesRiseFromLevelSandAndMarchDownwind) {
    constexpr int width = 96;
    const auto world = openScenario("dunes", {{"width", std::to_string(width)}});
    run(*world, 10'000);
    const std::vector<float> before = wholeField(*world, "elevation");
    EXPECT_GT(std::ranges::max(before), 5);
    EXPECT_NEAR(std::ranges::min(before), -1, 0.01); // The floor between them is swept bare.
    run(*world, 640);
    const std::vector<float> after = wholeField(*world, "elevation");
    const int shift = std::ranges::max(std::views::iota(-15, 15), {},
                                       [&](int dx) { return likenessOf(after, before, width, dx, 0); });
    EXPECT_GT(shift, 1);
    EXPECT_TRUE(ledgersClose(*world));
}

TEST(DesertScenarios, CanyonsCutBackIntoThePlateauAndFansGrowBelowThem) {
    constexpr int side = 128;
    const auto world = openScenario("canyon", {{"width", "128"}, {"height", "128"}, {"relief", "80"}});
    run(*world, 27'000);
    const std::vector<float> deposit = wholeField(*world, "deposit");
    const auto [floor, rim] = std::ranges::minmax(std::span(deposit).subspan(70 * side, side));
    EXPECT_LT(floor, -15);
    EXPECT_GT(rim, -2); // The plateau still stands between them.
    EXPECT_GT(std::ranges::max(std::span(deposit).subspan(100 * side, side)), 5);
    EXPECT_GT(statistic(*world, "land_budget.out"), 1000);
    EXPECT_TRUE(ledgersClose(*world));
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
