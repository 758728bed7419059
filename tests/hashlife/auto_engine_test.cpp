#include "hashlife/hashlife_support.hpp"
#include "life/engines/engine_selector.hpp"
#include "life/tiles/tile_engine.hpp"
#include "support/unbounded.hpp"

namespace cellarium::life {
namespace {

/// Plays a run against an EngineSelector, with made-up times in place of engines.
struct SimulatedRun {
    double generations;
    double perCall; ///< The generations that one call asks for.
    double tileSeconds;
    /// What HashLife takes for a generation, once it has run for so many seconds.
    std::function<double(double)> hashSeconds;
    PatternKind kind = PatternKind::Soup;
    Footprint footprint{256, 9};

    double seconds = 0;
    bool endsOnHashLife = false;

    SimulatedRun& play() {
        EngineSelector selector(8);
        selector.expect(kind);
        double warmth = 0;
        const auto move = [&] {
            seconds += footprint.secondsToMove();
            selector.moved(footprint.secondsToMove());
            endsOnHashLife = !endsOnHashLife;
            warmth = 0;
            if (endsOnHashLife) {
                selector.startTurn(footprint.blocks);
            }
        };
        for (double done = 0; done < generations;) {
            const double left = std::min(perCall, generations - done);
            if (endsOnHashLife ? selector.secondsLeft(left) == 0 && selector.shouldLeave(footprint)
                               : selector.mayTry(left) && selector.shouldTry(left, footprint)) {
                move();
            }
            const double cost = endsOnHashLife ? hashSeconds(warmth) : tileSeconds;
            const double length = std::min(
                left, endsOnHashLife ? std::max(std::min(selector.secondsLeft(left), warmth) / 4, 1e-4) / cost
                                     : 31 + done / 8);
            if (endsOnHashLife) {
                selector.hashLifeRan(length, length * cost, footprint.blocks);
                warmth += length * cost;
            } else {
                selector.tilesRan(length, length * cost);
            }
            done += length;
            seconds += length * cost;
        }
        return *this;
    }
};

TEST(EngineSelector, LosesLittleWhereTilesWin) {
    for (const double generations : {1e2, 1e4, 1e6}) {
        for (const double perCall : {1.0, 64.0, generations}) {
            SimulatedRun run{generations, perCall, 1e-5, [](double) { return 1e-4; }};
            EXPECT_LT(run.play().seconds, 1.1 * generations * 1e-5) << generations << " by " << perCall;
        }
    }
}

TEST(EngineSelector, FindsHashLifeInOneJumpAndFrameByFrame) {
    for (const double perCall : {1.0, 1024.0, 1e6}) {
        SimulatedRun run{1e6, perCall, 1e-4, [](double) { return 1e-5; }};
        EXPECT_LT(run.play().seconds, 1.1 * 1e6 * 1e-5) << perCall;
        EXPECT_TRUE(run.endsOnHashLife);
    }
}

TEST(EngineSelector, LosesAtMostAThirdAndThreeMillisecondsOnAnyKindThatStartsOnTiles) {
    for (const PatternKind kind : {PatternKind::Soup, PatternKind::Seed, PatternKind::Construction}) {
        for (double generations = 100; generations < 1e7; generations *= 3) {
            for (const double slowness : {1.5, 3.0, 30.0}) {
                SimulatedRun run{generations, generations, 1e-6, [=](double) { return slowness * 1e-6; },
                                 kind};
                EXPECT_LT(run.play().seconds, 1.34 * generations * 1e-6 + 3e-3)
                    << generations << ", " << slowness;
            }
        }
    }
}

TEST(EngineSelector, TriesASmallPatternEvenInAShortRun) {
    for (double generations = 1000; generations < 1e9; generations *= 3) {
        // As a gun: HashLife has met all its squares after a third of a millisecond.
        SimulatedRun run{
            generations,       generations, 1e-6, [](double warmth) { return warmth < 3e-4 ? 3e-6 : 1e-14; },
            PatternKind::Seed, {4, 1}};
        EXPECT_LT(run.play().seconds, 3e-3 + 1e-9) << generations;
    }
}

TEST(EngineSelector, StaysOnHashLifeWhereTilesAreNoChoice) {
    EngineSelector selector(8);
    selector.startUntried(1000);
    selector.hashLifeRan(0, 100, 1000);
    ASSERT_EQ(selector.secondsLeft(1), 0);
    EXPECT_FALSE(selector.shouldLeave(std::nullopt));
    EXPECT_GT(selector.secondsLeft(1), 0);
}

TEST(EngineSelector, GivesHashLifeEverLongerToWarmUp) {
    SimulatedRun run{1e30, 1e30, 1e-5, [](double warmth) { return warmth < 3 ? 1e-3 : 1e-40; }};
    EXPECT_LT(run.play().seconds, 60);
}

TEST(EngineSelector, GoesBackToTilesWhenOrderTurnsToChaos) {
    SimulatedRun run{1e7, 1000, 1e-5, [](double warmth) { return warmth < 0.5 ? 1e-7 : 1e-3; }};
    EXPECT_LT(run.play().seconds, 0.7 * 1e7 * 1e-5);
}

TEST(AutoEngine, EqualsTilesWhateverItChooses) {
    for (const int threads : {1, 2, 5}) {
        const Assignments settings{{"seed", std::to_string(threads)}, {"colors", "hybrid"}};
        LifeWorld expected = openSoup(150, "tiles", settings);
        LifeWorld world = openSoup(150, "auto", settings, {.workers = Workers(threads)});
        for (const int generations : {1, 30, 20'001, 1, 1, 4096, 77}) {
            run(expected, generations);
            run(world, generations);
            ASSERT_EQ(world.checksum(), expected.checksum());
        }
    }
}

TEST(AutoEngine, CanEndAStretchOnTilesByTheClock) {
    LifeWorld expected = openSoup(150, "tiles");
    LifeWorld world = openSoup(150, "tiles");
    Progress progress;
    dynamic_cast<TileEngine&>(world.engine()).advanceUntil(twoTo(50), Clock::time_point::min(), progress);
    ASSERT_GT(world.step(), 0);
    ASSERT_LT(world.step(), 100);
    run(expected, world.step());
    EXPECT_EQ(world.checksum(), expected.checksum());
}

TEST(AutoEngine, LeavesHashLifeForWhatNeedsTilesAndLosesNothing) {
    const std::function<void(LifeWorld&)> edits[] = {
        [](LifeWorld& world) { change(world, {{"colors", "rainbow"}}); },
        [](LifeWorld& world) { change(world, {{"colors", "rgb"}}); },
        [](LifeWorld& world) { change(world, {{"topology", "wrap"}}); },
        [](LifeWorld& world) { world.engine().paste(glider({-20, -20}), {0, 99, 0}, test::unwatched()); },
        [](LifeWorld& world) { world.engine().recolour({0, 99, 0}); }};
    for (const auto& edit : edits) {
        LifeWorld expected = openSoup(60, "tiles");
        LifeWorld world = openSoup(60, "hashlife");
        change(world, {{"engine", "auto"}});
        ASSERT_EQ(world.engine().name(), "hashlife");
        for (LifeWorld* each : {&expected, &world}) {
            edit(*each);
            run(*each, 20);
        }
        EXPECT_EQ(world.engine().name(), "tiles");
        EXPECT_EQ(world.checksum(), expected.checksum());
    }
}

TEST(AutoEngine, KeepsWhatIsTooLargeOrTooSparseForTilesAsATree) {
    constexpr std::uint64_t block = 0x0303;
    LifeWorld world = openWorld(Shape(tiledSquare(block, 40)), "auto");
    run(world, 1001);
    const BigInt population = twoTo(2 * 37 + 2);
    EXPECT_EQ(populationOf(world), population);
    EXPECT_TRUE(test::refuses<LimitError>([&] { change(world, {{"colors", "rainbow"}}); }, "too many cells"));
    EXPECT_TRUE(test::refuses<LimitError>([&] { change(world, {{"engine", "tiles"}}); }, "too many cells"));
    EXPECT_TRUE(test::refuses<LimitError>(
        [&] { world.engine().paste(glider(), {9, 9, 9}, test::unwatched()); }, "several colours"));
    EXPECT_EQ(populationOf(world), population);
    change(world, {{"topology", "closed"}, {"width", "64"}, {"height", "64"}});
    EXPECT_EQ(populationOf(world), 64 * 4);

    BlockMap scattered({});
    for (std::int64_t i = 0; i < 20'000; ++i) {
        scattered.addRun({i * 1000, i * 3000}, 3);
    }
    LifeWorld sparse = openWorld(Shape(std::move(scattered)), "auto", {.memory = MemoryAccount(64 << 20)});
    run(sparse, 3);
    EXPECT_EQ(populationOf(sparse), 60'000);
}

TEST(AutoEngine, MovesToHashLifeWhenTilesRunOutOfMemory) {
    // Each stretch of the glider stream takes a new tile, and the budget holds about ten.
    LifeWorld world = openWorld(gliderGun(), "auto", {.memory = MemoryAccount(800 << 10)});
    for (int jump = 0; jump < 100; ++jump) {
        run(world, 300);
    }
    EXPECT_EQ(populationOf(world), 36 + 5 * 1000);
}

TEST(AutoEngine, SaysWhyALongJumpIsSlowAndOffersOneColour) {
    EXPECT_TRUE(openSoup(50, "auto").reviewJump(twoTo(100)).empty());
    EXPECT_TRUE(soup({{"width", "16384"}, {"height", "1024"}}).reviewJump(16 * 192).empty());
    for (const Assignments& colours :
         {Assignments{{"fill-colors", "random"}}, Assignments{{"colors", "rainbow"}}}) {
        LifeWorld world = openSoup(50, "auto", colours);
        EXPECT_TRUE(world.reviewJump(1000).empty());
        const auto advice = world.reviewJump(twoTo(100));
        ASSERT_EQ(advice.size(), 1);
        EXPECT_NE(advice[0].message.find("colour"), std::string::npos);
        Progress offering;
        advice[0].offeredAction(world, offering);
        EXPECT_TRUE(world.reviewJump(twoTo(100)).empty());
        run(world, twoTo(100));
        EXPECT_EQ(world.step(), twoTo(100));
    }
    const auto bounded = soup({{"engine", "auto"}}).reviewJump(twoTo(40));
    ASSERT_EQ(bounded.size(), 1);
    EXPECT_NE(bounded[0].message.find("edges"), std::string::npos);
    EXPECT_TRUE(bounded[0].offer.empty());
}

} // namespace
} // namespace cellarium::life
