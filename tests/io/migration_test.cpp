// Files of earlier releases, whose settings have since been retired.

#include "io/saved_worlds.hpp"
#include "io/scenario.hpp"
#include "support/driving.hpp"
#include "world/field_access.hpp"

namespace cellarium::io {
namespace {

double statisticOf(const World& world, std::string_view key) {
    return std::get<double>(valueOf(world.statistics(), key));
}

/// It was step,lakes,weather,rain, with storms at steps 0 and 500.
constexpr std::string_view migratedSchedule =
    "step,weather,rain\n0,round,0.01\n300,steady,\n500,round,0.002\n2000,round,0.003\n";

TEST(Migration, ADesertWithShallowLakesOpensWholeAndKeepsItsWaterFromThenOn) {
    const auto world = openText(keptFile("desert-shallow")).world;
    EXPECT_EQ(world->checksum(), 0x0dc2765939185361); // These three are as the release reported them.
    EXPECT_EQ(statisticOf(*world, "water_budget.out"), 1528.8508167266846);
    EXPECT_EQ(statisticOf(*world, "matter_budget.out"), 241.32175731658936);
    EXPECT_EQ(world->settings().text("weather"), "round");
    EXPECT_EQ(world->settings().text("schedule"), migratedSchedule);

    test::run(*world, 1400);
    EXPECT_EQ(world->settings().text("rain"), "0.003");
    EXPECT_GT(std::ranges::max(wholeField(*world, "water")), 10);
    const auto again = openText(savedBytes(*world)).world;
    EXPECT_EQ(statisticOf(*again, "water_out.unknown"), 1528.8508167266846);
    EXPECT_EQ(statisticOf(*again, "matter_out.unknown"), 241.32175731658936);
    EXPECT_EQ(statisticOf(*again, "water_out.seepage"), statisticOf(*world, "water_out.seepage"));
    EXPECT_EQ(statisticOf(*again, "water_out.edits"), 0);
    EXPECT_EQ(statisticOf(*again, "ledger_error.water"), 0);
}

TEST(Migration, TheThirdFormatKeepsEachCauseOfLoss) {
    const auto world = openText(keptFile("desert-causes")).world;
    EXPECT_EQ(world->checksum(), 0x707e8ef0e5245e96); // All as the run that wrote the file reported.
    for (const auto& [key, amount] : {std::pair{"water_out.evaporation", 17.451680183410645},
                                      {"water_out.seepage", 4.658233642578125},
                                      {"water_out.transpiration", 28.051048278808594},
                                      {"water_out.runoff", 150.8082685470581},
                                      {"water_out.unknown", 1528.8508167266846},
                                      {"matter_out.runoff", 72.79363346099854},
                                      {"matter_out.unknown", 241.32175731658936}}) {
        EXPECT_EQ(statisticOf(*world, key), amount) << key;
    }
}

TEST(Migration, TheLandOfAnOlderEvolvingDesertStaysStill) {
    const auto world = openText(keptFile("desert-evolving")).world;
    const std::vector<float> land = wholeField(*world, "elevation");
    test::run(*world, 100);
    EXPECT_EQ(wholeField(*world, "elevation"), land);
    EXPECT_EQ(statisticOf(*world, "ledger_error.land"), 0);
}

TEST(Migration, AScenarioWithEverySettingOfTheReleaseOpens) {
    Progress progress;
    const Document opened =
        openFile(CELLARIUM_SOURCE_DIR "/tests/io/saved/desert-shallow.toml", {}, progress);
    EXPECT_TRUE(opened.warnings.empty());
    EXPECT_EQ(opened.world->settings().text("threshold"), "-0.5");
    EXPECT_EQ(opened.world->settings().text("weather"), "round");
    EXPECT_EQ(opened.world->settings().text("schedule"), migratedSchedule);
}

TEST(Migration, AScheduleThatSetNothingElseGoes) {
    const Scenario scenario =
        readScenario("world = 'desert'\n[settings]\nschedule = \"step,Lakes\\n5,deep\"", "text", {});
    EXPECT_EQ(scenario.settings.text("schedule"), "");
}

TEST(Migration, WhoeverTypesWhatIsRetiredGetsTheUpgradeStep) {
    Settings settings(worldKindNamed("desert").settings);
    const auto refuses = [&](const char* name, const char* text, const char* message) {
        return test::refuses<SettingError>([&] { settings.assign({{name, text}}); }, message);
    };
    EXPECT_TRUE(refuses("lakes", "deep", "lakes has been removed: lakes are always deep, so leave it out"));
    EXPECT_TRUE(refuses("weather", "Storms", "weather = storms has been removed"));
    EXPECT_TRUE(refuses("schedule", "step,lakes\n5,deep", "lakes has been removed"));
    EXPECT_TRUE(refuses("schedule", "step,weather\n5,storms", "line 2 of the schedule: weather = storms"));
}

} // namespace
} // namespace cellarium::io
