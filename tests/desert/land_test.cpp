// What water, gravity and wind do to the land, against theory and nature. The reference test has the bits.

#include "desert/deserts.hpp"
#include "desert/table.hpp"
#include "support/long_tests.hpp"

#include <numbers>
#include <numeric>

namespace cellarium::desert {
namespace {

/// A lifeless desert on flat land, whose elevation is then given.
std::unique_ptr<DesertWorld> sculpted(int width, int height, const Assignments& assignments,
                                      FunctionRef<double(int, int)> elevationAt) {
    auto world =
        makeDesert(settingsWith(assignments, sized(width, height, {{"land", "flat"}, {"origin", "0"}})));
    for (int cell = 0; cell < width * height; ++cell) {
        const auto [y, x] = std::div(cell, width);
        world->state().set(indexOf(Property::Elevation), {x, y, 0}, elevationAt(x, y));
    }
    return world;
}

/// Bare, dry rock with a round heap of loose sand on it.
std::unique_ptr<DesertWorld> withHeapOfSand(double height) {
    const auto heapAt = [=](int x, int y) {
        return std::max(height - 0.8 * std::hypot(x - 20, y - 20), 0.0);
    };
    auto world = sculpted(96, 64, {{"ground", "rock"}, {"rain", "0"}, {"sand-drift", "6"}}, heapAt);
    for (int cell = 0; cell < 96 * 64; ++cell) {
        const auto [y, x] = std::div(cell, 96);
        world->state().set(indexOf(Property::Deposit), {x, y, 0}, heapAt(x, y));
    }
    return world;
}

/// Of the land that lies above half of the greatest height.
std::pair<double, double> middleOfDune(const World& world) {
    const std::vector<float> land = wholeField(world, "elevation");
    const float half = std::ranges::max(land) / 2;
    double sums[3]{};
    for (int cell = 0; cell < std::ssize(land); ++cell) {
        const auto [y, x] = std::div(cell, 96);
        const double weight = std::max(land[cell] - half, 0.0F);
        sums[0] += weight;
        sums[1] += weight * x;
        sums[2] += weight * y;
    }
    return {sums[1] / sums[0], sums[2] / sums[0]};
}

double spreadOfLand(const World& world) {
    const std::vector<float> land = wholeField(world, "elevation");
    const auto cells = static_cast<double>(land.size());
    const double mean = std::accumulate(land.begin(), land.end(), 0.0) / cells;
    return std::sqrt(std::inner_product(land.begin(), land.end(), land.begin(), 0.0) / cells - mean * mean);
}

/// The mean square of the second difference along a direction, for each cell of its length.
double roughnessAlong(const std::vector<float>& land, int side, int dx, int dy) {
    double sum = 0;
    for (int y = 5; y < side - 5; ++y) {
        for (int x = 5; x < side - 5; ++x) {
            const int cell = y * side + x;
            sum += std::pow(land[cell + dy * side + dx] - 2.0 * land[cell] + land[cell - dy * side - dx], 2);
        }
    }
    return sum / ((side - 10) * (side - 10));
}

/// Bagnold (1941): a dune's speed is the sand's flux over its height.
TEST(DesertLand, DunesMoveDownwindAndSmallOnesFaster) {
    std::vector<double> speeds;
    std::vector<double> heights;
    for (const double heap : {7, 13}) {
        const auto world = withHeapOfSand(heap);
        run(*world, 2400); // It takes a dune's shape.
        const auto [startX, startY] = middleOfDune(*world);
        heights.push_back(std::ranges::max(wholeField(*world, "elevation")));
        run(*world, 2400);
        const auto [x, y] = middleOfDune(*world);
        speeds.push_back(x - startX);
        EXPECT_GT(x - startX, 3);
        EXPECT_NEAR((y - startY) / (x - startX), 0.4, 0.1); // As the storms drift.
        EXPECT_EQ(statistic(*world, "land_budget.out"), 0);
        EXPECT_TRUE(ledgersClose(*world));
    }
    EXPECT_GT(speeds[0], 1.3 * speeds[1]);
    EXPECT_NEAR(speeds[0] * heights[0] / (speeds[1] * heights[1]), 1, 0.3);
}

TEST(DesertLand, DampAndRootsHoldSand) {
    const auto movedWith = [](const Assignments& more) {
        const Assignments dunes{{"preset", "evolving"}, {"land", "flat"}, {"sand-drift", "8"},
                                {"erosion", "0"},       {"origin", "0"},  {"rain", "0"},
                                {"death", "0"},         {"growth", "0"},  {"mutation", "0"}};
        const auto world = makeDesert(settingsWith(more, sized(48, 48, dunes)));
        for (int cell = 0; cell < 48 * 48 && world->parameters().sowing > 0; ++cell) {
            world->state().set(Field::Life, cell % 48, cell / 48, 0.04); // Too thin to bind it without roots.
        }
        run(*world, 3000);
        return spreadOfLand(*world);
    };
    EXPECT_GT(movedWith({}), 0.2);
    EXPECT_GT(movedWith({{"sowing", "1"}}), 0.1);
    EXPECT_EQ(movedWith({{"sowing", "1"}, {"founder-roots", "1"}}), 0);
    EXPECT_EQ(movedWith({{"weather", "steady"}, {"rain", "0.01"}}), 0);
}

TEST(DesertLand, APillarSlumpsIntoARoundHill) {
    const auto world = sculpted(49, 49, {{"ground", "rock"}, {"rain", "0"}, {"erosion", "10"}},
                                [](int x, int y) { return std::hypot(x - 24, y - 24) < 6 ? 100 : 0; });
    run(*world, 20'000);
    const std::vector<float> land = wholeField(*world, "elevation");
    for (std::size_t cell = 1; cell < land.size(); ++cell) {
        ASSERT_LT(std::abs(land[cell] - land[cell - 1]), 9); // Firm ground stands at 8.
    }
    const auto at = [&](int dx, int dy) { return land[(24 + dy) * 49 + 24 + dx]; };
    EXPECT_GT(at(10, 0), 5);
    EXPECT_NEAR(at(10, 0), at(6, 8), 1.5);
    EXPECT_TRUE(ledgersClose(*world));
}

TEST(DesertLand, AStreamCutsItsValleyAndBuildsAFanAtItsMouth) {
    const auto valleyAt = [](int x, int y) {
        return y < 48 ? (48 - y) * (0.8 + 0.02 * std::abs(x - 24)) : 0;
    };
    const auto world = sculpted(
        49, 80, {{"boundary", "closed"}, {"weather", "steady"}, {"rain", "0.0005"}, {"erosion", "5"}},
        valleyAt);
    run(*world, 12'000);
    const std::vector<float> deposit = wholeField(*world, "deposit");
    const auto at = [&](int x, int y) { return deposit[y * 49 + x]; };
    EXPECT_LT(at(24, 20), std::min(-0.5F, 2 * at(8, 20)));
    EXPECT_GT(at(24, 49), std::max(0.3F, 1.5F * at(6, 49)));
    EXPECT_GT(at(24, 49), 2 * at(24, 70));
    EXPECT_EQ(statistic(*world, "land_budget.out"), 0);
    EXPECT_TRUE(ledgersClose(*world));
}

/// At full length this is an hour in the window.
TEST(DesertLandRuns, TheLandIsNeitherFlattenedNorGroovedAlongTheAxes) {
    const bool full = test::runsLongTests();
    const int side = full ? 512 : 128;
    const auto world = makeDesert(
        sized(side, side,
              {{"preset", "evolving"}, {"erosion", full ? "5" : "10"}, {"sand-drift", full ? "1" : "8"}}),
        full ? Machine() : oneThread());
    const auto axesAgainstSlants = [&] { // All four directions are five cells long.
        const std::vector<float> land = wholeField(*world, "elevation");
        return (roughnessAlong(land, side, 5, 0) + roughnessAlong(land, side, 0, 5)) /
               (roughnessAlong(land, side, 4, 3) + roughnessAlong(land, side, -3, 4));
    };
    const double spread = spreadOfLand(*world);
    const double bias = axesAgainstSlants();
    run(*world, full ? 650'000 : 30'000);
    EXPECT_GT(spreadOfLand(*world), 0.75 * spread);
    EXPECT_NEAR(axesAgainstSlants() / bias, 1, 0.15);
    EXPECT_GT(std::ranges::max(wholeField(*world, "deposit")), 5);
    EXPECT_LT(std::ranges::min(wholeField(*world, "deposit")), -5);
    EXPECT_TRUE(ledgersClose(*world));
}

TEST(DesertLand, OnlyEvolvingMovesItAndASnapshotKeepsItsOwn) {
    for (const std::string preset : {"classic", "living", "evolving"}) {
        const auto world = makeDesert(sized(40, 40, {{"preset", preset}}));
        const auto snapshot = test::snapshotOf(*world);
        const std::vector<float> before = wholeField(*world, "elevation");
        run(*world, 100);
        EXPECT_EQ(wholeField(*world, "elevation") != before, preset == "evolving");
        EXPECT_EQ(wholeField(*snapshot, "elevation"), before);
        for (int step = 0; step < 100; step += 5) {
            run(*snapshot, 5);
        }
        EXPECT_EQ(snapshot->checksum(), world->checksum());
    }
}

TEST(DesertLand, EditsAreBooked) {
    const auto world = makeDesert(sized(40, 40, {{"preset", "evolving"}}));
    run(*world, 50);
    world->brush({"raise-land", {5, 5}, {30, 30}, 9});
    EXPECT_GT(statistic(*world, "land_budget.in"), 100);
    world->brush({"lower-land", {5, 30}, {30, 5}, 9});
    EXPECT_GT(statistic(*world, "land_budget.out"), 100);
    EXPECT_TRUE(ledgersClose(*world));
    const std::uint64_t checksum = world->checksum();
    world->state().writeRun(indexOf(Property::Silt), {3, 3, 0}, std::vector(9, 1.3F));
    EXPECT_NE(world->checksum(), checksum);
    run(*world, 50);
    EXPECT_TRUE(ledgersClose(*world));
    change(*world, {{"width", "33"}, {"seed", "4"}});
    run(*world, 50);
    EXPECT_TRUE(ledgersClose(*world));
}

} // namespace
} // namespace cellarium::desert
