// Saving, loading and running on, against a world that never stopped.

#include "io/file_formats.hpp"
#include "io/saved_worlds.hpp"
#include "support/driving.hpp"
#include "support/machines.hpp"
#include "world/field_access.hpp"

namespace cellarium::io {
namespace {

std::unique_ptr<World> madeWorld(const std::string& kindName, const Assignments& settings,
                                 const Machine& machine = {}) {
    const WorldKind& kind = worldKindNamed(kindName);
    Progress progress;
    return createDocument(Settings(kind.settings), settings, machine, progress).world;
}

void runOn(World& world, const BigInt& steps) {
    Progress progress;
    world.advance(steps, progress);
}

void changeSettings(World& world, const Assignments& changes) {
    Settings settings = world.settings();
    settings.assign(changes);
    Progress progress;
    world.apply(settings, progress);
}

std::unique_ptr<World> reloaded(const World& world, const Machine& machine = {}) {
    return openText(savedBytes(world), {machine}).world;
}

void expectSameWorld(const World& actual, const World& expected) {
    EXPECT_TRUE(actual.settings() == expected.settings());
    EXPECT_EQ(actual.step(), expected.step());
    EXPECT_EQ(actual.checksum(), expected.checksum());
    const Readings readings = actual.statistics();
    for (const Reading& reading : expected.statistics()) {
        EXPECT_TRUE(reading.key == "engine" || valueOf(readings, reading.key) == reading.value)
            << reading.key;
    }
}

/// Leaves `world` further on by `steps`.
void expectToRunOnAlike(World& world, const BigInt& steps,
                        const std::vector<Machine>& machines = {Machine()}) {
    const std::string bytes = savedBytes(world);
    const auto before = test::snapshotOf(world);
    runOn(world, steps);
    for (const Machine& machine : machines) {
        SCOPED_TRACE(test::describe(machine));
        const auto loaded = openText(bytes, {machine}).world;
        expectSameWorld(*loaded, *before);
        EXPECT_TRUE(savedBytes(*loaded) == bytes);
        runOn(*loaded, steps);
        expectSameWorld(*loaded, world);
    }
}

TEST(SavedWorld, EveryKindRunsOnAlikeOnEveryMachineAfterEveryBrush) {
    for (const WorldKind* kind : worldKinds()) {
        SCOPED_TRACE(kind->name);
        const auto world = smallWorld(*kind).world;
        runOn(*world, 37);
        int place = 0;
        for (const BrushSpec& brush : kind->brushes) {
            ++place;
            if (!brush.needs.holdsIn(world->settings())) {
                expectToRunOnAlike(*world, 21, test::everyMachine());
                changeSettings(*world, {{brush.needs.setting, brush.needs.choices.front()}});
            }
            const double strength = brush.group == "Sources" ? 0.01 : 0.7; // A strong sink would stop heat.
            world->brush({brush.name, {place % 20, 2}, {place % 20, 9}, 3, strength});
        }
        expectToRunOnAlike(*world, 21, test::everyMachine());
    }
}

TEST(SavedWorld, KeepsATorusThatWasWidenedForItsRule) {
    for (const char* shift : {"shift-x", "shift-y"}) {
        // A shift by the whole side is none, but it would be one on the ten cells that Bosco needs.
        const auto world =
            madeWorld("life", {{"width", "3"}, {"height", "3"}, {shift, "3"}, {"rule", "Bosco"}});
        expectSameWorld(*reloaded(*world), *world);
    }
}

TEST(SavedWorld, KeepsNotesByteForByte) {
    const Notes notes{"<b>x</b>", "Zoë", {"", std::string("a\0b\xff", 4), " world = 'heat' "}};
    const Document opened = openText(savedBytes(*madeWorld("life", {}), notes));
    EXPECT_TRUE(opened.notes == notes);
    EXPECT_EQ(opened.content, FileContent::World);
}

TEST(SavedWorld, LifeKeepsItsColoursThroughEveryChangeOfScheme) {
    const std::vector<std::string> schemes{"black", "rainbow", "rgb", "hybrid"};
    const std::array<std::string, 3> topologies{"wrap", "closed", "open"};
    int turn = 0;
    for (const char* fill : {"scheme", "random"}) {
        for (const std::string& first : schemes) {
            for (const std::string& second : schemes) {
                SCOPED_TRACE(testing::Message() << fill << ", " << first << ", " << second);
                const auto world = madeWorld("life", {{"topology", topologies[turn++ % 3]},
                                                      {"width", "531"},
                                                      {"height", "21"},
                                                      {"colors", first},
                                                      {"fill-colors", fill}});
                runOn(*world, 30);
                changeSettings(*world, {{"colors", second}, {"rgb", "9,80,200"}});
                expectToRunOnAlike(*world, 15);
                expectToRunOnAlike(*world, 16);
            }
        }
    }
}

TEST(SavedWorld, LifeMayBeEmptyOrFarFlung) {
    for (const char* engine : {"auto", "tiles", "hashlife"}) {
        const auto world = openText("#Life 1.06\n-1000000000000000 5\n0 0\n1 0\n2 0\n7 1000000000000000\n",
                                    {.overrides = {{"engine", engine}}})
                               .world;
        expectToRunOnAlike(*world, 3);
        test::clear(*world);
        expectToRunOnAlike(*world, 3);
    }
}

TEST(SavedWorld, HashLifeStaysATree) {
    const std::string gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$"
                            "10bo5bo7bo$11bo3bo$12b2o!";
    for (const char* engine : {"auto", "hashlife"}) {
        const auto world = openText(gun, {.overrides = {{"engine", engine}, {"colors", "rgb"}}}).world;
        runOn(*world, BigInt(1) << 100);
        EXPECT_LT(savedBytes(*world).size(), 10'000);
        expectToRunOnAlike(*world, 1);
    }
}

TEST(SavedWorld, ALifeThatHasMetItsBudgetSavesAndOpensWithinIt) {
    const auto small = [] { return Machine{.memory = MemoryAccount(3 << 20)}; };
    for (const char* scheme : {"black", "rainbow", "rgb", "hybrid"}) {
        SCOPED_TRACE(scheme);
        // A block that stays black, and a glider on its way into an empty tile.
        std::string cells = "#Life 1.06\n0 0\n1 0\n0 1\n1 1\n";
        for (const Point cell : {Point{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}) {
            cells += std::to_string(cell.x + 200) + " " + std::to_string(cell.y + 200) + "\n";
        }
        const auto world = openText(cells, {small(), nullptr, {{"engine", "tiles"}}}).world;
        changeSettings(*world, {{"colors", scheme}});
        runOn(*world, 9);
        const auto fill = [&] {
            for (int x = 512;; x += 512) {
                world->brush({"draw", {x, 0}, {x + 2, 0}});
                runOn(*world, 1);
            }
        };
        EXPECT_TRUE(test::refuses<LimitError>(fill, "memory budget"));
        EXPECT_TRUE(test::refuses<LimitError>([&] { runOn(*world, 1000); }, "memory budget"));

        const auto loaded = reloaded(*world, small());
        expectSameWorld(*loaded, *world);
        EXPECT_LE(loaded->memoryUsed(), world->memoryUsed());
    }
}

TEST(SavedWorld, ADesertWithFullPoolsAndExtremeRatesRunsOnAlike) {
    Assignments settings{{"width", "33"}, {"height", "16"}, {"threshold", "-1"}, {"relief", "400"}};
    for (const SettingSpec& spec : worldKindNamed("desert").settings) {
        if (spec.group == "Chemistry" || spec.group == "Life" || spec.name == "rain" || spec.name == "flow") {
            settings.emplace_back(spec.name, toText(SettingValue(spec.maximum)));
        }
    }
    const auto world = madeWorld("desert", settings);
    runOn(*world, 3000);
    for (int touch = 0; touch < 13; ++touch) {
        for (const char* brush : {"add-water", "add-minerals", "add-dissolved", "add-organics", "add-heat"}) {
            world->brush({brush, {0, 8}, {32, 8}, 200});
        }
    }
    EXPECT_EQ(std::get<double>(valueOf(world->statistics(), "means.minerals")), 6);
    expectToRunOnAlike(*world, 1);
    expectToRunOnAlike(*world, 50, test::everyMachine());
}

TEST(SavedWorld, HeatKeepsItsLedgerAtTheLimitsAndKnowsWhetherItWasEdited) {
    const auto world = madeWorld("heat", {{"width", "17"}, {"height", "9"}, {"depth", "6"}, {"noise", "1"}});
    for (const bool edited : {false, true}) {
        if (edited) {
            world->brush({"source", {2, 2, 2}, {9, 2, 2}, 3});
            world->brush({"sink", {2, 7, 3}, {9, 7, 3}, 3});
        }
        const auto loaded = reloaded(*world);
        const auto twin = test::snapshotOf(*world);
        changeSettings(*loaded, {{"width", "30"}});
        changeSettings(*twin, {{"width", "30"}});
        expectSameWorld(*loaded, *twin);
    }
    EXPECT_THROW(runOn(*world, 500), LimitError);
    const auto stopped = reloaded(*world);
    EXPECT_THROW(runOn(*stopped, 1), LimitError);
    expectSameWorld(*stopped, *world);
    world->brush({.brush = "no-source", .from = {0, 0, 2}, .to = {16, 8, 2}, .isBox = true, .depth = 6});
    expectToRunOnAlike(*world, 50);
}

TEST(SavedWorld, OverridesAreAChangeOfSettings) {
    const auto world = madeWorld("life", {{"colors", "rainbow"}});
    runOn(*world, 9);
    const Assignments overrides{{"width", "40"}, {"rule", "HighLife"}, {"density", "0.1"}};
    const Document opened = openText(savedBytes(*world), {.overrides = overrides});
    changeSettings(*world, overrides);
    expectSameWorld(*opened.world, *world);
    ASSERT_EQ(opened.warnings.size(), 2);
    EXPECT_NE(opened.warnings[0].find("density shapes only a new world"), std::string::npos);
    EXPECT_NE(opened.warnings[1].find("will be dropped"), std::string::npos);
}

TEST(SavedWorld, OtherFormatsSayWhatTheyLose) {
    const auto losses = [](const char* name, const Assignments& settings) {
        const auto world = madeWorld("life", settings);
        const FileFormat format = formatToSave(name, world->kind());
        return format.losses ? format.losses(*world).size() : 0;
    };
    EXPECT_EQ(losses("a.rle", {}), 0);
    EXPECT_EQ(losses("a.rle", {{"colors", "rgb"}}), 1);
    EXPECT_EQ(losses("a.mc", {{"fill-colors", "random"}}), 1);
    EXPECT_EQ(losses("a.rle", {{"colors", "rgb"}, {"density", "0"}}), 0);
    EXPECT_EQ(losses("a.cellarium", {{"fill-colors", "random"}}), 0);
    EXPECT_EQ(losses("a.toml", {}), 1);
}

TEST(SavedWorld, CancellingLeavesTheOldFile) {
    const test::ScratchFolder folder;
    for (const WorldKind* kind : worldKinds()) {
        const Document document = smallWorld(*kind);
        saveAs(folder / "a.cellarium", document);
        Progress cancelled;
        cancelled.cancel();
        EXPECT_THROW(saveFile(folder / "a.cellarium", *document.world, {"other"}, {}, cancelled), Cancelled);
        EXPECT_THROW(openFile(folder / "a.cellarium", {}, cancelled), Cancelled);
        EXPECT_TRUE(folder.read("a.cellarium") == savedBytes(*document.world));
        EXPECT_EQ(&kindInFile(folder / "a.cellarium"), kind);
    }
}

/// What the run that wrote a kept file reported.
struct KeptWorld {
    std::string name;
    BigInt step;
    std::uint64_t checksum;
    Assignments settings;
    std::vector<std::pair<std::string, ReadingValue>> statistics;
};

TEST(SavedWorld, TheFilesOfTheFirstFormatOpenWhole) {
    const BigInt far = BigInt(1) << 98; // A glider moves a cell in four generations.
    const std::vector<KeptWorld> keptWorlds{
        {"life",
         50,
         0x00c113a2d562c7df,
         {{"rule", "B36/S23"}, {"colors", "hybrid"}},
         {{"population", BigInt(356)}}},
        {"life-plain",
         50,
         0x1c975fdd8aef9f3b,
         {{"topology", "closed"}, {"rgb", "1,2,3"}},
         {{"population", BigInt(189)}}},
        {"life-tree", far * 4, 0x0ba2ee03033837ed, {{"topology", "open"}}, {{"bounds", Box{far, far, 3, 3}}}},
        {"desert",
         2000,
         0x7a7ce0b46c1aea6d,
         {{"terrain", "hills.asc"}, {"width", "17"}, {"threshold", "-0.5"}, {"seed", "7"}},
         {{"water_budget.in", 526.8934984207153},
          {"matter_budget.out", 386.5177240371704},
          {"ledger_error.water", 0.0},
          {"ledger_error.matter", 0.0}}},
        {"heat",
         300,
         0x2d0df783f8acd805,
         {{"scene", "finned-sink"}, {"air", "still"}, {"boundary-x", "fixed"}, {"depth", "8"}},
         {{"energy_budget.sources", 7.1994781494140625},
          {"energy_budget.boundaries", -94.83125972747803},
          {"ledger_error.energy", 0.0}}}};
    for (const KeptWorld& kept : keptWorlds) {
        SCOPED_TRACE(kept.name);
        const Document opened = openText(keptFile(kept.name));
        EXPECT_TRUE(opened.warnings.empty());
        EXPECT_TRUE(
            (opened.notes == Notes{kept.name,
                                   "Cellarium",
                                   {"Saved in format 1.", "It must open in every release: ünchanged."}}));
        EXPECT_EQ(opened.world->step(), kept.step);
        EXPECT_EQ(opened.world->checksum(), kept.checksum);
        for (const auto& [name, text] : kept.settings) {
            EXPECT_EQ(opened.world->settings().text(name), text);
        }
        for (const auto& [key, value] : kept.statistics) {
            EXPECT_TRUE(valueOf(opened.world->statistics(), key) == value) << key;
        }
        expectToRunOnAlike(*opened.world, 10);
    }
}

TEST(SavedWorld, TheFilesOfTheSecondFormatOpenWhole) {
    const auto states = openText(keptFile("life-states")).world;
    EXPECT_EQ(states->checksum(), 0x0d3a93865151f22c);
    EXPECT_EQ(states->step(), 50);
    EXPECT_TRUE(valueOf(states->statistics(), "population") == ReadingValue(BigInt(51))); // As in bgolly.
    for (const auto& [name, text] :
         Assignments{{"rule", "345/2/6"}, {"topology", "klein"}, {"shift-x", "1"}}) {
        EXPECT_EQ(states->settings().text(name), text);
    }
    expectToRunOnAlike(*states, 10);

    // A tree, in a rule that only this file has: each cell takes the state of its western neighbour.
    const auto drifted = openText(keptFile("life-rule-file")).world;
    const BigInt far = BigInt(1) << 70;
    EXPECT_EQ(drifted->checksum(), 0x1e95d54065c3e6ed);
    EXPECT_TRUE(valueOf(drifted->statistics(), "bounds") == ReadingValue(Box{far, 0, 4, 1}));
    runOn(*drifted, 5);
    EXPECT_TRUE(valueOf(drifted->probe({far + 6, 0}), "state_name") == ReadingValue(std::string("Twö")));
}

TEST(SavedWorld, AnEvolvingDesertOpensWithItsGenesAndLakes) {
    const auto kept = openText(keptFile("desert-evolving")).world;
    EXPECT_EQ(kept->step(), 600);
    EXPECT_EQ(kept->checksum(), 0xa7a081a8485083c1);
    EXPECT_GT(std::get<double>(valueOf(kept->statistics(), "traits.roots")), 0);
    EXPECT_GT(std::ranges::max(wholeField(*kept, "water")), 20);
    expectToRunOnAlike(*kept, 10);
}

TEST(SavedWorld, TheFourthFormatKeepsADesertsStoryAndItsMovedLand) {
    const auto kept = openText(keptFile("desert-story")).world;
    EXPECT_EQ(kept->checksum(), 0x73295a82ef0ec65b); // All as the run that wrote the file reported.
    EXPECT_EQ(std::get<double>(valueOf(kept->statistics(), "land_budget.initial")), 12579.591064453125);
    EXPECT_GT(std::ranges::max(wholeField(*kept, "deposit")), 0);
    ASSERT_EQ(kept->chronicle()->size(), 19U);
    EXPECT_TRUE(
        (kept->chronicle()->back() == ChronicleEntry{8640, "extinction", "No species of plants is left."}));
    std::ostringstream tree;
    Progress progress;
    formatToSave("tree.nwk", kept->kind()).write(tree, ".nwk", *kept, {}, progress);
    EXPECT_EQ(tree.str().size(), 2191U);
    EXPECT_TRUE(tree.str().starts_with("(((Alia_lunusulu:240,Alia_maphithethu:0):0,"));
    expectToRunOnAlike(*kept, 700);
}

TEST(SavedWorld, TheLifeOfAnOlderDesertIsNoNewsToItsChronicle) {
    const auto kept = openText(keptFile("desert-evolving")).world;
    runOn(*kept, 200); // Past its first census.
    EXPECT_TRUE(kept->chronicle()->empty());
}

TEST(SavedWorld, ADesertNeedsItsTerrainFileNoMore) {
    const auto world = openText(keptFile("desert")).world;
    const auto elevationAt = [&](int x, int y) {
        return std::get<double>(valueOf(world->probe({x, y}), "elevation"));
    };
    const double rise = elevationAt(0, 15) - elevationAt(8, 0);
    changeSettings(*world, {{"relief", "80"}}); // Half of what it was.
    EXPECT_GT(rise, 100);
    EXPECT_NEAR(elevationAt(0, 15) - elevationAt(8, 0), rise / 2, 1e-3);
}

} // namespace
} // namespace cellarium::io
