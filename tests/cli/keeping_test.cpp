// However a run ends, its world is kept.

#include "cli/command_line.hpp"

namespace cellarium {
namespace {

TEST_F(CommandLine, ASavedWorldRunsOnAsIfItHadNeverStopped) {
    for (const std::string& world : everyWorld) {
        const std::string start = world + " --width 24 --height 16 --seed 3";
        const Json straight = json(start + " --steps 30");
        EXPECT_EQ(json(start + " --steps 11 --threads 1 --out a.cellarium")["step"], 11);
        for (const Json& resumed :
             {json(world + " a.cellarium --steps 19 --threads 3"), json("a.cellarium --steps 19"),
              Json::parse(outputOf("cat a.cellarium | cellarium-cli " + world + " - --steps 19 --json"))}) {
            EXPECT_EQ(resumed["step"], 30);
            EXPECT_EQ(resumed["checksum"], straight["checksum"]);
        }
    }
    expectRefusal("life a.cellarium", 1, "a.cellarium: this is a saved heat world");
}

TEST_F(CommandLine, ARunThatGoesOnContinuesItsTable) {
    for (const std::string world : {"life", "life --topology open --engine hashlife",
                                    "desert --preset evolving", "heat", "equations"}) {
        const std::string start = world + " --width 32 --height 32 --every 5";
        static_cast<void>(json(start + " --steps 30 --out whole.csv"));
        static_cast<void>(json(start + " --steps 10 --out a.cellarium --out a.csv"));
        for (const std::string steps : {"0", "5", "15"}) {
            static_cast<void>(json("a.cellarium --every 5 --out a.cellarium --out a.csv --steps " + steps));
        }
        EXPECT_EQ(folder.read("a.csv"), folder.read("whole.csv")) << world;
    }
}

TEST_F(CommandLine, ARunThatGoesOnMovesAsideWhatItCannotContinue) {
    static_cast<void>(json("life --width 32 --height 32 --steps 10 --out a.cellarium"));
    for (const std::string ending : {"csv", "nc", "gif"}) {
        if (ending == "gif" && !has("ffmpeg")) {
            continue;
        }
        // It has the same columns and the same last step, but is of another world.
        static_cast<void>(json("life --width 32 --height 32 --seed 2 --steps 10 --out a." + ending));
        const std::string first = folder.read("a." + ending);
        const std::string goOn = "a.cellarium --steps 5 --out a." + ending;
        EXPECT_TRUE(mentions(shell("cellarium-cli " + goOn).errors, "a.earlier." + ending));
        EXPECT_EQ(folder.read("a.earlier." + ending), first);
        if (ending != "gif") { // The same part once more replaces its own file, in silence.
            static_cast<void>(json(goOn));
        }
    }
    EXPECT_EQ(netcdfValues("a.nc", "step"), (std::vector<float>{10, 15}));
}

TEST_F(CommandLine, ARunThatGoesOnKeepsATableThatWasSorted) {
    static_cast<void>(json("life --width 32 --height 32 --steps 9 --out a.cellarium --out b.csv"));
    const std::string sorted = shell("sort -r b.csv | tee a.csv").output;
    EXPECT_EQ(shell("cellarium-cli a.cellarium --steps 5 --out a.csv").status, 0);
    EXPECT_EQ(folder.read("a.earlier.csv"), sorted);
}

TEST_F(CommandLine, ACheckpointKeepsTheSamplesThroughAKill) {
    const std::string files = " --every 1000 --out a.cellarium --out a.csv --out a.nc";
    EXPECT_EQ(shell("cellarium-cli desert --width 16 --height 16 --steps 1e12 --checkpoint 0.5" + files +
                    " & while kill -0 $! && [ ! -e a.cellarium ]; do sleep 0.02; done; kill -9 $!; wait $!")
                  .status,
              128 + SIGKILL);
    const int saved = json("a.cellarium")["step"];
    EXPECT_EQ(shell("cellarium-cli a.cellarium --steps 1" + files).status, 0);
    // A kill between two of a checkpoint's files leaves the table ahead of the world, and so in two parts.
    const std::string rows = shell("cat a.earlier.csv a.csv").output;
    const std::vector<float> steps = netcdfValues("a.earlier.nc", "step");
    for (int step = 0; step < saved; step += 1000) {
        EXPECT_TRUE(mentions(rows, '\n' + std::to_string(step) + ','));
        EXPECT_EQ(steps.at(step / 1000), step);
    }
}

TEST_F(CommandLine, AFileNeedsNoCommand) {
    folder.write("s.toml", "world = 'heat'");
    folder.write("info", "3o!");
    EXPECT_EQ(json("s.toml")["world"], "heat");
    EXPECT_EQ(json("r.rle --steps 1103")["population"], 116);
    EXPECT_TRUE(json("info").contains("version"));
    expectRefusal("none.cellarium", 1, "cannot open none.cellarium");
}

TEST_F(CommandLine, WarnsOfAFormatThatDropsColours) {
    const Outcome outcome = shell("cellarium-cli life --colors rainbow --steps 3 --out a.rle");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(mentions(outcome.errors, "keeps no colours"));
}

TEST_F(CommandLine, AnOutputThatCannotBeWrittenIsReportedBeforeTheRun) {
    permissions(folder / "r.rle", std::filesystem::perms(0444));
    expectRefusal("life --colors rainbow --steps 2^60 --out r.rle", 1, "cannot write r.rle: it is read-only");
    expectRefusal("heat --steps 2^60 --out no/a.cellarium", 1, "its folder does not exist");
    expectRefusal("heat --checkpoint 5 --out a.png", 2, "--checkpoint needs a saved world");
    expectRefusal("heat --checkpoint 0 --out a.cellarium", 2, "from 0.1");
}

TEST_F(CommandLine, AWriteThatFailsLeavesTheOldFile) {
    for (const std::string file : {"a.cellarium", "a.rle", "a.png", "a.csv", "a.nc"}) {
        folder.write(file, "old");
        const Outcome outcome =
            shell("ulimit -f 8; cellarium-cli life --width 500 --height 500 --steps 500 --out " + file);
        EXPECT_EQ(outcome.status, 1) << file;
        EXPECT_TRUE(mentions(outcome.errors, "cannot write " + file + ": File too large"));
        EXPECT_EQ(folder.read(file), "old");
    }
    EXPECT_EQ(folder.names().size(), 8);
    EXPECT_TRUE(folder.read("a.partial.csv").starts_with("step,"));
}

TEST_F(CommandLine, ATableThatFillsTheDiskKeepsItsWholeRows) {
    const std::string run = "cellarium-cli life --steps 900 --engine tiles --out ";
    const Outcome outcome = shell(run + "whole.csv; ulimit -f 8; " + run + "a.csv");
    EXPECT_EQ(outcome.status, 1);
    const std::string kept = folder.read("a.csv");
    EXPECT_TRUE(
        mentions(outcome.errors, std::to_string(std::ranges::count(kept, '\n') - 1) + " rows are in a.csv"));
    EXPECT_GT(kept.size(), 4000);
    EXPECT_TRUE(kept.ends_with('\n') && folder.read("whole.csv").starts_with(kept));
}

TEST_F(CommandLine, AnExportOfAbsurdSizeIsRefusedBeforeTheRun) {
    expectRefusal("life glider.rle --topology wrap --width 100000 --height 100000 --steps 2^60 --out o.nc "
                  "--out o.cellarium",
                  1, "cannot write o.nc: NetCDF holds every cell");
    folder.write("far.lif", "#Life 1.06\n0 0\n40000 40000\n");
    expectRefusal("life far.lif --topology wrap --width 100000 --height 100000 --steps 2^60 --out o.cells", 1,
                  "too many for plaintext");
    EXPECT_EQ(folder.names().size(), 3);
}

TEST_F(CommandLine, AClosedPipeCostsNoFile) {
    // The reader has gone by the time that the pattern arrives, so the first warning meets a closed pipe.
    (void)shell("mkfifo gone; (read line < gone; cat glider.rle) | env --default-signal cellarium-cli life - "
                "--colors rainbow --steps 3 "
                "--out t.rle --out t.png --out t.mc 2>&1 | (exec <&-; echo > gone)");
    for (const char* name : {"t.rle", "t.png", "t.mc"}) {
        EXPECT_TRUE(exists(folder / name)) << name;
    }
}

TEST_F(CommandLine, AFolderMayHaveABackslashInItsName) {
    create_directory(folder / "a\\b");
    EXPECT_EQ(json("life --out 'a\\b/o.nc'")["step"], 0);
    EXPECT_TRUE(folder.read("a\\b/o.nc").starts_with("\x89HDF"));
}

TEST_F(CommandLine, ItGoesOnWithTheThreadsAndTheMemoryThatItsLimitsAllow) {
    const Outcome outcome = shell("ulimit -v 1000000; cellarium-cli desert --threads 64 --steps 50 --json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(mentions(outcome.errors, "of the 64 threads"));
    EXPECT_EQ(Json::parse(outcome.output)["checksum"], json("desert --steps 50")["checksum"]);
    EXPECT_EQ(Json::parse(outputOf("ulimit -d 409600; cellarium-cli info --json"))["memory"], 200);
}

TEST_F(CommandLine, ALongLineOfCellsTakesLittleMemory) {
    folder.write("line.rle", "5000000o!");
    EXPECT_EQ(json("life line.rle")["engine"], "hashlife");
    EXPECT_EQ(json("life line.rle --memory 64")["population"], 5'000'000);
}

TEST_F(CommandLine, ARunThatOutgrowsItsMemoryKeepsItsLastGeneration) {
    const std::string soup = "life --topology open --width 1000 --height 1000 --engine tiles";
    const Outcome outcome = shell("cellarium-cli " + soup + " --memory 1 --steps 1e6 --out last.rle --json");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(mentions(outcome.errors, "stopped at generation"));
    const Json result = Json::parse(outcome.output);
    EXPECT_GT(result["seconds"], 0);
    EXPECT_EQ(json("life last.rle")["checksum"],
              json(soup + " --steps " + result["step"].dump())["checksum"]);
}

TEST_F(CommandLine, ASignalStopsTheRunAndKeepsTheSamples) {
    // The series is written after the signal is watched for, and the trial file stays empty.
    const Outcome outcome =
        shell("cellarium-cli heat --width 8 --steps 2^60 --every 1 --out a.csv --json & "
              "while kill -0 $! && [ -z \"$(find . -name '*.part' -size +1)\" ]; do sleep 0.02; done; "
              "kill $!; wait $!");
    EXPECT_EQ(outcome.status, 128 + SIGTERM);
    EXPECT_TRUE(mentions(folder.read("a.csv"), "\n" + Json::parse(outcome.output)["step"].dump() + ","));
    EXPECT_EQ(folder.names().size(), 3);
}

TEST_F(CommandLine, ARecordingThatFailsDoesNotCostTheWorld) {
    const std::string run = "heat --width 4 --height 4 --depth 4";
    const Outcome outcome = shell("ulimit -f 16; cellarium-cli " + run +
                                  " --steps 2^60 --every 1 --out a.csv --out a.cellarium --json");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(mentions(outcome.errors, "cannot write a.csv: File too large"));
    const Json result = Json::parse(outcome.output);
    EXPECT_GT(result["step"], 0);
    EXPECT_EQ(json("a.cellarium")["checksum"], result["checksum"]);
}

TEST_F(CommandLine, ARunThatOutgrowsItsMemorySavesAWorldThatGoesOn) {
    for (const std::string start :
         {"--width 450 --height 450 --colors rainbow", "--width 1500 --height 1500 --engine hashlife"}) {
        const std::string soup = "life --topology open " + start;
        const Outcome outcome =
            shell("cellarium-cli " + soup + " --memory 1 --steps 1e6 --out a.cellarium --json");
        EXPECT_EQ(outcome.status, 1);
        EXPECT_TRUE(mentions(outcome.errors, "stopped at generation"));
        const int step = Json::parse(outcome.output)["step"];
        EXPECT_EQ(json("a.cellarium --steps 9")["checksum"],
                  json(soup + " --steps " + std::to_string(step + 9))["checksum"]);
    }
}

TEST_F(CommandLine, ACheckpointOutlivesAKillAndASignalSavesTheLastStep) {
    const std::string run = "desert --width 32 --height 32 --threads 1";
    for (const int signal : {SIGKILL, SIGINT, SIGTERM, SIGHUP}) {
        SCOPED_TRACE(signal);
        // A shell would have its background jobs ignore SIGINT.
        const Outcome outcome =
            shell("rm -f a.cellarium; env --default-signal cellarium-cli " + run +
                  " --steps 1e12 --checkpoint 0.1 --out a.cellarium --json & "
                  "while kill -0 $! && [ ! -e a.cellarium ]; do sleep 0.02; done; kill -" +
                  std::to_string(signal) + " $!; wait $!");
        EXPECT_EQ(outcome.status, 128 + signal);
        const Json saved = json("a.cellarium");
        EXPECT_GT(saved["step"], 0);
        EXPECT_EQ(saved["checksum"], json(run + " --steps " + saved["step"].dump())["checksum"]);
        if (signal != SIGKILL) {
            EXPECT_TRUE(mentions(outcome.errors, "Interrupted at step"));
            EXPECT_EQ(Json::parse(outcome.output)["step"], saved["step"]);
        }
    }
}

} // namespace
} // namespace cellarium
