#include "base/text.hpp"
#include "equations/models.hpp"
#include "io/document.hpp"
#include "io/scenario.hpp"
#include "support/machines.hpp"
#include "support/scratch_folder.hpp"

#include <fstream>

namespace cellarium::equations {
namespace {

constexpr const char* growthModel = "parameters = { k_1 = 1, D = { value = 0, range = [0, 1] } }\n"
                                    "fields.P = { start = 'x', rate = 'k_1 + D * laplace(P)' }\n";

TEST(EquationWorld, ANewModelKeepsTheFieldsTheTimeAndChangedParameters) {
    const auto world = worldOf(growthModel, {{"k-1", "2"}, {"dt", "0.25"}});
    run(*world, 4);
    change(*world,
           {{"model", std::string("fields.before.start = 't'\n") + growthModel + "fields.Q.start = '2 * P'"},
            {"dt", "0.5"}});
    run(*world, 2);
    EXPECT_EQ(world->kind().views.size(), 3);
    EXPECT_EQ(world->statistic("time"), 2);
    EXPECT_EQ(probed(*world, {1, 0}, "before"), 1);
    EXPECT_EQ(probed(*world, {1, 0}, "P"), 1.5 + 4);
    EXPECT_EQ(probed(*world, {1, 0}, "Q"), 2 * (1.5 + 2));

    Settings next = world->settings();
    next.set("model", replaced(growthModel, "k_1 = 1", "k_1 = 7"));
    EXPECT_EQ(next.text("k_1"), "7");
    ASSERT_EQ(world->review(next).size(), 1);
    EXPECT_TRUE(holds(world->review(next).front().message, "no before or Q"));
}

TEST(EquationWorld, AFailedChangeChangesNothing) {
    const auto world = worldOf(growthModel);
    const auto before = test::snapshotOf(*world);
    EXPECT_TRUE(refuses([&] { change(*world, {{"model", modelOfU("log(x - 3)")}}); }, "u would start as"));
    EXPECT_TRUE(refuses([&] { change(*world, {{"model", modelOfU("P")}}); }, "line 2, column 10"));
    EXPECT_TRUE(refuses([&] { change(*world, {{"D", "2"}}); }, "from 0 to 1"));
    run(*world, 3);
    run(*before, 3);
    EXPECT_TRUE(world->settings() == before->settings());
    EXPECT_EQ(world->checksum(), before->checksum());
}

TEST(EquationWorld, DepthGivesItThreeDimensions) {
    const auto world = worldOf(modelOfU("x + z"));
    change(*world, {{"depth", "3"}});
    EXPECT_EQ(world->kind().dimensions, 3);
    EXPECT_EQ(probed(*world, {1, 0, 2}, "u"), 4);
    change(*world, {{"depth", "1"}});
    EXPECT_EQ(world->kind().dimensions, 2);
}

TEST(EquationWorld, StopsBeforeTheStepThatFailsHoweverStepsAreBatched) {
    const auto expectStop = [](const std::string& model, int step, const char* message) {
        for (const Machine& machine : test::everyMachine()) {
            const auto world = worldOf(settingsFor(model, sized(300, 200)), machine);
            const auto twin = test::snapshotOf(*world);
            EXPECT_TRUE(refuses<LimitError>([&] { run(*world, 100); }, message));
            EXPECT_EQ(world->step(), step);
            run(*twin, step);
            EXPECT_EQ(world->checksum(), twin->checksum());
        }
    };
    expectStop(modelOfU("0", "rate", "1 / (t != 11 or x < 290 or y < 150)"), 11,
               "u infinite at x = 290, y = 150; start again with a shorter step, such as dt = 0.25");
    // This one would be gone again a step later.
    expectStop(modelOfU("0", "next", "max(sqrt(-(t == 3 and x > 7)), 0)"), 3,
               "u no number (NaN) at x = 7, y = 0");
    expectStop(modelOfU("0", "next", "u + 1") + "names = ['a', 'b', 'c']", 2,
               "make u 3 at x = 0, y = 0, but its names");
}

TEST(EquationWorld, AForecastIsWhatSingleStepsGiveAndAnEditVoidsIt) {
    for (const Assignments& size : {sized(1100, 40), sized(300, 9, 9)}) {
        const Settings settings = settingsFor(modelOfU("normal()", "rate", "0.1 * laplace(u) + u / 9"), size);
        const auto world = worldOf(settings, test::everyMachine().back());
        const auto single = worldOf(settings, test::everyMachine().front());
        for (const char* key : {"time", "means.u", "minima.u", "maxima.u"}) {
            run(*world, 1);
            run(*single, 1);
            const std::vector<double> values = world->forecast(key, 3, Progress());
            ASSERT_EQ(values.size(), 3);
            for (const double value : values) {
                run(*single, 1);
                EXPECT_EQ(std::get<double>(valueOf(single->statistics(), key)), value) << key;
            }
            run(*world, 3);
        }
        ASSERT_EQ(world->forecast("means.u", 2, Progress()).size(), 2);
        for (World* each : {world.get(), single.get()}) {
            each->brush({"add-u", {3, 3}, {3, 3}, 3});
            run(*each, 2);
        }
        EXPECT_EQ(world->checksum(), single->checksum());
    }
}

/// Just below the stated limit noise dies away, and just above it the run blows up.
TEST(EquationWorld, TheCautionKnowsWhereDiffusionTurnsUnstable) {
    struct Case {
        const char* rate;
        Assignments settings;
        double limit;
    };
    for (const Case& each : std::initializer_list<Case>{{"3 * laplace(u)", {{"spacing", "2"}}, 1.0 / 3},
                                                        {"laplace(u / 2)", {{"depth", "8"}}, 1.0 / 3},
                                                        {"laplace(u)", {{"height", "1"}}, 0.5},
                                                        {"diffuse(2, u)", {{"method", "rk4"}}, 2.785 / 16},
                                                        {"advect(u, -2, 1) + laplace(u)", {}, 1.0 / 7},
                                                        {"-laplace(laplace(u))", {}, 2.0 / 64},
                                                        {"diffuse(1 + 0 * x, u)", {}, 0.25}}) {
        for (const double factor : {0.98, 1.02}) {
            SCOPED_TRACE(fmt::format("{} at {}", each.rate, factor));
            Assignments settings = each.settings;
            settings.emplace_back("dt", fmt::format("{}", factor * each.limit));
            const auto world = worldOf(modelOfU("random()", "rate", each.rate), settings);
            const std::vector<Advice> cautions = world->cautions();
            ASSERT_EQ(cautions.size(), factor > 1 ? 1 : 0);
            if (factor > 1) {
                EXPECT_TRUE(refuses<LimitError>([&] { run(*test::snapshotOf(*world), 9000); }, "dt = "));
                change(*world, cautions.front().offeredSettings);
            }
            run(*world, 9000);
            EXPECT_LT(world->statistic("maxima.u"), 1);
        }
    }
}

TEST(EquationWorld, TheCautionFindsASmallPatchAndTheStopAgreesWithIt) {
    const auto world = worldOf("fields.D.start = 'if(abs(x - 301) < 2 and abs(y - 401) < 2, 5, 0.1)'\n" +
                                   modelOfU("random()", "rate", "diffuse(D, u)"),
                               sized(512, 512));
    ASSERT_EQ(world->cautions().size(), 1);
    EXPECT_TRUE(holds(world->cautions().front().message, "below 0.05; try 0.045"));
    EXPECT_TRUE(refuses<LimitError>([&] { run(*world, 100); }, "dt = 0.045"));
}

TEST(EquationWorld, TheTimeIsWhatOneWouldWrite) {
    const auto world = worldOf(modelOfU("0"), {{"dt", "0.3"}});
    run(*world, 3);
    EXPECT_EQ(world->statistic("time"), 0.9);
}

TEST(EquationWorld, AStartReadsTheSchedulesFirstRow) {
    EXPECT_EQ(worldOf("parameters.k = 1\n" + modelOfU("k", "rate", "k"), {{"schedule", "step,k\n0,3\n5,4\n"}})
                  ->statistic("means.u"),
              3);
}

TEST(EquationWorld, BrushesStayWithinWhatTheModelExpects) {
    Progress progress;
    const auto world =
        worldOf("fields.u.start = 4\nfields.v = { range = [0, 2] }\nfields.s.names = ['no', 'yes']");
    for (const char* brush : {"remove-u", "remove-u", "add-v", "add-v", "s-yes"}) {
        world->brush({brush, {3, 3}, {3, 3}, 3});
    }
    EXPECT_EQ(probed(*world, {3, 3}, "u"), 0);
    EXPECT_EQ(probed(*world, {3, 3}, "v"), 2);
    EXPECT_EQ(std::get<std::string>(valueOf(world->probe({3, 3}), "s")), "yes");
    EXPECT_EQ(probed(*world, {7, 7}, "u"), 4);
}

TEST(EquationWorld, AFieldStartsFromAMapAndOthersFromThat) {
    const test::ScratchFolder folder;
    std::ofstream(folder / "rain.asc")
        << "ncols 2\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 30\nNODATA_value -1\n1 2\n-1 9000\n";
    const auto world = worldOf("fields.rain.start = 7\nfields.u.start = '2 * rain'",
                               sized(2, 2, 1, {{"rain-map", folder / "rain.asc"}}));
    EXPECT_EQ(wholeField(*world, "u"), (std::vector<float>{2, 4, 14, 18000}));
    EXPECT_EQ(world->extent().place->north, 260);
    ASSERT_EQ(world->cautions().size(), 1);
    EXPECT_TRUE(holds(world->cautions().front().message, "1 of the cells"));

    Progress progress;
    io::saveFile(folder / "a.cellarium", *world, {}, {}, progress);
    std::filesystem::remove(folder / "rain.asc");
    const auto back = io::openFile(folder / "a.cellarium", {}, progress).world;
    EXPECT_EQ(back->checksum(), world->checksum());
    EXPECT_EQ(back->extent().place->west, 100);
}

TEST(EquationScenario, KeepsTheModelsOwnTextAndNamesTheFilesLines) {
    const std::string model = "[parameters]\n'α' = 1 # Greek.\n\n# The field:\n[fields.u]\nrate = 'α'\n";
    const std::string heading = "\xef\xbb\xbfworld = 'equations'\ndescription = "
                                "'''\n[fields.no]\n'''\n[settings]\n# Twice.\n'α' = 2\n";
    const io::Scenario scenario = io::readScenario(replaced(heading + model, "\n", "\r\n"), "a.toml", {});
    EXPECT_EQ(scenario.settings.text("model"), model);
    std::ostringstream written;
    io::writeScenario(written, scenario, {});
    EXPECT_TRUE(io::readScenario(written.str(), "b.toml", {}).settings == scenario.settings);
    EXPECT_EQ(scenario.settings.text("α"), "2");
    EXPECT_TRUE(refuses([&] { io::readScenario(heading + model + "start = '1 + β'", "a.toml", {}); },
                        "a.toml:14: column 14: there is no name"));
}

TEST(EquationWorld, TheFileOfTheThirdFormatOpensWhole) {
    Progress progress;
    const auto world =
        io::openFile(CELLARIUM_SOURCE_DIR "/tests/io/saved/equations.cellarium", {}, progress).world;
    // It was made as P = x, rose by k_1 = 2 for 4 steps of 0.25, and then got dt = 0.5.
    run(*world, 2);
    EXPECT_EQ(world->step(), 6);
    EXPECT_EQ(world->statistic("time"), 2);
    EXPECT_EQ(probed(*world, {1, 0, 1}, "P"), 1.5 + 4);
    EXPECT_EQ(world->kind().fields.front().unit, "g/m²");
}

} // namespace
} // namespace cellarium::equations
