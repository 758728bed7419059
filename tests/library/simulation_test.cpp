// Sees only what a user of the library sees.

#include <cellarium/simulation.hpp>

#include "support/platform.hpp"
#include "support/scratch_folder.hpp"

#include <algorithm>
#include <fstream>
#include <gtest/gtest.h>
#include <numeric>
#include <sys/resource.h>
#include <unistd.h>

#if __has_include("world/world.hpp")
#error "cellarium::core must not expose the internal headers."
#endif

namespace cellarium {
namespace {

Simulation blinker() {
    Simulation life = Simulation::create("life", {{"width", "5"}, {"height", "5"}});
    life.clear();
    life.brush("draw", {-1, 0}, {1, 0});
    return life;
}

TEST(Simulation, WritesStepsAndReadsCells) {
    Simulation life = blinker();
    life.advance();
    EXPECT_TRUE(life.step() == 1);
    EXPECT_TRUE(life.statistics().at("bounds") == Value(Region{{0, -1}, 1, 3}));
    EXPECT_EQ(std::get<std::string>(life.probe({0, 1}).at("state")), "alive");
    EXPECT_TRUE(life.probe({3, 0}).empty());
    EXPECT_EQ(life.field("state"), (std::vector<float>{0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1,
                                                       0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0}));

    const Picture picture = life.paint({.scale = 2});
    EXPECT_EQ(picture.width, 10);
    EXPECT_EQ(std::ranges::count(picture.pixels, 0xff000000), 3 * 4);
}

TEST(Simulation, ChangesSettingsAndSaysWhatWasDropped) {
    Simulation life = blinker();
    life.change({{"width", "1"}});
    EXPECT_EQ(life.warnings().size(), 1);
    EXPECT_TRUE(std::get<BigInt>(life.statistics().at("population")) == 1);
    life.change({{"topology", "open"}});
    EXPECT_TRUE(life.warnings().empty());
    EXPECT_FALSE(life.edges());
    EXPECT_EQ(life.settings().at("height"), "5");
}

TEST(Simulation, OpensWhatItSaved) {
    const test::ScratchFolder folder;
    blinker().save(folder / "blinker.rle");
    const Simulation opened = Simulation::open(folder / "blinker.rle", {{"rule", "B36/S23"}});
    EXPECT_EQ(opened.world(), "life");
    EXPECT_EQ(opened.checksum(), blinker().checksum());
    EXPECT_EQ(opened.settings().at("rule"), "B36/S23");
}

TEST(Simulation, ACopyIsIndependentAndResourcesChangeNothing) {
    for (const char* world : {"life", "desert", "heat"}) {
        Simulation first = Simulation::create(world, {{"width", "40"}, {"height", "30"}});
        Simulation second = Simulation::create(world, first.settings(), {.threads = 3});
        Simulation copy = blinker();
        copy = first;
        first.advance(9);
        EXPECT_NE(copy.checksum(), first.checksum());
        copy.advance(9);
        second.advance(9);
        EXPECT_EQ(copy.checksum(), first.checksum());
        EXPECT_EQ(second.checksum(), first.checksum());
    }
}

TEST(Simulation, GoesOnFromASavedWorld) {
    const test::ScratchFolder folder;
    for (const char* world : {"life", "desert", "heat"}) {
        Simulation first = Simulation::create(world, {{"width", "40"}, {"height", "30"}});
        first.advance(9);
        first.save(folder / "a.cellarium");
        EXPECT_TRUE(first.warnings().empty());
        Simulation second = Simulation::open(folder / "a.cellarium");
        first.advance(9);
        second.advance(9);
        EXPECT_EQ(second.settings(), first.settings());
        EXPECT_TRUE(second.step() == 18);
        EXPECT_EQ(second.checksum(), first.checksum());
    }
}

TEST(Simulation, ReachesIntoThreeDimensions) {
    Simulation heat =
        Simulation::create("heat", {{"scene", "empty"}, {"width", "4"}, {"height", "5"}, {"depth", "6"}});
    heat.clear();
    heat.brush("temperature", {1, 2, 3}, {1, 2, 3}, {.strength = 0.75});
    EXPECT_EQ(heat.field("temperature").at((3 * 5 + 2) * 4 + 1), 0.75);
    heat.advance(50);
    const std::vector<float> energies = heat.field("energy");
    EXPECT_EQ(std::accumulate(energies.begin(), energies.end(), 0.0), 0.75);
    EXPECT_EQ(heat.paint({.view = "flux", .projection = "side"}).pixels.size(), 5 * 6);
}

TEST(Simulation, MistakesThrowAndChangeNothing) {
    Simulation life = blinker();
    EXPECT_THROW(Simulation::create("mars"), SettingError);
    EXPECT_THROW(Simulation::create("heat", {}, {.memoryBytes = 1000}), LimitError);
    EXPECT_THROW(Simulation::open("no such file"), Error);
    EXPECT_THROW(life.change({{"height", "9"}, {"width", "0"}}), SettingError);
    EXPECT_THROW(life.advance(-1), SettingError);
    EXPECT_THROW(life.brush("pour", {}, {}), SettingError);
    EXPECT_THROW(life.brush("draw", {}, {}, {.size = 0}), SettingError);
    EXPECT_THROW(static_cast<void>(life.field("water")), SettingError);
    EXPECT_THROW(static_cast<void>(life.paint({.scale = 0})), SettingError);
    EXPECT_EQ(life.settings(), blinker().settings());
    EXPECT_EQ(life.checksum(), blinker().checksum());
}

TEST(Simulation, EachCopyHasABudgetOfItsOwn) {
    for (const char* engine : {"tiles", "hashlife"}) {
        const Simulation first = Simulation::create(
            "life", {{"width", "2000"}, {"height", "2000"}, {"topology", "open"}, {"engine", engine}},
            {.memoryBytes = 8 << 20});
        std::vector<Simulation> copies(20, first);
        copies.back().advance(1);
        EXPECT_EQ(copies.front().checksum(), first.checksum());
    }
}

TEST(Simulation, ErrorsHaveTheirFiguresAndPlaces) {
    try {
        Simulation::create("desert", {}, {.memoryBytes = 1 << 20});
        FAIL();
    } catch (const BudgetError& error) {
        EXPECT_EQ(error.budget(), 1 << 20);
        EXPECT_GT(error.needed(), 512 * 512 * 72);
    }
    const test::ScratchFolder folder;
    folder.write("bad.rle", "x = 1, y = 2\no$\n?!");
    try {
        Simulation::open(folder / "bad.rle");
        FAIL();
    } catch (const Error& error) {
        ASSERT_NE(error.place(), nullptr);
        EXPECT_EQ(error.place()->source, folder / "bad.rle");
        EXPECT_EQ(error.place()->line, 3);
    }
}

TEST(Simulation, MemoryThatTheSystemRefusesIsALimitError) {
    const auto underALimit = [] {
        const rlim_t bytes = static_cast<rlim_t>(test::memoryOfProcess().addressSpace) + (200 << 20);
        const rlimit limit{bytes, bytes};
        setrlimit(RLIMIT_AS, &limit);
        try {
            Simulation::create("heat", {{"width", "1024"}, {"height", "1024"}, {"depth", "256"}},
                               {.threads = 1, .memoryBytes = std::size_t{1} << 40});
        } catch (const LimitError&) {
            std::_Exit(0);
        }
        std::_Exit(1);
    };
    EXPECT_EXIT(underALimit(), testing::ExitedWithCode(0), "");
}

} // namespace
} // namespace cellarium
