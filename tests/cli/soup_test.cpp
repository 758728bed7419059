#include "cli/command_line.hpp"

#include <csignal>
#include <fmt/format.h>

namespace cellarium {
namespace {

Json withoutSeconds(Json result) {
    result.erase("seconds");
    return result;
}

TEST_F(CommandLine, RangesMergeIntoTheWholeSearch) {
    const std::string search = "search --seed 'a \"b\", é' ";
    const Json whole = json(search + "--soups 300 --out whole.csv");
    for (const char* first : {"0", "100", "200"}) {
        std::ignore = json(search + "--soups 100 --first " + first + " --out " + first + ".json");
    }
    EXPECT_EQ(withoutSeconds(json("merge 200.json 0.json 100.json")), withoutSeconds(whole));
    EXPECT_TRUE(folder.read("whole.csv")
                    .starts_with("\"apgcode\",\"occurrences\"\n\"xs4_33\",\"" +
                                 whole["census"]["xs4_33"].dump() + "\"\n"));

    EXPECT_TRUE(mentions(shell("cellarium-cli merge 0.json 200.json").errors, "--first 100 --soups 100"));
    expectRefusal("merge 0.json 0.json", 1, "soups 0 to 99 would count twice");
    for (const std::string other : {"seed b", "rule B36/S125", "symmetry C2_1"}) {
        folder.write("other.json", "");
        std::ignore = json(fmt::format("{}--soups 1 --first 100 --out other.json --{}", search, other));
        expectRefusal("merge 0.json other.json", 1, "other.json: its " + other.substr(0, other.find(' ')));
    }
    expectRefusal("merge whole.csv", 1, "only the .json results");
    expectRefusal("search --soups 1", 2, "--seed is required");
}

TEST_F(CommandLine, AStoppedSearchGoesOnFromItsFile) {
    const std::string search = "search --seed a --threads 1 ";
    for (const int signal : {SIGKILL, SIGINT}) {
        const Outcome outcome = shell("rm -f a.json; env --default-signal cellarium-cli " + search +
                                      "--soups 1e12 --checkpoint 0.1 --out a.json & "
                                      "while kill -0 $! && [ ! -e a.json ]; do sleep 0.02; done; kill -" +
                                      std::to_string(signal) + " $!; wait $!");
        EXPECT_EQ(outcome.status, 128 + signal);
        const Json stopped = Json::parse(folder.read("a.json"));
        const std::string more = search + "--soups " + std::to_string(stopped["soups"].get<int>() + 50);
        const Json resumed = json(more + " --out a.json");
        EXPECT_GT(resumed["seconds"], stopped["seconds"]);
        EXPECT_EQ(withoutSeconds(resumed), withoutSeconds(json(more)));
    }
}

TEST_F(CommandLine, CensusCountsWhatAPatternLeaves) {
    const Json ash = json("census r.rle");
    EXPECT_EQ(ash["objects"], 25);
    EXPECT_EQ(ash["census"]["xq4_153"], 6);
    EXPECT_EQ(json("census r.rle --steps 2000")["census"], ash["census"]);
    EXPECT_EQ(json("census r.rle --steps 0")["census"], (Json{{"PATHOLOGICAL", 1}}));
    EXPECT_EQ(json("identify r.rle")["settles_after"], 1103);
    EXPECT_EQ(json("identify r.rle").at("minimum_rule"), "B3/S23"); // It meets every neighbourhood.
    EXPECT_EQ(json("identify glider.rle")["name"], "glider");
}

} // namespace
} // namespace cellarium
