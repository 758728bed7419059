#include "life/fleet.hpp"
#include "support/dice.hpp"

namespace cellarium::life {
namespace {

using enum Fleet::Heading;

void expectSameInOneCall(const Shape& cells, int generations, const Machine& machine = {},
                         const char* rule = "B3/S23") {
    LifeWorld world = worldOf(cells, {{"topology", "open"}, {"rule", rule}}, machine);
    run(world, generations);
    EXPECT_EQ(world.checksum(), checksumCellByCell(cells, generations, rule));
}

TEST(LoneShips, LandAsThePlainGridSaysInEveryPhaseAndAcrossTileCorners) {
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
        Fleet fleet(symmetry);
        fleet.add(DownRight, {384, 384});
        fleet.add(Left, {-256, -511});
        const Shape cells = std::move(fleet).shape();
        LifeWorld world = worldOf(cells, {{"topology", "open"}});
        auto plain = reference::PlainLife::of(world.engine());
        run(world, 505 + symmetry);
        plain.advance(505 + symmetry);
        EXPECT_EQ(world.checksum(), plain.checksum());
    }
}

TEST(LoneShips, AGliderFliesATrillionGenerationsOnTiles) {
    constexpr std::int64_t cells = std::int64_t{1} << 38;
    LifeWorld world = worldOf(glider(), {{"topology", "open"}});
    run(world, 4 * cells);
    EXPECT_EQ(
        reference::PlainLife::of(world.engine()).cells,
        reference::PlainLife::of(worldOf(glider({cells, cells}), {{"topology", "open"}}).engine()).cells);
}

TEST(LoneShips, MeetEachOtherAndAshFromFarAway) {
    const auto machines = test::everyMachine();
    for (unsigned seed = 0; seed < test::seedCount(24); ++seed) {
        SCOPED_TRACE(seed);
        test::Dice dice(seed);
        Fleet fleet(static_cast<int>(seed % 8));
        const auto miss = [&] { return Point{dice.between(-12, 12), dice.between(-12, 12)}; };
        const std::int64_t way = dice.between(300, 900);
        fleet.add(DownRight, Point{-way, -way} + miss());
        fleet.add(dice.oneIn(2) ? UpLeft : Nowhere, Point{way, way} + miss());
        fleet.add(Right, Point{-2 * way, 0} + miss());
        fleet.add(Left, Point{dice.between(2, 3) * way, 0} + miss());
        expectSameInOneCall(std::move(fleet).shape(), static_cast<int>(dice.between(6000, 9000)),
                            machines[seed % machines.size()]);
    }
}

TEST(LoneShips, AreCaughtByAFasterShipThatIsNotCarried) {
    for (int offset = -8; offset <= 8; offset += 4) {
        Fleet fleet(0);
        fleet.add(DownRight, {1000, -1000});
        // The Schick engine has period 12.
        fleet.draw({"OOOO", "O...O.........O", "O...........OO", ".O..O..OO.....OOO", "......OOO......OOO",
                    ".O..O..OO.....OOO", "O...........OO", "O...O.........O", "OOOO"},
                   {0, offset}, -1);
        expectSameInOneCall(std::move(fleet).shape(), 6000);
    }
}

TEST(LoneShips, LeaveSoupsInOtherRules) {
    for (const char* const rule : {"B3/S23", "B36/S23", "B38/S238", "B3/S2-i34q"}) {
        SCOPED_TRACE(rule);
        const LifeWorld start = soup({{"topology", "open"}, {"width", "200"}, {"height", "200"}});
        expectSameInOneCall(start.engine().view(std::nullopt, test::unwatched()), 5000, {}, rule);
    }
}

TEST(LoneShips, AreAllThereAfterACancel) {
    Fleet fleet(0);
    fleet.draw({".O", "...O", "OO..OOO"}, {});
    fleet.add(DownRight, {2000, 2000});
    const Shape cells = std::move(fleet).shape();
    LifeWorld world = worldOf(cells, {{"topology", "open"}}, {.workers = Workers(1)});
    int looks = 0;
    Progress progress([&] {
        if (++looks == 300) {
            progress.cancel();
        }
    });
    world.advance(1'000'000'000, progress);
    const int reached = static_cast<int>(world.step().toDouble());
    ASSERT_GT(reached, 128);
    ASSERT_LT(reached, 100'000);
    EXPECT_EQ(world.checksum(), checksumCellByCell(cells, reached));
}

} // namespace
} // namespace cellarium::life
