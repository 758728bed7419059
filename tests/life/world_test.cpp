#include "life_support.hpp"
#include "support/unbounded.hpp"

#include <cmath>

namespace cellarium::life {
namespace {

TEST(LifeWorld, FillsAtTheChosenDensityFromItsSeed) {
    for (const double density : {0.0, 0.03, 0.5, 1.0}) {
        const LifeWorld world =
            soup({{"width", "1000"}, {"height", "999"}, {"density", std::to_string(density)}});
        EXPECT_NEAR(populationOf(world).toDouble(), density * 999'000,
                    5 * std::sqrt(999'000 * density * (1 - density)));
    }
    EXPECT_EQ(soup({}).checksum(), soup({}).checksum());
    EXPECT_NE(soup({}).checksum(), soup({{"seed", "2"}}).checksum());
    EXPECT_EQ(soup({{"density", "1"}, {"width", "5"}, {"height", "4"}}).engine().bounds(),
              (Box{-2, -2, 5, 4}));
}

TEST(LifeWorld, HybridTakesTheRoundedMeanOfThreeParents) {
    LifeWorld world = worldOf({}, {{"colors", "hybrid"}});
    world.engine().paste(drawing({"O"}, {-1, 0}), {255, 0, 1}, test::unwatched());
    world.engine().paste(drawing({"O"}, {0, 0}), {0, 200, 1}, test::unwatched());
    world.engine().paste(drawing({"O"}, {1, 0}), {0, 0, 0}, test::unwatched());
    run(world, 1);
    EXPECT_EQ(world.engine().colourAt(0, -1), (Rgb{85, 67, 1}));
    EXPECT_EQ(world.engine().colourAt(0, 0), (Rgb{0, 200, 1}));
}

TEST(LifeWorld, ASleepingBlinkerStillFollowsTheRainbow) {
    LifeWorld world = worldOf(drawing({"OOO"}, {-1, 0}), {{"colors", "rainbow"}});
    run(world, (BigInt(120) << 70) + 41);
    EXPECT_EQ(world.engine().colourAt(0, 0), (Rgb{255, 0, 0}));
    EXPECT_EQ(world.engine().colourAt(0, 1), hueColour(41));
    EXPECT_EQ(hueColour(40), (Rgb{0, 255, 0}));
}

TEST(LifeWorld, StoresNoColoursOnceTheOldOnesHaveDied) {
    LifeWorld world = worldOf(glider(), {});
    const std::size_t plain = world.memoryUsed();
    change(world, {{"colors", "rgb"}});
    run(world, 2);
    EXPECT_GT(world.memoryUsed(), plain);
    run(world, 100);
    EXPECT_EQ(world.memoryUsed(), plain);
    EXPECT_EQ(world.engine().sharedColour(), (Rgb{255, 0, 0}));
}

TEST(LifeWorld, FreesTheTilesThatAGliderLeaves) {
    for (const char* topology : {"open", "wrap"}) {
        LifeWorld world = worldOf(glider({100, 100}),
                                  {{"topology", topology}, {"width", "1000000"}, {"height", "1000000"}});
        const std::size_t oneTile = world.memoryUsed();
        run(world, 4 * 512 * 50);
        EXPECT_EQ(world.engine().bounds(), (Box{25'700, 25'700, 3, 3}));
        EXPECT_EQ(world.memoryUsed(), oneTile);
    }
}

TEST(LifeWorld, SaysWhatNewEdgesWouldDropAndOffersToFit) {
    LifeWorld world = worldOf(glider({48, -3}), {{"topology", "open"}});
    Settings proposed = world.settings();
    proposed.set("topology", "closed");
    const auto advice = world.review(proposed);
    ASSERT_EQ(advice.size(), 1U);
    EXPECT_TRUE(advice[0].message.starts_with("2 live cells"));
    proposed.assign(advice[0].offeredSettings);
    EXPECT_EQ(proposed[SettingKey<std::int64_t>{"width"}], 101);
    EXPECT_TRUE(world.review(proposed).empty());
    change(world, {{"topology", "closed"}});
    EXPECT_EQ(populationOf(world), 3);
}

TEST(LifeWorld, OffersToRecolourForHybrid) {
    LifeWorld world = soup({});
    const BigInt population = populationOf(world);
    const auto advice = world.review(tileSettings({{"colors", "hybrid"}}));
    ASSERT_EQ(advice.size(), 1U);
    change(world, {{"colors", "hybrid"}});
    Progress offering;
    advice[0].offeredAction(world, offering);
    EXPECT_FALSE(world.engine().sharedColour());
    EXPECT_EQ(populationOf(world), population);
}

TEST(LifeWorld, StopsWholeAtTheMemoryBudget) {
    const Machine small{.memory = MemoryAccount(400'000)};
    EXPECT_TRUE(test::refuses<LimitError>([&] { soup({{"width", "4096"}}, small); }, "memory budget"));
    const Assignments growing{{"topology", "open"}, {"rule", "B1/S012345678"}};
    LifeWorld world = worldOf(glider(), growing, small);
    EXPECT_TRUE(test::refuses<LimitError>([&] { run(world, 5000); }, "memory budget"));
    LifeWorld roomy = worldOf(glider(), growing);
    run(roomy, world.step());
    EXPECT_GT(world.step(), 200); // The first tile ends 256 cells from the origin.
    EXPECT_EQ(world.checksum(), roomy.checksum());
}

TEST(LifeWorld, StrokesLeaveNoGapsAndTheEraserUndoesThem) {
    LifeWorld world = worldOf({}, {});
    world.brush({"draw", {-40, -7}, {30, 16}});
    EXPECT_EQ(populationOf(world), 71);
    EXPECT_EQ(world.engine().bounds(), (Box{-40, -7, 71, 24}));
    world.brush({"erase", {-40, -7}, {30, 16}});
    EXPECT_EQ(populationOf(world), 0);
    world.brush({"draw", {0, 0}, {0, 0}, 21});
    EXPECT_NEAR(populationOf(world).toDouble(), 3.1416 * 10.5 * 10.5, 10);
}

TEST(LifeWorld, ProbesAcrossTheWrappedEdge) {
    const LifeWorld world = worldOf(drawing({"O", "O", "O"}, {49, 0}), {});
    const Readings cell = world.probe({-50, 1});
    EXPECT_EQ(toText(valueOf(cell, "state")), "dead");
    EXPECT_EQ(toText(valueOf(cell, "neighbors")), "3");
    EXPECT_EQ(toText(valueOf(cell, "next")), "alive");
    EXPECT_TRUE(world.probe({50, 0}).empty());
}

TEST(LifeWorld, TheProbeSaysWhatTheRuleHasForACell) {
    const Shape rows = drawing({"OOO", "", "OOO"}, {-1, -1});
    for (const auto& [rule, reason] :
         {std::pair{"B36i/S23", "It is born: its live neighbours form 6i, and the rule has B6i."},
          {"B36-i/S23", "It stays dead: its live neighbours form 6i, and the rule has no B6i."},
          {"B3-k/S23", "It stays dead: it has 6 live neighbours, and the rule has no B6."},
          {"Day & Night", "It is born: it has 6 live neighbours, and a birth takes 3, 6, 7 or 8."},
          {"B/S23", "It stays dead: it has 6 live neighbours, and no cell is born in this rule."},
          {"B4/S2H", "It is born: it has 4 live neighbours, and a birth takes exactly 4."},
          {"23/6i/3", "With the live neighbours 6i, Dead becomes Alive."},
          {"R2,C2,S3,B6", "It is born with 6 live neighbours."}}) {
        EXPECT_EQ(worldOf(rows, {{"rule", rule}}).explain({0, 0}, {}).reason, reason);
    }
    const Readings cell = worldOf(rows, {{"rule", "B36i/S23"}}).probe({0, 0});
    EXPECT_EQ(toText(std::ranges::find(cell, "Live neighbours", &Reading::label)->value), "6i");
    EXPECT_EQ(toText(valueOf(cell, "neighbors")), "6");
}

TEST(LifeWorld, UnderB0TheProbeSaysWhatTheRuleDoesAndNotWhatIsShown) {
    const auto reasonIn = [](const char* rule, const Shape& cells, int generations) {
        LifeWorld world = worldOf(cells, {{"rule", rule}});
        Progress progress;
        world.advance(generations, progress);
        return world.explain({0, 0}, {}).reason;
    };
    const std::string swapped = " generation is shown with live and dead swapped.";
    const Shape square = drawing({"OOO", "OOO", "OOO"}, {-1, -1});
    EXPECT_EQ(reasonIn("B03/S23", square, 0),
              "It dies: it has 8 live neighbours, and a cell lives on with 2 or 3.\nUnder B0, the next" +
                  swapped);
    EXPECT_EQ(reasonIn("B03/S23", {}, 1),
              "It dies: it has 8 live neighbours, and a cell lives on with 2 or 3.\nUnder B0, this" +
                  swapped);
    EXPECT_EQ(reasonIn("B03/S238", square, 0),
              "It is born: it has no live neighbour, and a birth takes 0 or 3.\nUnder B0, every" + swapped);
    EXPECT_EQ(reasonIn("R2,C2,S3,B0", {}, 1), "It dies with 24 live neighbours.\nUnder B0, this" + swapped);
}

TEST(LifeWorld, ProbesTheStateItselfWhereThereAreMany) {
    // The end of a blinker dies: in History it becomes the trail, and in Generations it starts to decay.
    for (const auto& [rule, name] : {std::tuple("LifeHistory", "Once on"), std::tuple("23/3/3", "Dying")}) {
        LifeWorld world = worldOf(drawing({"OOO"}, {0, 0}), {{"rule", rule}});
        EXPECT_EQ(toText(valueOf(world.probe({0, 0}), "next_name")), name);
        Progress progress;
        world.advance(1, progress);
        const Readings cell = forPrograms(world.probe({0, 0}));
        EXPECT_EQ(toText(valueOf(cell, "state_number")), "2");
        EXPECT_EQ(toText(valueOf(cell, "state_name")), name);
        EXPECT_EQ(toText(valueOf(cell, "neighbors")), "3");
        EXPECT_EQ(std::get<Rgb>(valueOf(cell, "color")), world.states()[2].colour);
        EXPECT_EQ(std::ranges::count(cell, "state", &Reading::key), 0);
        // State 2 is no live neighbour of the middle cell in either rule.
        EXPECT_EQ(toText(valueOf(world.probe({1, 0}), "neighbors")), "2");
    }
}

/// What a pixel may be: any of its cells' colours, shaded by their number.
testing::AssertionResult paintsLike(const reference::PlainLife& plain, const Viewport& view,
                                    const Image& image) {
    std::map<std::pair<BigInt, BigInt>, std::vector<Rgb>> squares;
    for (const auto& [cell, colour] : plain.cells) {
        squares[{(BigInt(cell.first) >> view.level) - view.left,
                 (BigInt(cell.second) >> view.level) - view.top}]
            .push_back(colour);
    }
    for (int i = 0; i < view.width * view.height; ++i) {
        const Box cells =
            Viewport{view.left + i % view.width, view.top + i / view.width, view.level, 1, 1}.cells();
        const auto edges = plain.laws.grid.edges();
        const auto square = squares.find({i % view.width, i / view.width});
        const Pixel pixel = image.pixels()[i];
        const auto shows = [&](Rgb colour) {
            const double share =
                static_cast<double>(square->second.size()) / (cells.width * cells.height).toDouble();
            const Rgb expected = Rgb::fromHex(Palette{}.square(colour, share));
            const Rgb got = Rgb::fromHex(pixel);
            return std::max({abs(got.red - expected.red), abs(got.green - expected.green),
                             abs(got.blue - expected.blue)}) <= 5;
        };
        if (square != squares.end()
                ? std::ranges::none_of(square->second, shows)
                : pixel != (edges && edges->intersected(cells).empty() ? transparent : 0xffffffff)) {
            return testing::AssertionFailure()
                   << "pixel " << i << " at level " << view.level << " is " << std::hex << pixel;
        }
    }
    return testing::AssertionSuccess();
}

TEST(LifeWorld, PaintsEveryCellAtEveryZoom) {
    for (const auto& [topology, fill] :
         {std::pair("wrap", "scheme"), {"closed", "random"}, {"open", "scheme"}}) {
        for (const simd::Isa isa : simd::usableIsas()) {
            LifeWorld world = soup({{"topology", topology},
                                    {"width", "1037"},
                                    {"height", "37"},
                                    {"fill-colors", fill},
                                    {"density", "0.2"}},
                                   {isa});
            world.brush({"draw", {0, 0}, {0, 0}, 20});
            const auto plain = reference::PlainLife::of(world.engine());
            for (const int level : {0, 1, 2, 3, 4, 7, 8, 9, 10, 80}) {
                const Viewport view{level == 0 ? -9 : -70, -21, level, level == 0 ? 533 : 140, 43};
                Image image;
                world.paint(view, {}, image);
                ASSERT_TRUE(paintsLike(plain, view, image)) << topology;
            }
        }
    }
}

} // namespace
} // namespace cellarium::life
