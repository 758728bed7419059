#include "life/editing/selection.hpp"
#include "life/life_support.hpp"
#include "reference/plain_life.hpp"
#include "support/driving.hpp"
#include "support/expect.hpp"

namespace cellarium::life {
namespace {

TEST(TileMemory, ASmallEditTakesLittleAndErasingGivesTheTilesBack) {
    const Machine machine;
    LifeWorld world = soup({{"width", "8192"}, {"height", "8192"}}, machine);
    const std::size_t whole = machine.memory.used();
    turnSelection(world, {0, 0, 384, 384}, Turn::FlipLeftRight, test::unwatched());
    EXPECT_LT(machine.memory.peak(), whole + whole / 50);
    clearInside(world, {-4096, -4096, 4096, 8192}, test::unwatched());
    EXPECT_LT(machine.memory.used(), whole * 2 / 3);
    clearInside(world, {0, -4096, 4096, 8192}, test::unwatched());
    EXPECT_EQ(machine.memory.used(), 0);
}

TEST(TileMemory, SleepingNeighboursOfErasedTilesWakeUp) {
    // Blocks and blinkers along every edge and corner of the tile from (0, 0) to (511, 511).
    BlockMap cells({});
    for (int along = -1; along < 512; along += 8) {
        for (const Point at : {Point{along, -1}, Point{along, 511}, Point{-1, along}, Point{511, along}}) {
            cells.addRun(at, along % 16 == 7 ? 3 : 2);
            cells.addRun(at + Point{0, 1}, along % 16 == 7 ? 0 : 2);
        }
    }
    LifeWorld world = worldOf(Shape(cells), {{"width", "2048"}, {"height", "2048"}});
    test::run(world, 100);
    clearInside(world, {0, 0, 512, 512}, test::unwatched());
    auto expected = reference::PlainLife::of(world.engine());
    test::run(world, 41);
    expected.advance(41);
    EXPECT_EQ(world.checksum(), expected.checksum());
}

TEST(TilePasses, OneThatIsCancelledHalfWayLeavesEveryColourRight) {
    for (const char* scheme : {"black", "rainbow", "rgb", "hybrid"}) {
        SCOPED_TRACE(scheme);
        // Passes over a few hundred tiles look at the Progress for each.
        const Assignments settings{{"width", "140000"},
                                   {"height", "12"},
                                   {"colors", scheme},
                                   {"fill-colors", scheme == std::string("black") ? "scheme" : "quadrants"}};
        const Machine machine{.workers = Workers(1)};
        LifeWorld world = soup(settings, machine);
        LifeWorld expected = soup(settings, machine);
        for (int looks : {100, 400, 700}) {
            Progress progress([&] {
                if (--looks == 0) {
                    progress.cancel();
                }
            });
            world.advance(1000, progress);
            test::run(expected, world.step() - expected.step());
            ASSERT_EQ(world.checksum(), expected.checksum());
        }
        ASSERT_LT(world.step(), 1000);
        test::run(world, 9);
        test::run(expected, 9);
        EXPECT_EQ(world.checksum(), expected.checksum());
    }
}

TEST(TileLimits, AGliderStopsWholeWhereTilesEndAndTheAutomaticEngineGoesOn) {
    const Shape start = glider({(std::int64_t{1} << 61) - 52, 0});
    LifeWorld tiles = worldOf(start, {{"topology", "open"}});
    EXPECT_TRUE(test::refuses<LimitError>([&] { test::run(tiles, 1000); }, "2^61 cells from the origin"));
    EXPECT_EQ(tiles.engine().population(std::nullopt), 5);
    EXPECT_GT(tiles.step(), 150);

    test::change(tiles, {{"engine", "auto"}});
    test::run(tiles, 1000 - tiles.step());
    EXPECT_EQ(tiles.engine().bounds(), (Box{start.bounds()->x + 250, 250, 3, 3}));
}

TEST(AutoEngine, AWorldThatSleptAnswersCancelOnceItIsBusy) {
    LifeWorld world = worldOf(drawing({"OO", "OO"}), {{"topology", "open"}, {"engine", "auto"}});
    for (int power = 0; power <= 30; ++power) {
        test::run(world, BigInt(1) << power);
    }
    const BigInt before = world.step();
    paste(world, glider({50, 50}), PasteMode::Add, test::unwatched());
    int looks = 20;
    Progress progress([&] {
        if (--looks == 0) {
            progress.cancel();
        }
    });
    world.advance(BigInt(1) << 30, progress);
    EXPECT_LT(world.step() - before, 1 << 20);
}

} // namespace
} // namespace cellarium::life
