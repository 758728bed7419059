#include "editing/known_objects.hpp"
#include "life/objects/clusters.hpp"
#include "reference/golly.hpp"
#include "support/expect.hpp"

#include <fstream>

namespace cellarium::life::known {
namespace {

TEST(Fate, AGunWithAnEaterFarDownItsLaneIsAnOscillator) {
    LifeWorld world = worldWith(together({object(gosperGun), object("2o$obo$2bo$2b2o!", {344, 330})}));
    const Identity identity = identityOf(world);
    EXPECT_EQ(identity.kind, ObjectKind::Oscillator);
    EXPECT_EQ(identity.period, 30);
    EXPECT_EQ(identity.census, (Census{{"ov_p30", 1}}));
    EXPECT_EQ(steadyGenerationOf(worldWith(figureIn(world))), identity.settlesAfter);
    run(world, identity.settlesAfter - 1);
    for (const bool hasSettled : {false, true}) {
        LifeWorld later = worldWith(figureIn(world));
        run(later, 30);
        EXPECT_EQ(figureIn(later) == figureIn(world), hasSettled);
        run(world, 1);
    }
}

TEST(Fate, AGliderOnItsWayToAReflectorHasNotSettled) {
    const auto settlingAt = [](std::int64_t distance) {
        return steadyGenerationOf(
            worldWith(together({object(snark), object("b2o$obo$2bo!", {2 - distance, 20 + distance})})));
    };
    const BigInt near = settlingAt(0);
    EXPECT_GT(near, 20);
    for (const std::int64_t distance : {100, 3000, 1'000'000'000}) {
        EXPECT_EQ(settlingAt(distance), near + 4 * distance);
    }
}

// The search for a steady state leaps through these, while Identify counts every generation.
TEST(Fate, ALargeSoupIsSteadyFromTheGenerationAtWhichItSettles) {
    for (const char* seed : {"1", "2"}) {
        const auto fresh = [&] {
            return soup({{"topology", "open"}, {"width", "400"}, {"height", "400"}, {"seed", seed}});
        };
        LifeWorld world = fresh();
        const Identity identity = identityOf(world);
        EXPECT_EQ(steadyGenerationOf(fresh()), identity.settlesAfter);
        run(world, identity.settlesAfter - 1);
        EXPECT_GT(populationOf(world), 4096);
        const Identity justBefore = identityOf(world);
        EXPECT_EQ(justBefore.settlesAfter, 1);
        EXPECT_EQ(justBefore.census, identity.census);
    }
}

TEST(Fate, SlantingNeighbourhoodsKeepTheirSymmetries) {
    EXPECT_EQ(ObjectRule(Rule::parse("R12,C0,S40-90,B45-70,NN")).symmetries().size(), 8);
    EXPECT_EQ(ObjectRule(Rule::parse("R14,C0,S50-110,B60-90,NH")).symmetries().size(), 12);
}

TEST(Fate, ObjectsThatNeverMeetNeedNoCommonPeriod) {
    const Census expected{
        {"xp14_j9d0d9j", 1}, {"xp15_4r4z4r4", 1}, {"xp8_gk2gb3z11", 1}, {"xp46_033y133zzzckgsxsgkczz0cc", 1}};
    std::vector<Figure> objects;
    for (const auto& [code, count] : expected) {
        objects.push_back(object(code, {40 * std::ssize(objects), 0}));
    }
    const Identity identity = identityOf(worldWith(together(objects)), {.generations = 4000});
    EXPECT_EQ(identity.summary(), "An oscillator of period 19,320.");
    EXPECT_EQ(identity.census, expected);
}

TEST(Fate, AnObjectHasOneCodeInEveryPhaseAndOrientation) {
    const std::tuple<std::string, const char*, int> objects[] = {
        {rocket, "B3678/S34678", 40}, {shuttle, "B3/S23", 30},
        {"xp2_3", "B2/S34H", 2},      {"xp12_387", "B2/S34H", 12},
        {"xq1_03_3", "B2/S/3", 1},    {"xq1_11_66_22", "B2/S345/4", 1},
        {"xq4_20a_144", "B2/S/3", 4}, {"xq5_4rhee", "R2,C0,S5-9,B7-8", 5}};
    for (const auto& [code, text, period] : objects) {
        const Rule rule = Rule::parse(text);
        const std::vector<Transform> orientations = orientationsOf(rule);
        EXPECT_EQ(orientations.size(), rule.isHexagonal() ? 12 : 8);
        LifeWorld world = worldWith(object(code, {}, rule), text);
        for (int time = 0; time < std::max(period, 12); ++time, run(world, 1)) {
            const Figure cells = transformed(figureIn(world), orientations[time % orientations.size()]);
            const Identity identity = identityOf(worldWith(cells, text));
            EXPECT_EQ(identity.apgcode, code) << time;
            EXPECT_EQ(identity.settlesAfter, 0) << time;
            EXPECT_EQ(identity.census, (Census{{code, 1}})) << time;
            EXPECT_EQ(placesOf(code, worldWith(cells, text).engine(), test::unwatched()).size(), 1)
                << code << ' ' << time;
        }
    }
}

TEST(Fate, UnderB0ACodeDrawsAnEvenGeneration) {
    LifeWorld world = worldWith(object("bo$o!"), "B017/S1");
    for (int time = 0; time < 4; ++time, run(world, 1)) {
        const Identity identity = identityOf(world);
        EXPECT_EQ(identity.summary(), "An oscillator of period 4.");
        EXPECT_EQ(identity.apgcode, "xp4_12");
    }
}

TEST(Fate, ARuleThatIsNotSymmetricKeepsItsOrientations) {
    const auto symmetriesOf = [](const char* rule) {
        return ObjectRule(Rule::parse(rule)).symmetries().size();
    };
    EXPECT_EQ(symmetriesOf("B2-a/S12"), 8);
    EXPECT_EQ(symmetriesOf("B2/S34H"), 12);
    EXPECT_EQ(symmetriesOf("W110"), 1);
    EXPECT_EQ(symmetriesOf("R5,C0,M1,S34..58,B34..45,NM"), 8);
    EXPECT_EQ(symmetriesOf("R3,C2,S6-10,B7-8,NH"), 12);
    EXPECT_EQ(symmetriesOf("R1,C2,S2,B3,NW121101111"), 2);
}

TEST(Fate, SpellsOutWhatApgsearchDoes) {
    for (const auto& [side, isSpelledOut] : {std::pair{198, true}, {199, false}}) {
        Figure barge;
        for (int i = 0; i + 1 < side; ++i) {
            barge.cells.insert(barge.cells.end(), {{i + 1, i}, {i, i + 1}});
        }
        barge.sort();
        const Identity identity = identityOf(worldWith(barge));
        EXPECT_EQ(identity.apgcode.starts_with("xs394_"), isSpelledOut);
        EXPECT_EQ(identity.apgcode == "ov_s396", !isSpelledOut);
        EXPECT_EQ(identity.census, (Census{{identity.apgcode, 1}}));
    }
}

TEST(Fate, SeesAnObjectWholeAcrossEverySeam) {
    for (const std::string grid :
         {":T40,30", ":T40+7,30", ":T40,30-3", ":K40*,30", ":K40*+1,30", ":K40,30*", ":C40,30", ":S40"}) {
        const Grid edges = patternOf("x=0,y=0,rule=B3/S23" + grid + "\n!").grid;
        const Rect near = widened(edges.area(), 1);
        for (std::int64_t y = near.y - 29; y < near.bottom() + 29; ++y) {
            for (std::int64_t x = near.x - 29; x < near.right() + 29; ++x) {
                ASSERT_EQ(foldingAt({x, y}, edges)({x, y}), edges.cellAt({x, y}))
                    << grid << ' ' << x << ',' << y;
            }
        }
        for (const Point corner : {Point{-3, near.y - 4}, Point{near.right() - 6, -5}}) {
            const Identity identity =
                identityOf(worldWith(folded(object(pulsar, corner), edges), "B3/S23" + grid));
            EXPECT_EQ(identity.census, (Census{{pulsar, 1}})) << grid;
            EXPECT_EQ(identity.apgcode, pulsar) << grid;
        }
    }
}

TEST(Fate, AGliderInAClosedBoxIsWhatItBecomesAtTheWall) {
    const Identity identity = identityOf(worldWith(object("bo$2bo$3o!"), "B3/S23:P200,200"));
    EXPECT_EQ(identity.kind, ObjectKind::StillLife);
    EXPECT_GT(identity.settlesAfter, 4 * 96);
    EXPECT_EQ(identity.census, (Census{{"xs4_33", 1}}));
}

TEST(Fate, AShipThatAWallTurnsBackIsNoShipInAnyPhase) {
    LifeWorld world = worldWith(object("2o$2bo$2o!", {-11, 5}), "B35/S236:P22,20");
    for (int phase = 0; phase < 9; ++phase, run(world, 1)) {
        EXPECT_EQ(identityOf(world).period, 9);
        EXPECT_EQ(identityOf(world).census, (Census{{pathological, 1}})) << phase;
    }
}

TEST(Fate, ShipsThatGoRoundAreCountedAlikeInEveryPhase) {
    const auto check = [](LifeWorld world, std::int64_t period, const Census& census) {
        for (int phase = 0; phase < 35; ++phase, run(world, 1)) {
            const Identity identity = identityOf(world);
            EXPECT_EQ(identity.kind, ObjectKind::Oscillator) << phase;
            EXPECT_EQ(identity.period, period) << phase;
            EXPECT_EQ(identity.census, census) << phase;
        }
    };
    // The loafer takes 7 generations for a cell, and a glider 4. It takes two rounds to undo the twist.
    check(worldWith(object("xq7_3nw17862z6952"), "B3/S23:C40,40"), 7 * 2 * 40, {{"xq7_3nw17862z6952", 1}});
    check(worldWith(object("2bo$2o$b2o3$10bo$8bobo$9b2o!"), "B3/S23:T24,28"), 4 * std::lcm(24, 28),
          {{"xq4_153", 2}});
}

TEST(Fate, AGunsGlidersAreNotCreditedToAShipNearby) {
    LifeWorld world = worldWith(
        object("18b2o$18b2o11$16b2o3b2o$18b3o$17bo3bo$18bobo$19bo2$20b3o$20b3o4$18b2o3b2o$19b5o$20b3o$"
               "21bo8$20b2o$20b2o39$2b2o$bo2bo$bob2o$2o$3o$5b3o$2b7o$2b2o5bo$4b5o$5bob2o!"));
    for (int phase = 0; phase < 7; ++phase, run(world, 1)) {
        EXPECT_EQ(identityOf(world).summary(), "A gun of period 30 that makes 1 object in each.") << phase;
    }
}

TEST(Fate, ProvesAPufferWhoseOutputTouches) {
    const Identity identity = identityOf(worldWith(object(blinkerPuffer)));
    EXPECT_EQ(identity.summary(), "A puffer of period 8, at c/2 orthogonal, that makes 1 object in each.");
    EXPECT_EQ(identity.census, (Census{{"xp2_7", 1}}));
}

TEST(Fate, ARakeDoesNotTakeOnThePeriodOfItsShips) {
    if (!reference::gollyInstalled()) {
        GTEST_SKIP() << "Golly is not installed.";
    }
    std::ostringstream text;
    text << std::ifstream(reference::gollyPatterns() / "Life/Rakes/c2-Cordership-rake.rle").rdbuf();
    const Identity identity =
        identityOf(worldWith(figureOf(patternOf(text.str()).cells, {}, test::unwatched())));
    EXPECT_EQ(identity.period, 240); // As its file says. The Corderships have 96.
    EXPECT_EQ(identity.speed, "c/2 orthogonal");
    ASSERT_EQ(objectCount(identity.census), 1);
    EXPECT_TRUE(identity.census.begin()->first.starts_with("xq96_"));
}

TEST(Fate, BystandersDoNotChangeWhatAGunIs) {
    const Figure glider = object("b2o$obo$2bo!", {-60, -300});
    for (const Figure& bystander : {object("xq7_3nw17862z6952", {-300, 200}), object("xs4_33", {320, 300}),
                                    together({object("xs4_33", {320, 300}), glider})}) {
        EXPECT_EQ(identityOf(worldWith(together({object(gosperGun), bystander}))).summary(),
                  "A gun of period 30 that makes 1 object in each.");
    }
}

TEST(Fate, DoesNotCallAGunWhatItCannotFollowToItsEnd) {
    const Identity identity =
        identityOf(worldWith(together({object(gosperGun), object("xs4_33", {100'014, 100'000})})),
                   {.generations = 2000});
    EXPECT_EQ(identity.kind, ObjectKind::Unknown);
    EXPECT_TRUE(identity.summary().ends_with("within the limit of 2,000 generations.")) << identity.summary();
}

TEST(Fate, CountsMostOfACollectionThatItCannotFinish) {
    // Rabbits are still busy at the limit, and far from the rest.
    Figure many = together({object(pulsar), object("o3b3o$3o2bo$bo!", {5000, 0})});
    Separator separator{Rule()};
    Progress progress;
    for (int i = 1; i <= 3000; ++i) {
        many.add(Figure{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}}, {-5 * (i % 50) - 10, -5 * (i / 50) - 10});
    }
    many.sort();
    const Fate fate = fateOf({shapeOf(many.cells, {})}, separator, {}, progress, {.generations = 500});
    EXPECT_EQ(fate.doubt, "No repeat was found within the limit of 500 generations.");
    EXPECT_EQ(fate.census.at(pulsar), 1);
    EXPECT_GE(fate.census.at("xs4_33"), 3000);
    EXPECT_TRUE(fate.census.contains(pathological));
}

/// These are apgsearch's codes. The first two could be split, but it leaves them whole.
TEST(Fate, SplitsHexagonsAsApgsearchDoesInEveryOrientation) {
    for (const char* code : {"xp2_8413", "xp4_8g421", "xp4_5o16"}) {
        for (const Transform& orientation : orientationsOf(Rule::parse("B2/S34H"))) {
            const Identity identity =
                identityOf(worldWith(transformed(object(code), orientation), "B2/S34H"));
            EXPECT_EQ(identity.census, (Census{{code, 1}}));
        }
    }
}

TEST(Apgcodes, AreReadWithTheirLayersTheirWholeRuleOrACount) {
    // In a rule of four states, the third layer marks the cells that have one more generation to decay.
    const Pattern photon = patternOf("xq1_11_66_22/g4b2s345");
    EXPECT_EQ(figureOf(photon.cells, photon.rule, test::unwatched()).states,
              (std::vector<std::uint8_t>{1, 1, 2, 2, 3, 3}));
    for (const char* rule : {"B36/S23", "B2/S34H", "R2,C0,M1,S7..10,B7..8,NM", "B2/S/3"}) {
        EXPECT_EQ(patternOf(std::string("xq4_153/") + rule).rule, Rule::parse(rule));
    }
    for (const char* row : {"xs6_696 4127", "xs6_696\t4,127", R"("xs6_696","4127")", "xs6_696/b3s23/"}) {
        EXPECT_EQ(patternOf(row).cells.population(), 6) << row;
    }
    for (const char* text : {"xq1_3_03", "xq1_3_03/LifeHistory", "xq1_11_66_22/g3b2s", "xs1_1_1/g3b2s"}) {
        EXPECT_TRUE(test::refuses<Error>([&] { patternOf(text); }, "do not fit a rule")) << text;
    }
}

TEST(Fate, KeepsToTheMemoryBudget) {
    std::vector<Figure> blocks;
    blocks.reserve(40'000);
    for (int i = 0; i < 40'000; ++i) {
        blocks.push_back({{{0, 0}, {1, 0}, {0, 1}, {1, 1}}});
        blocks.back() = shifted(blocks.back(), {i % 200 * 5, i / 200 * 5});
    }
    const Machine machine{.memory = MemoryAccount(16 << 20)};
    const LifeWorld world = worldWith(together(blocks), "B3/S23", machine);
    EXPECT_THROW(identityOf(world), BudgetError);
}

} // namespace
} // namespace cellarium::life::known
