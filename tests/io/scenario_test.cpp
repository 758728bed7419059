#include "io/documents.hpp"

#include "io/scenario.hpp"
#include "io/world_kinds.hpp"
#include "support/scratch_folder.hpp"

namespace cellarium::io {
namespace {

TEST(Scenario, TakesNaturalTomlValues) {
    const Document document = openText(R"(
        world = "life"
        name = "Soup"
        description = """
Two
lines
"""
        [settings]
        width = 1_000
        height = "30"
        density = 1
        colors = "RGB"
        rgb = [1, 2, 0xff]
    )");
    const Settings& settings = document.world->settings();
    EXPECT_EQ(settings[SettingKey<std::int64_t>{"width"}], 1000);
    EXPECT_EQ(settings[SettingKey<std::int64_t>{"height"}], 30);
    EXPECT_EQ(settings[SettingKey<double>{"density"}], 1);
    EXPECT_EQ(settings.text("colors"), "rgb");
    EXPECT_EQ(settings[SettingKey<Rgb>{"rgb"}], (Rgb{1, 2, 255}));
    EXPECT_EQ(document.notes, (Notes{"Soup", "", {"Two", "lines"}}));
}

TEST(NewDocument, WarnsOfAnOverrideThatATerrainFileSetsAside) {
    const test::ScratchFolder folder;
    std::ofstream grid(folder / "slope.asc");
    grid << "ncols 20\nnrows 16\nxllcorner 0\nyllcorner 0\ncellsize 1\n";
    for (int cell = 0; cell < 20 * 16; ++cell) {
        grid << cell << ' ';
    }
    grid.close();
    const WorldKind& desert = worldKindNamed("desert");
    Progress progress;
    const Document document =
        createDocument(Settings(desert.settings),
                       {{"terrain", folder / "slope.asc"}, {"width", "64"}, {"height", "16"}}, {}, progress);
    EXPECT_EQ(document.warnings, std::vector<std::string>{"The other settings make width 20, not \"64\"."});
}

TEST(Scenario, ReadsAsWindowsSavesIt) {
    const Document document =
        openText("\xef\xbb\xbfworld = \"heat\"\r\ndescription = '''a\r\nb'''\r\n[settings]\r\ndepth = 9");
    EXPECT_EQ(document.world->extent().depth, 9);
    EXPECT_EQ(document.notes.comments, (std::vector<std::string>{"a", "b"}));
}

TEST(Scenario, EveryMistakeNamesItsLineAndTheWayOut) {
    const Assignments mistakes{
        {"world = 'life'\n[settings]\n\nwidht = 3",
         "text:4: there is no setting \"widht\"; the nearest is \"width\""},
        {"world = 'life'\n[settings]\nwidth = 0", "text:3: width must be a whole number from 1 to 1,000,000"},
        {"world = 'life'\n[settings]\nwidth = 2.5", "text:3: width must be a whole number"},
        {"world = 'life'\n[settings]\ndensity = nan", "text:3: density must be a number from 0 to 1"},
        {"world = 'life'\n[settings]\ndensity = true", "text:3: density must be a number from 0 to 1"},
        {"world = 'life'\n[settings]\nrgb = [1, 2]", "text:3: rgb must be R,G,B"},
        {"world = 'life'\n[settings]\nrule = 'B9/S2'", "text:3: the rule"},
        {"world = 'life'\n[settings]\nwidth = 3\nwidth = 4", "text:4: "},
        {"world = 'life'\n[settings]\ntopology = wrap", "text:3: "},
        {"world = 'life'\n[settings]\nname = 'x'", "text:3: name must stand above [settings]"},
        {"world = 'life'\nwidth = 3", "text:2: width must stand below"},
        {"world = 'life'\n[setting]", "text:2: there is no key \"setting\"; the nearest is \"settings\""},
        {"world = 'life'\nsettings = 3", "text:2: settings must be a table"},
        {"world = 'life'\nname = 3", "text:2: name must be text"},
        {"\nworld = 'mars'", "text:2: there is no world \"mars\"; the worlds are life, desert, heat"},
        {"[settings]\nworld = 'life'", "text:2: world must stand above"},
        {"[settings]\nwidth = 3", "text:1: a scenario must begin by naming its world"}};
    for (const auto& mistake : mistakes) {
        EXPECT_TRUE(test::refuses([&] { openText(mistake.first); }, mistake.second));
    }
}

TEST(Scenario, RefusesWhatIsVastOrDeep) {
    EXPECT_TRUE(test::refuses([] { openText("world = 'life'\n#" + std::string(maximumScenarioBytes, 'x')); },
                              "at most 8 MB"));
    EXPECT_TRUE(
        test::refuses([] { openText("world = 'life'\na = " + std::string(100'000, '[')); }, "text:2: "));
    std::string key;
    while (key.size() < 500'000) {
        key += "a.";
    }
    EXPECT_TRUE(test::refuses([&] { openText("world = 'life'\n" + key + "a = 1"); }, "text:2: "));
}

TEST(Scenario, SettingsBeatTheirPresetAndOverridesBeatBoth) {
    const std::string text =
        "world = 'heat'\n[settings]\nboundary-x = 'wrap'\nscene = 'heat-sink'\ndepth = 8";
    EXPECT_EQ(openText(text).world->settings().text("boundary-x"), "wrap");
    EXPECT_EQ(openText(text).world->settings().text("boundary-y"), "fixed");
    EXPECT_EQ(openText(text, {.overrides = {{"scene", "empty"}}}).world->settings().text("boundary-x"),
              "insulated");
}

TEST(Scenario, ARetiredSceneKeepsItsStillAirUnlessTheFileSaysOtherwise) {
    const std::string text = "world = 'heat'\n[settings]\nscene = 'heat-sink'\ndepth = 8\n";
    EXPECT_EQ(openText(text).world->settings().text("air"), "still");
    EXPECT_EQ(openText(text + "air = 'blown'").world->settings().text("air"), "blown");
}

TEST(Scenario, EveryWorldComesBackAsItWasSaved) {
    const test::ScratchFolder folder;
    for (const WorldKind* kind : worldKinds()) {
        Document saved = smallWorld(*kind);
        saved.notes = {"A \"name\" \\ é", "Someone", {"''' \"\"\" # [settings]", "", "\tend\""}};
        saveAs(folder / "world.toml", saved);
        const Document opened = openPath(folder / "world.toml");
        EXPECT_EQ(opened.world->settings(), saved.world->settings());
        EXPECT_EQ(opened.world->checksum(), saved.world->checksum());
        EXPECT_EQ(opened.notes, saved.notes);
    }
}

TEST(Scenario, NotesThatAreNotUtf8StillMakeValidToml) {
    const test::ScratchFolder folder;
    for (const std::string name : {"Andr\xe9 x", "Andr\xe9", "\xff\x01"}) {
        Document saved = smallWorld(worldKindNamed("life"));
        saved.notes.name = name;
        saveAs(folder / "world.toml", saved);
        EXPECT_FALSE(openPath(folder / "world.toml").notes.name.empty());
    }
}

TEST(Scenario, AFileSettingFollowsTheScenario) {
    const test::ScratchFolder folder;
    std::string grid = "ncols 16\nnrows 17\nxllcorner 0\nyllcorner 0\ncellsize 1\n";
    for (int cell = 0; cell < 16 * 17; ++cell) {
        grid += std::to_string(cell) + (cell % 16 == 15 ? "\n" : " ");
    }
    folder.write("maps/hill.asc", grid);
    folder.write("first/hill.toml", "world = 'desert'\n[settings]\nterrain = '../maps/hill.asc'");
    const Document document = openPath(folder / "first/hill.toml");
    EXPECT_EQ(document.world->extent().edges, (Box{0, 0, 16, 17}));

    saveAs(folder / "second.toml", document);
    EXPECT_NE(folder.read("second.toml").find("terrain = \"maps/hill.asc\""), std::string::npos);
    EXPECT_EQ(openPath(folder / "second.toml").world->checksum(), document.world->checksum());
}

} // namespace
} // namespace cellarium::io
