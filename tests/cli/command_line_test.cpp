#include "cli/command_line.hpp"

#include <cellarium/simulation.hpp>

namespace cellarium {
namespace {

TEST_F(CommandLine, ReportsLife) {
    const Json result = json("life r.rle --steps 1,103 --threads 2");
    EXPECT_EQ(result["world"], "life");
    EXPECT_EQ(result["step"], 1103);
    EXPECT_EQ(result["population"], 116);
    EXPECT_EQ(result["threads"], 2);
    EXPECT_EQ(result["isa"], json("info")["isas"].back());
    EXPECT_GT(result["seconds"], 0);
    EXPECT_TRUE(result["checksum"].is_string());
    EXPECT_EQ(json("life glider.rle --steps 2^3")["bounds"], Json({2, 2, 3, 3}));
    EXPECT_TRUE(json("life --density 0")["bounds"].is_null());
    EXPECT_TRUE(mentions(outputOf("cellarium-cli life r.rle --steps 1103"), "1,103\n"));
}

TEST_F(CommandLine, AFlagWithoutEffectWarns) {
    static_cast<void>(json("desert --width 32 --height 32 --out a.cellarium"));
    for (const auto& [arguments, flag] : {std::pair{"life r.rle --density 0.1", "density"},
                                          {"life r.rle --width 30", "width"},
                                          {"life r.rle --rgb 1,2,3", "rgb"},
                                          {"life --ramp 5", "ramp"},
                                          {"life --twist left-right", "twist"},
                                          {"desert a.cellarium --crop 0,0,20,20", "crop"},
                                          {"life r.rle --scale 2 --out a.rle", "--scale"},
                                          {"life r.rle --fps 5 --out a.png", "--fps"},
                                          {"heat --yaw 5 --out a.png", "--yaw"}}) {
        const Outcome outcome = shell(std::string("cellarium-cli ") + arguments);
        EXPECT_EQ(outcome.status, 0) << arguments;
        EXPECT_TRUE(mentions(outcome.errors, flag + std::string(" has no effect")));
    }
}

TEST_F(CommandLine, ATerrainFileLeavesLandAndGroundWithoutEffectButNotFeature) {
    static_cast<void>(json("desert --width 32 --height 32 --out a.nc"));
    const std::string desert = "desert --terrain a.nc --relief 100";
    const Outcome outcome =
        shell("cellarium-cli " + desert + " --land flat --ground rock --feature 64 --json");
    EXPECT_TRUE(mentions(outcome.errors, "land has no effect while terrain is"));
    EXPECT_TRUE(mentions(outcome.errors, "ground has no effect while terrain is"));
    EXPECT_FALSE(mentions(outcome.errors, "feature"));
    EXPECT_EQ(Json::parse(outcome.output)["checksum"], json(desert + " --feature 64")["checksum"]);
    EXPECT_NE(Json::parse(outcome.output)["checksum"], json(desert)["checksum"]);
}

TEST_F(CommandLine, ReportsMeansAndLedgers) {
    const Json desert = json("desert --width 32 --height 32 --steps 20");
    for (const char* mean : {"water", "minerals", "dissolved", "organics", "heat", "life"}) {
        EXPECT_TRUE(desert["means"].at(mean).is_number());
    }
    EXPECT_EQ(desert["ledger_error"], Json({{"water", 0}, {"matter", 0}, {"land", 0}}));
    const Json heat = json("heat --scene thermal-bridge --steps 20 --probe 0,1,2");
    EXPECT_NEAR(heat["means"]["temperature"].get<double>(), 0.5, 1e-6);
    EXPECT_EQ(heat["ledger_error"], Json({{"energy", 0}}));
    EXPECT_EQ(heat["probe"]["z"], 2);
    EXPECT_EQ(heat["probe"]["energy"], 2);
}

TEST_F(CommandLine, WarnsOfFlagsThatATerrainFileSetsAside) {
    const Outcome outcome = shell("cellarium-cli life --width 20 --height 16 --out map.png && "
                                  "cellarium-cli desert --terrain map.png --width 99 --boundary wrap");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(mentions(outcome.errors, "width 20, not \"99\""));
    EXPECT_TRUE(mentions(outcome.errors, "boundary open, not \"wrap\""));
}

TEST_F(CommandLine, ProbesNegativeCoordinates) {
    const Json probe = json("life --probe -5,-3 --density 1 --colors rgb --rgb 1,2,3")["probe"];
    EXPECT_EQ(probe["x"], -5);
    EXPECT_EQ(probe["color"], Json({1, 2, 3}));
}

TEST_F(CommandLine, WritesIntegersPastDoublesAsDigits) {
    folder.write("late.rle", "#CXRLE Pos=0,0 Gen=9007199254740992\nx = 2, y = 2\n2o$2o!");
    EXPECT_EQ(json("life late.rle")["step"], 9'007'199'254'740'992);
    EXPECT_EQ(json("life late.rle --steps 1")["step"], "9007199254740993");
    // A glider moves 2^98 cells in 2^100 generations.
    EXPECT_EQ(json("life glider.rle --steps 2^100")["bounds"][0], "316912650057057350374175801344");
}

TEST_F(CommandLine, ReadsAPipeLongerThanItsReadAhead) {
    const Json saved = json("life --width 700 --height 700 --out soup.rle --out soup.rle.gz");
    for (const std::string file : {"soup.rle", "soup.rle.gz"}) {
        EXPECT_EQ(Json::parse(outputOf("cat " + file + " | cellarium-cli life - --json"))["checksum"],
                  saved["checksum"]);
    }
    EXPECT_EQ(Json::parse(outputOf("echo \"world = 'heat'\" | cellarium-cli heat - --json"))["checksum"],
              json("heat")["checksum"]);
}

TEST_F(CommandLine, FlagsOverrideTheFileWhereverTheyStand) {
    folder.write("s.toml", "world = 'life'\n[settings]\nwidth = 10\nheight = 20\ndensity = 1");
    EXPECT_EQ(json("life --width 3 --out a.rle s.toml --width=4")["population"], 80);
    const Outcome cropped = shell("cellarium-cli life glider.rle --topology closed --width 2 --height 9");
    EXPECT_EQ(cropped.status, 0);
    EXPECT_TRUE(mentions(cropped.errors, "warning: "));
}

TEST_F(CommandLine, AWrongCallExitsWithTwo) {
    expectRefusal("", 2, "Commands:");
    expectRefusal("lfe", 2, "the nearest is life");
    expectRefusal("life --widht 3", 2, "the nearest is --width");
    expectRefusal("equations --feed 0.04", 2, "parameter takes --set NAME=VALUE");
    expectRefusal("life a b", 2, "one argument too many");
    expectRefusal("life --steps", 2, "--steps needs one value");
    expectRefusal("life --steps -1", 2, "2^100");
    expectRefusal("life --width abc", 2, "from 1 to 1,000,000");
    expectRefusal("desert --width 15", 2, "from 16 to 16,384");
    expectRefusal("heat --depth 1025", 2, "from 4 to 1,024");
    expectRefusal("heat --width 1024 --depth 1024 --memory 100", 2, "--memory");
    expectRefusal("life --engine hashlife", 2, "Open");
    expectRefusal("life --threads 0", 2, "--threads");
    expectRefusal("life --isa mmx", 2, "this processor runs");
    expectRefusal("life --every 0", 2, "--every");
    expectRefusal("life --probe 50,0", 2, "x from -50 to 49");
    expectRefusal("heat --probe 1,2", 2, "X,Y,Z");
    expectRefusal("desert --view lava", 2, "suitability");
    expectRefusal("desert --out a.rle", 2, ".png");
    expectRefusal("identify", 2, "FILE");
}

TEST_F(CommandLine, AFileThatFailsExitsWithOne) {
    folder.write("bad.rle", "#N Bad\n\nx = 1, y = 1, rule = B9/S1\no!");
    folder.write("bad.toml", "world = 'heat'\n[settings]\ndepth = 0");
    expectRefusal("life none.rle", 1, "none.rle");
    expectRefusal("life bad.rle --out r.rle", 1, "bad.rle:3: ");
    expectRefusal("heat bad.toml", 1, "bad.toml:3: depth must be");
    expectRefusal("heat --steps 2^60 --out a.csv --out no/a.png", 1, "cannot write no/a.png");
    EXPECT_EQ(folder.names(), (std::set<std::string>{"bad.rle", "bad.toml", "glider.rle", "r.rle"}));
    EXPECT_EQ(json("life r.rle")["population"], 5);
}

TEST_F(CommandLine, RecordsAFilmWithoutChangingTheRun) {
    const std::string run = "life glider.rle --steps 10";
    EXPECT_EQ(json(run + " --every 4 --area -1,-1,9,7 --fit 40 --fps 5 --out=-a.gif")["checksum"],
              json(run)["checksum"]);
    EXPECT_EQ(outputOf("ffprobe -v error -count_frames -of csv=p=0 -show_entries "
                       "stream=width,height,r_frame_rate,nb_read_frames ./-a.gif"),
              "36,28,5/1,4\n");
    expectRefusal("life --steps 2^60 --area 500,0,9,9 --out a.png", 2, "holds no cell");
}

TEST_F(CommandLine, ASignalToTheWholeProcessGroupLeavesAPlayableFilm) {
    const Outcome outcome =
        shell("setsid cellarium-cli heat --width 16 --steps 2^60 --every 1 --out a.gif --json & "
              "while kill -0 $! && [ -z \"$(find . -name '*.part' -size +1)\" ]; do sleep 0.02; done; "
              "kill -TERM -$!; wait $!");
    EXPECT_EQ(outcome.status, 128 + SIGTERM);
    EXPECT_EQ(std::stoi(outputOf(
                  "ffprobe -v error -count_frames -of csv=p=0 -show_entries stream=nb_read_frames a.gif")),
              Json::parse(outcome.output)["step"].get<int>() + 1);
    EXPECT_EQ(folder.names().size(), 3);
}

TEST_F(CommandLine, HelpListsEverySetting) {
    for (const std::string& world : everyWorld) {
        const std::string help = outputOf("cellarium-cli " + world + " --help");
        for (const auto& [name, value] : Simulation::create(world, {{"width", "16"}}).settings()) {
            if (name != "rule-text" && name != "georeference") { // Only files set these.
                EXPECT_TRUE(mentions(help, "\n  --" + name + " "));
            }
        }
    }
}

TEST_F(CommandLine, SamplesTheFirstStateEveryIntervalAndTheLast) {
    for (const std::string& world : everyWorld) {
        const std::string run = world + " --width 20 --height 16 --steps 10";
        EXPECT_EQ(json(run + " --every 4 --out a.csv")["checksum"], json(run)["checksum"]);
        EXPECT_EQ(outputOf("cut -d, -f1 a.csv"), "step\n0\n4\n8\n10\n");
    }
    EXPECT_EQ(outputOf("cellarium-cli life r.rle --steps 3 --out a.csv >summary; cut -d, -f2 a.csv"),
              "population\n5\n6\n7\n9\n");
}

TEST_F(CommandLine, NetcdfHoldsTheFieldsOfEverySample) {
    if (!has("ncdump")) {
        GTEST_SKIP() << "ncdump is not installed";
    }
    for (const auto& [world, field] :
         SettingTexts{{"life", "state"}, {"desert", "water"}, {"heat", "temperature"}}) {
        SCOPED_TRACE(world);
        EXPECT_EQ(json(world + " --width 21 --height 16 --seed 3 --steps 5 --every 3 --out a.nc")["step"], 5);
        EXPECT_EQ(outputOf("ncdump -k a.nc"), "netCDF-4\n");
        const std::string header = outputOf("ncdump -h a.nc");
        for (const char* line :
             {":Conventions = \"CF-1.9\"", ":seed = 3LL", "x = 21 ;", "time:units = \"seconds since"}) {
            EXPECT_TRUE(mentions(header, line));
        }
        EXPECT_EQ(netcdfValues("a.nc", "step"), (std::vector<float>{0, 3, 5}));

        Simulation simulation = Simulation::create(world, {{"width", "21"}, {"height", "16"}, {"seed", "3"}});
        std::vector<float> expected;
        for (const int steps : {0, 3, 2}) {
            simulation.advance(steps);
            std::ranges::copy(simulation.field(field), std::back_inserter(expected));
        }
        EXPECT_TRUE(netcdfValues("a.nc", field) == expected);
        EXPECT_EQ(netcdfValues("a.nc", "x").front(), simulation.edges()->first.x.toDouble());
    }
}

TEST_F(CommandLine, PictureFlagsChangeThePicture) {
    std::set<std::string> pictures;
    const std::vector<std::string> flags{"",
                                         "--view flux",
                                         "--scale 2",
                                         "--focus 0,0,19",
                                         "--projection front",
                                         "--projection volume",
                                         "--projection volume --yaw -20",
                                         "--projection volume --pitch 5",
                                         "--projection volume --hide cut-away"};
    for (const std::string& flag : flags) {
        EXPECT_EQ(json("heat --out a.png " + flag)["step"], 0);
        pictures.insert(folder.read("a.png"));
    }
    EXPECT_EQ(pictures.size(), flags.size());
}

TEST_F(CommandLine, Identifies) {
    const Json glider = json("identify glider.rle");
    EXPECT_EQ(glider["kind"], "spaceship");
    EXPECT_EQ(glider["period"], 4);
    EXPECT_EQ(glider["displacement"], Json({1, 1}));
    EXPECT_EQ(glider["speed"], "c/4 diagonal");
    EXPECT_EQ(glider["apgcode"], "xq4_153");
    folder.write("block", "2o$2o!");
    EXPECT_EQ(json("identify block")["period"], 1);
    EXPECT_EQ(json("identify block")["displacement"], Json({0, 0}));
    EXPECT_TRUE(mentions(outputOf("echo '3o!' | cellarium-cli identify -"), "xp2_7"));
}

#if defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_F(CommandLine, AnOldProcessorGivesTheSameBits) {
    if (!has("qemu-x86_64")) {
        GTEST_SKIP() << "qemu-x86_64 is not installed";
    }
    const std::string nehalem = R"(qemu-x86_64 -cpu Nehalem "$CLI_DIR/cellarium-cli" )";
    EXPECT_EQ(Json::parse(outputOf(nehalem + "info --json"))["isas"], Json({"sse2"}));
    for (const std::string run :
         {"life --colors hybrid --fill-colors random --steps 30", "life r.rle --steps 2^10",
          "life r.rle --engine hashlife --steps 2^10", "desert --width 48 --height 32 --steps 30",
          "heat --width 20 --depth 9 --steps 30"}) {
        const Json emulated =
            Json::parse(outputOf(nehalem + run + " --out a.png --out a.csv --every 500 --json"));
        EXPECT_EQ(emulated["isa"], "sse2");
        EXPECT_EQ(emulated["checksum"], json(run)["checksum"]) << run;
    }
}
#endif

} // namespace
} // namespace cellarium
