// Means, limits, cautions and failing recordings, as the command line meets them.

#include "cli/command_line.hpp"

#include <fmt/format.h>

namespace cellarium {
namespace {

class Runs : public CommandLine {
protected:
    Runs() {
        folder.write("beacon.rle", "x = 4, y = 4\n2o$o$3bo$2b2o!\n");
        folder.write("pulsar.rle",
                     "x = 13, y = 13\n2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$"
                     "o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!\n");
    }

    const std::string overloaded =
        "heat --scene finned-sink --width 24 --height 16 --depth 8 --air still --fins 0 ";
};

TEST_F(Runs, AMeanIsThatOfAllPhases) {
    const double pulsar = (48 + 56 + 72) / 3.0;
    const Json every = json("pulsar.rle --steps 30000 --mean-over 3000")["mean_over"];
    EXPECT_NEAR(every["population"].get<double>(), pulsar, 1e-9);
    EXPECT_EQ(every["exact"], true);
    EXPECT_EQ(json("beacon.rle --steps 30000 --mean-over 2000")["mean_over"]["population"], 7);
}

TEST_F(Runs, AMeanOverAnAstronomicalRunSaysThatItIsAnEstimate) {
    const Json sampled = json("pulsar.rle --steps 3e30 --mean-over 3e27")["mean_over"];
    EXPECT_NEAR(sampled["population"].get<double>(), (48 + 56 + 72) / 3.0, 0.001);
    EXPECT_EQ(sampled["exact"], false);
}

TEST_F(Runs, AnOverloadedSinkStopsWithAllItsEnergyAndIsNotSteady) {
    const Outcome outcome =
        shell("cellarium-cli " + overloaded + "--power 3 --until steady --json --out hot.cellarium");
    const Json result = Json::parse(outcome.output);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(mentions(outcome.errors, fmt::format("stopped at step {}: ", result["step"].get<int>())));
    EXPECT_TRUE(mentions(outcome.errors, "past the highest temperature"));
    EXPECT_EQ(result["until"]["reached"], false);
    EXPECT_EQ(result["energy_budget"]["clamping"], 0);
    EXPECT_GT(result["maxima"]["temperature"], 1.97);
    EXPECT_LT(json("hot.cellarium --power 0 --steps 100")["maxima"]["temperature"], 1.9);
}

TEST_F(Runs, ATableGainsColumnsForTheStatesOfALaterRule) {
    folder.write("rules.csv", "step,rule\n1,B3/S23/C3\n2,B3/S23/C4\n");
    folder.write("block.rle", "x = 2, y = 2\n2o$2o!\n");
    EXPECT_EQ(
        shell("cellarium-cli block.rle --engine tiles --schedule rules.csv --steps 2 --out t.csv").errors,
        "");
    EXPECT_EQ(shell("cut -d, -f 1,2,6- t.csv").output,
              "step,population,states.1,states.2,states.3\n0,4,,,\n1,4,4,0,\n2,4,4,0,0\n");
}

TEST_F(Runs, AScenarioOpensWithWhatFitsWhereAFlagIsRefused) {
    folder.write("old.toml", "world = 'heat'\n[settings]\nscene = 'heat-sink'\nwidth = 10\nheight = 10\n"
                             "depth = 10\nair = 'still'\nfins = 6\npower = 12.0\n");
    const Outcome opened = shell("cellarium-cli old.toml --steps 5");
    EXPECT_EQ(opened.status, 0);
    EXPECT_TRUE(mentions(opened.errors, "opens with fins = 4,"));
    EXPECT_TRUE(mentions(opened.errors, "opens with power = 1.6,"));
    expectRefusal("old.toml --fins 5", 2, "5 fins do not fit");
    expectRefusal(overloaded + "--power 12", 2, "a power of 12 does not fit");
    expectRefusal("heat --scene heat-sink", 2, "use scene = finned-sink");
}

TEST_F(Runs, AScheduleThatShrinksAWorldSaysWhatItDrops) {
    for (const int step : {0, 3}) {
        folder.write("plan.csv", fmt::format("step,width\n{},16\n", step));
        const std::string life = "life --width 40 --height 40 --steps ";
        const int before = json(life + std::to_string(step))["population"];
        const Outcome outcome =
            shell(fmt::format("cellarium-cli {}{} --schedule plan.csv --json", life, step));
        const int dropped = before - Json::parse(outcome.output)["population"].get<int>();
        EXPECT_GT(dropped, 100);
        EXPECT_TRUE(mentions(outcome.errors, fmt::format("at generation {}: {} live cells", step, dropped)));
    }
}

TEST_F(Runs, ARecordingThatRunsOutOfRoomKeepsItsSamplesAndAnOlderFile) {
    folder.write("run.nc", "older");
    const Outcome outcome =
        shell("ulimit -f 1200; cellarium-cli heat --width 16 --height 16 --depth 8 --steps 900 "
              "--every 10 --out run.nc --json");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(mentions(outcome.errors, "run.partial.nc"));
    EXPECT_EQ(folder.read("run.nc"), "older");
    const std::vector<float> steps = netcdfValues("run.partial.nc", "step");
    ASSERT_GT(steps.size(), 10);
    EXPECT_EQ(steps.back() + 10, Json::parse(outcome.output)["step"].get<float>());
}

TEST_F(Runs, AFilmThatRunsOutOfRoomKeepsItsFrames) {
    for (const std::string film : {"run.mp4", "run.webm", "run.gif"}) {
        const Outcome outcome =
            shell("ulimit -f 2000; cellarium-cli life --width 128 --height 128 --rule B2/S "
                  "--steps 100000 --every 1 --json --out " +
                  film);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_TRUE(mentions(outcome.errors, " are in " + film));
        EXPECT_EQ(std::stoi(outputOf("ffprobe -v error -count_frames -of csv=p=0 -show_entries "
                                     "stream=nb_read_frames " +
                                     film)),
                  Json::parse(outcome.output)["step"]);
    }
}

TEST_F(Runs, TheNameOfAStateIsNoFormulaInCsv) {
    folder.write("Odd.rule",
                 "@RULE Odd\n@NAMES\n1 =1+1\n2 a;@b\n@TABLE\nn_states:3\nneighborhood:vonNeumann\n"
                 "symmetries:none\n1,0,0,0,0,2\n");
    folder.write("odd.rle", "#CXRLE Pos=0,0\nx = 1, y = 1, rule = Odd\nA!\n");
    static_cast<void>(json("odd.rle --steps 1 --probe 0,0 --out odd.csv"));
    const std::string table = folder.read("odd.csv");
    EXPECT_TRUE(mentions(table, ",'=1+1,"));
    EXPECT_TRUE(mentions(table, ",a;'@b"));
    for (const char* formula : {",=", ";@", "\"="}) {
        EXPECT_FALSE(mentions(table, formula));
    }
}

} // namespace
} // namespace cellarium
