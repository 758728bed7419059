#include "editing/cell_sets.hpp"
#include "life/editing/floating_pattern.hpp"
#include "life/editing/selection.hpp"
#include "life/objects/motion.hpp"
#include "support/unbounded.hpp"

namespace cellarium::life {
namespace {

LifeWorld openWorldOf(const Shape& cells, const char* engine = "tiles") {
    return worldOf(cells, {{"topology", "open"}, {"engine", engine}});
}

Cells liveIn(const LifeWorld& world, const std::optional<Box>& box = std::nullopt) {
    return cellsOf(world.engine().copy(box, test::unwatched()));
}

Cells afterOneGeneration(const LifeWorld& world) {
    auto plain = reference::PlainLife::of(world.engine());
    plain.advance(1);
    return plain.cells;
}

TEST(Building, XorAndAndPastesFollowTheirTruthTables) {
    const Shape own = randomShape({-70, -10, 150, 90}, 0.4, 1);
    const Shape pasted = randomShape({-5, 3, 100, 100}, 0.5, 2);
    const Cells a = cellsOf(own);
    const Cells b = cellsOf(pasted);
    Cells either;
    Cells both;
    std::ranges::set_symmetric_difference(a, b, std::inserter(either, either.end()), a.value_comp());
    std::ranges::copy_if(a, std::inserter(both, both.end()), [&](const auto& cell) {
        return b.contains(cell.first) || !Rect{-5, 3, 100, 100}.contains(cell.first.first, cell.first.second);
    });
    for (const char* engine : {"tiles", "hashlife"}) {
        for (const auto& [mode, expected] : {std::pair{PasteMode::Xor, either}, {PasteMode::And, both}}) {
            LifeWorld world = openWorldOf(own, engine);
            paste(world, pasted, mode, test::unwatched());
            EXPECT_EQ(liveIn(world), expected) << engine;
        }
    }
}

TEST(Building, APartAdvancesAsIfItWereAlone) {
    const Box box{0, 0, 20, 20};
    const Shape soup = randomShape({-20, -20, 70, 70}, 0.4, 3);
    LifeWorld inside = openWorldOf(soup);
    clearOutside(inside, box, test::unwatched());
    LifeWorld outside = openWorldOf(soup);
    clearInside(outside, box, test::unwatched());

    LifeWorld world = openWorldOf(soup);
    EXPECT_EQ(advanceInside(world, box, test::unwatched()), (Box{-1, -1, 22, 22}));
    Cells expected = afterOneGeneration(inside);
    expected.merge(liveIn(outside));
    EXPECT_EQ(liveIn(world), expected);
    EXPECT_EQ(world.step(), 0);

    LifeWorld other = openWorldOf(soup);
    advanceOutside(other, box, test::unwatched());
    expected = afterOneGeneration(outside);
    std::erase_if(expected,
                  [&](const auto& cell) { return box.contains(cell.first.first, cell.first.second); });
    expected.merge(liveIn(inside));
    EXPECT_EQ(liveIn(other), expected);
}

TEST(Building, ASymmetricFillHasItsSymmetryAndItsDensity) {
    using enum FillSymmetry;
    for (const auto& [symmetry, order] : {std::pair{None, 1},
                                          {Mirror, 2},
                                          {TwoMirrors, 4},
                                          {HalfTurn, 2},
                                          {Diagonal, 2},
                                          {QuarterTurn, 4},
                                          {Full, 8}}) {
        for (const int side : {80, 81}) {
            LifeWorld world = openWorldOf({});
            Progress progress;
            fillSelection(world, {-3, 7, side, side}, 0.3, 5, progress, symmetry);
            const CellList cells = listOf(world.engine().copy(std::nullopt, progress), progress);
            EXPECT_NEAR(static_cast<double>(cells.size()) / (side * side), 0.3, 0.06);
            int same = 0;
            for (const Transform& orientation : orientationsOf(Rule())) {
                same += shiftBetween(transformed({cells}, orientation).cells, cells) ? 1 : 0;
            }
            EXPECT_EQ(same, order);
        }
    }
}

TEST(Building, AFloatingShipGoesBothWaysAndAnythingElseOnlyBackToItsStart) {
    const Progress& progress = test::unwatched();
    const LifeWorld world = openWorldOf({});
    FloatingPattern ship(glider(), world, progress);
    const Shape start = ship.pattern().cells;
    for (int i = 0; i < 4; ++i) {
        ship.advance(false, progress);
    }
    EXPECT_EQ(cellsOf(ship.pattern().cells), cellsOf(start.translated(-1, -1, test::unbounded())));

    FloatingPattern pentomino(drawing({".OO", "OO", ".O"}), world, progress);
    pentomino.advance(true, progress);
    EXPECT_EQ(pentomino.pattern().cells.population(), 6);
    pentomino.turn(Turn::FlipLeftRight, progress);
    pentomino.advance(false, progress);
    EXPECT_EQ(cellsOf(pentomino.pattern().cells), cellsOf(drawing({"OO", ".OO", ".O"}, {-1, -1})));
    EXPECT_TRUE(test::refuses([&] { pentomino.advance(false, progress); }, "Only a spaceship"));
}

TEST(Building, ASelectionThatRepeatsGoesBack) {
    LifeWorld world = openWorldOf(glider());
    run(world, 5);
    Box box = *world.engine().bounds();
    for (int i = 0; i < 5; ++i) {
        box = retreatInside(world, box, test::unwatched());
    }
    EXPECT_EQ(liveIn(world), cellsOf(glider()));
    EXPECT_TRUE(
        test::refuses([&] { retreatInside(world, {0, 2, 2, 1}, test::unwatched()); }, "Only a spaceship"));
    EXPECT_EQ(liveIn(world), cellsOf(glider()));
}

TEST(Building, AGlidersLaneHoldsAllItsPhases) {
    const Lane lane = lanesOf({glider()}, {}, test::unwatched()).at(0);
    EXPECT_EQ(lane.direction, (Point{1, 1}));
    LifeWorld world = openWorldOf(glider());
    std::set<std::int64_t> diagonals;
    for (int generation = 0; generation < 12; ++generation, run(world, 1)) {
        for (const auto& [cell, colour] : liveIn(world)) {
            diagonals.insert(cell.second - cell.first);
        }
    }
    EXPECT_EQ(lane.sides[0].y - lane.sides[0].x, *diagonals.begin() - 1);
    EXPECT_EQ(lane.sides[1].y - lane.sides[1].x, *diagonals.rbegin() + 1);
    EXPECT_TRUE(lanesOf({drawing({"OOO"})}, {}, test::unwatched()).empty());
}

TEST(Building, FindsCopiesInAnyOrientationAndPhaseThatStandFree) {
    const LifeWorld world = openWorldOf(drawing({".O....OOO...O.O....O.", "..O...O......OO.....O",
                                                 "OOO....O.....O....OOO", ".....................O"}));
    EXPECT_EQ(ObjectForms(world.engine(), {0, 0, 4, 4}, test::unwatched())
                  .placesIn(world.engine(), test::unwatched())
                  .size(),
              3);
}

TEST(Building, AnotherGenerationKeepsTheCells) {
    LifeWorld world = worldOf(glider(), {{"colors", "rainbow"}});
    run(world, 3);
    const auto renumbered = withGeneration(world, 1000, test::unwatched());
    EXPECT_EQ(renumbered->step(), 1000);
    EXPECT_EQ(liveIn(asLife(*renumbered)), liveIn(world));
    EXPECT_TRUE(test::refuses(
        [] { withGeneration(worldOf(glider(), {{"rule", "B01/S1"}}), 1, test::unwatched()); }, "even"));
}

} // namespace
} // namespace cellarium::life
