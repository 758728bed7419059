#include "base/text.hpp"
#include "desert/deserts.hpp"
#include "desert/story/cell_outlook.hpp"
#include "desert/story/names.hpp"

namespace cellarium::desert {
namespace {

CellOutlook outlookAt(const DesertWorld& world, int x, int y) {
    return outlookOf(world.state(), world.parameters(), x, y, world.machine().isa);
}

/// Every cell's parts add up to its change, and over all cells they are the reference's ledger, to the
/// quantum.
TEST(CellOutlook, AccountsForTheWaterOfTheComingStep) {
    constexpr int width = 27;
    constexpr int height = 20;
    for (const Assignments& settings :
         {Assignments{{"preset", "evolving"}, {"founder-leaves", "1"}, {"founder-roots", "0.5"}},
          {{"preset", "evolving"}, {"founder-leaves", "1"}, {"boundary", "open"}},
          {{"boundary", "closed"}},
          {{"land", "slope"}, {"relief", "4"}}}) {
        const auto world = makeDesert(settingsWith(
            settings,
            sized(width, height,
                  {{"sowing", "0.5"}, {"rain", "0.01"}, {"threshold", "-0.3"}, {"storm-size", "16"}})));
        run(*world, 300);
        PlainDesert plain = plainCopyOf(*world);
        plain.advance(1);
        WaterOutlook sum;
        for (int cell = 0; cell < width * height; ++cell) {
            const auto [y, x] = std::div(cell, width);
            const WaterOutlook water = outlookAt(*world, x, y).water;
            ASSERT_EQ(water.rain + water.inflow - water.outflow - water.evaporation - water.seepage -
                          water.transpiration - water.runoff,
                      double{plain.water[cell]} + plain.lake[cell] - world->state().waterAt(x, y))
                << x << ',' << y;
            ASSERT_GE(std::min(water.inflow, water.outflow), 0);
            for (const auto part : {&WaterOutlook::rain, &WaterOutlook::inflow, &WaterOutlook::outflow,
                                    &WaterOutlook::evaporation, &WaterOutlook::seepage,
                                    &WaterOutlook::transpiration, &WaterOutlook::runoff}) {
                sum.*part += water.*part * quantaPerUnit;
            }
        }
        EXPECT_GT(sum.outflow, 0);
        EXPECT_EQ(sum.inflow, sum.outflow);
        EXPECT_EQ(sum.rain, plain.waterIn);
        EXPECT_EQ(sum.evaporation, plain.outByCause["water_out.evaporation"]);
        EXPECT_EQ(sum.seepage, plain.outByCause["water_out.seepage"]);
        EXPECT_EQ(sum.transpiration, plain.outByCause["water_out.transpiration"]);
        EXPECT_EQ(sum.runoff, plain.outByCause["water_out.runoff"]);
    }
}

TEST(CellOutlook, WaterRunsSouthDownASlopeAlsoAcrossItsSeam) {
    const auto world =
        makeDesert(sized(16, 24, {{"land", "slope"}, {"weather", "steady"}, {"rain", "0.01"}}));
    run(*world, 40);
    for (const int y : {0, 12, 23}) {
        EXPECT_PRED2(holds, world->explain({5, y}, {}).reason, " runs south") << y;
    }
    EXPECT_EQ(world->explain({5, 24}, {}).reason, "");
}

/// An even stand at noon, with all that it needs.
std::unique_ptr<DesertWorld> evenStandOf(Genome genome) {
    auto world =
        makeDesert(sized(16, 16, {{"preset", "evolving"}, {"land", "flat"}, {"rain", "0"}, {"origin", "0"}}));
    State& state = world->state();
    state.step = 300;
    for (int cell = 0; cell < 16 * 16; ++cell) {
        state.genomes.row(cell / 16)[cell % 16] = genome;
        for (const auto& [field, value] : {std::pair(Field::Water, 0.5),
                                           {Field::Heat, 0.5},
                                           {Field::Organics, 1},
                                           {Field::Dissolved, 1},
                                           {Field::Life, 0.25}}) {
            state.set(field, cell % 16, cell / 16, value);
        }
    }
    return world;
}

void setEverywhere(DesertWorld& world, Field field, double value) {
    for (int cell = 0; cell < 16 * 16; ++cell) {
        world.state().set(field, cell % 16, cell / 16, value);
    }
}

/// In an even stand nothing spreads, so this is the cell's own growth.
double plainGrowthOf(const DesertWorld& world) {
    PlainDesert plain = plainCopyOf(world);
    const double before = plain.life[8 * 16 + 8];
    plain.advance(1);
    return plain.life[8 * 16 + 8] / before - 1;
}

constexpr Genome leafy = genomeOf(fullGene, 0, 0, 0, 0);

TEST(CellOutlook, NamesTheOneThingThatWasTakenAway) {
    struct Case {
        Genome genome;
        Field field;
        double value;
        Limit limit;
    };
    for (const Case& each : {Case{leafy, Field::Water, 0.02, Limit::Water},
                             {leafy, Field::Heat, 0.08, Limit::Cold},
                             {leafy, Field::Heat, 0.93, Limit::Heat},
                             {leafy, Field::Dissolved, 0.1, Limit::Dissolved},
                             {leafy, Field::Life, 0.95, Limit::Room},
                             {0, Field::Organics, 0.05, Limit::Organics}}) {
        SCOPED_TRACE(static_cast<int>(each.limit));
        const auto world = evenStandOf(each.genome);
        EXPECT_EQ(outlookAt(*world, 8, 8).life.limit, std::nullopt);
        setEverywhere(*world, each.field, each.value);
        const LifeOutlook life = outlookAt(*world, 8, 8).life;
        EXPECT_EQ(life.limit, each.limit);
        EXPECT_NEAR(life.growth, plainGrowthOf(*world), 1e-9);
        EXPECT_GT(life.growthUnlimited, life.growth);
    }
}

TEST(CellOutlook, KnowsWhatDaylightWouldBring) {
    const auto world = evenStandOf(leafy);
    const double atNoon = plainGrowthOf(*world);
    world->state().step += 1200;
    const LifeOutlook life = outlookAt(*world, 8, 8).life;
    EXPECT_EQ(life.limit, Limit::Light);
    EXPECT_NEAR(life.growthUnlimited, atNoon, 1e-9);
}

TEST(CellOutlook, SharesAddUpToAHundred) {
    // Rounded one by one, these would be 51, 31 and 19.
    const std::string text =
        explanationOf({.water = {.evaporation = 0.506, .seepage = 0.307, .transpiration = 0.187}});
    EXPECT_PRED2(holds, text, "(50% evaporates, 31% seeps away, 19% goes to leaves)");
}

TEST(CellOutlook, KnowsWhoEatsAndWhoIsEaten) {
    const auto world = evenStandOf(genomeOf(0, 0, fullGene, 0, 0));
    setEverywhere(*world, Field::Organics, 0.1);
    EXPECT_EQ(outlookAt(*world, 8, 8).life.limit, Limit::Prey);
    const auto meadow = evenStandOf(leafy);
    meadow->state().genomes.row(8)[8] = genomeOf(0, 0, fullGene, 0, 0);
    setEverywhere(*meadow, Field::Water, 0.005);
    EXPECT_EQ(outlookAt(*meadow, 8, 8).life.limit, Limit::Water);
    world->state().genomes.row(8)[8] = leafy;
    EXPECT_EQ(outlookAt(*world, 8, 8).life.limit, Limit::Grazers);
    EXPECT_PRED2(holds, world->explain({8, 8}, {}).reason, nameOf(leafy) + " shrinks by");
    world->state().set(Field::Life, 8, 8, 0);
    EXPECT_PRED2(holds, world->explain({8, 8}, {}).reason, " sown here would shrink by");
}

} // namespace
} // namespace cellarium::desert
