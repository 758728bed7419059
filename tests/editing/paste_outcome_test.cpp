#include "editing/cell_sets.hpp"
#include "life/editing/paste_outcome.hpp"
#include "life/formats/pattern_file.hpp"

#include <sstream>

namespace cellarium::life {
namespace {

Shape snarkWithItsGlider() {
    std::istringstream text(
        "x = 17, y = 23\n6b2o3b2o$6b2o2bob3o$10bo4bo$6b4ob2o2bo$6bo2bobobob2o$9bobobobo$10b2obo"
        "bo$14bo2$2o$bo7b2o$bobo5b2o$2b2o7$12b2o$3b2o7bo$2bobo8b3o$4bo10bo!");
    Progress progress;
    return readPattern(text, "Snark", {}, progress).pattern.cells;
}

Reaction reactionOfPaste(const LifeWorld& world, const Shape& cells, PasteMode mode = PasteMode::Add) {
    Progress progress;
    return reactionOf(tryPaste(world, cells, mode, progress).value().result.value(), {}, progress);
}

TEST(PasteOutcome, NamesTheCellsThatEachModeMeetsAndRemoves) {
    const LifeWorld world = worldOf(drawing({"OOO", "", "", "O"}), {});
    const Shape pasted = drawing({"O..", "..O"});
    for (const auto& [mode, removed] : {std::pair{PasteMode::Add, drawing({})},
                                        {PasteMode::Xor, drawing({"O"})},
                                        {PasteMode::And, drawing({".OO"})},
                                        {PasteMode::Replace, drawing({".OO"})}}) {
        const PasteTrial trial = tryPaste(world, pasted, mode, test::unwatched()).value();
        EXPECT_EQ(cellsOf(trial.overlap), cellsOf(drawing({"O"})));
        EXPECT_EQ(cellsOf(trial.removed), cellsOf(removed));
    }
    EXPECT_EQ(populationOf(world), 4);
}

TEST(PasteOutcome, IsWhatThePlainStepperLeaves) {
    int reactions = 0;
    for (const char* topology : {"open", "wrap", "closed"}) {
        for (const char* rule : {"B3/S23", "B36/S23"}) {
            for (int offset = 0; offset < 4; ++offset) {
                LifeWorld world =
                    worldOf(drawing({"OO", "OO"}, {5, 7}),
                            {{"topology", topology}, {"rule", rule}, {"width", "24"}, {"height", "24"}});
                const Shape pasted = glider({offset - 4, -1});
                const Reaction reaction = reactionOfPaste(world, pasted);
                paste(world, pasted, PasteMode::Add, test::unwatched());
                auto plain = reference::PlainLife::of(world.engine());
                plain.advance(static_cast<int>(reaction.generations));
                if (reaction.generations > 0) {
                    EXPECT_EQ(cellsOf(reaction.cells), plain.cells) << topology << rule << offset;
                    ++reactions;
                }
            }
        }
    }
    EXPECT_GE(reactions, 20);
}

TEST(PasteOutcome, SaysWhatIsKnownOfCommonPatterns) {
    const LifeWorld world = worldOf({}, {{"topology", "open"}});
    EXPECT_EQ(reactionOfPaste(world, glider()).summary, "Settled at once: glider.");
    EXPECT_EQ(reactionOfPaste(world, drawing({"OO"})).summary, "After 1 generation: nothing is left.");
    const Reaction pentomino = reactionOfPaste(world, drawing({".OO", "OO", ".O"}));
    EXPECT_EQ(pentomino.summary,
              "After 1,103 generations: 8 × block, 6 × glider, 4 × blinker, 4 × beehive and 3 more.");
    EXPECT_EQ(pentomino.cells.population(), 116);
    EXPECT_EQ(pentomino.lanes.size(), 6);
}

TEST(PasteOutcome, ALargeWorldGetsTheOverlapAlone) {
    const LifeWorld world = soup({{"width", "700"}, {"height", "700"}, {"density", "0.5"}});
    const PasteTrial trial =
        tryPaste(world, drawing({"OOOOOOOO"}), PasteMode::Xor, test::unwatched()).value();
    EXPECT_FALSE(trial.result);
    EXPECT_EQ(trial.removed.population(), world.engine().population(Box{0, 0, 8, 1}));
}

TEST(PasteOutcome, AReflectorsLanesHoldItsGliderBeforeAndAfter) {
    const Shape snark = snarkWithItsGlider().translated(100, -40, {{}, test::unwatched()});
    const std::vector<Lane> lanes = lanesOf({snark}, {}, test::unwatched());
    ASSERT_EQ(lanes.size(), 2);
    EXPECT_EQ(lanes[0].use, Lane::Use::Arrives);
    EXPECT_EQ(lanes[0].direction, (Point{1, -1}));
    EXPECT_EQ(lanes[1].use, Lane::Use::Leaves);

    LifeWorld world = worldOf(snark, {{"topology", "open"}});
    const auto expectSame = [](const Lane& found, const Lane& alone) {
        EXPECT_EQ(found.direction, alone.direction);
        for (const int side : {0, 1}) {
            EXPECT_EQ((found.sides[side].x - alone.sides[side].x) * alone.direction.y,
                      (found.sides[side].y - alone.sides[side].y) * alone.direction.x);
        }
    };
    expectSame(
        lanes[0],
        lanesOf(world.engine().pattern(Box{102, -20, 3, 3}, test::unwatched()), {}, test::unwatched()).at(0));
    run(world, 201);
    clearInside(world, *snark.bounds(), test::unwatched());
    expectSame(lanes[1], lanesOf(world.pattern(test::unwatched()), {}, test::unwatched()).at(0));
}

} // namespace
} // namespace cellarium::life
