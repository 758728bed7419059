#include "cli/command_line.hpp"

#include <fmt/format.h>

namespace cellarium {
namespace {

Json untimed(Json result) {
    result.erase("seconds");
    return result;
}

/// Pattern n is a blinker if 3 divides n, and otherwise becomes a block.
std::string blinkersAndBlocks(int count) {
    std::string text;
    for (int number = 0; number < count; ++number) {
        text += number % 3 == 0 ? "xp2_7\n" : "2o$o!\n";
    }
    return text;
}

TEST_F(CommandLine, AListMayMixTheFormsOfPatterns) {
    folder.write("list",
                 "\xef\xbb\xbf#N The R-pentomino!\r\nx = 3, y = 3,\r\nrule = B3/S23\r\nb2o$2o$\r\n\r\nbo!\r\n"
                 "```\n\"Apgcode\",\"occurrences\"\n\"xp15_4r4z4r4\",\"7\"\n3o! 2o$o! Two on a line\n"
                 "[code]x = 3, y = 3, rule = LifeHistory\n.A$B.A$3A![/code]\n# The end\n");
    const Json result = json("search --patterns list");
    EXPECT_EQ(result["soups"], 5);
    // The R-pentomino leaves 25 objects, among them 8 blocks, 6 gliders and 4 blinkers.
    EXPECT_EQ(result["objects"], 29);
    EXPECT_EQ(result["census"]["xs4_33"], 9);
    EXPECT_EQ(result["census"]["xq4_153"], 7);
    EXPECT_EQ(result["samples"]["xp15_4r4z4r4"], Json{1});
    EXPECT_EQ(result["samples"]["xp2_7"], (Json{0, 2}));
    EXPECT_EQ(result["samples"]["xq4_153"], (Json{0, 4}));
    EXPECT_EQ(result["longest"][0]["soup"], 0);
    EXPECT_EQ(untimed(Json::parse(outputOf("gzip < list | cellarium-cli search --patterns - --json"))),
              untimed(result));
}

TEST_F(CommandLine, ABadPatternIsNamedAndTheOthersAreKept) {
    folder.write("list",
                 "3o!\nx = 3, y = 2\n3o$\nb?o!\nA line of prose\nxs5_33\nx = 2, y = 2\n2o$2o\n"
                 "x = 3, y = 1, rule = B36/S23\n3o!\nx = 3, y = 1, rule = B3/S23:T9,9\n3o!\nxs4_33\n2o$");
    const Outcome outcome = shell("cellarium-cli search --patterns list --json --threads 3");
    EXPECT_EQ(outcome.status, 0);
    const Json result = Json::parse(outcome.output);
    EXPECT_EQ(result["samples"], (Json{{"xp2_7", {0}}, {"xs4_33", {7}}}));
    EXPECT_EQ(result["soups"], 2);
    EXPECT_EQ(result["patterns"]["first_skipped"], (Json{1, 2, 3, 4, 5, 6, 8}));
    for (const auto& [number, line] : {std::pair{1, 4}, {2, 5}, {3, 6}, {4, 7}, {5, 9}, {6, 11}, {8, 14}}) {
        EXPECT_TRUE(mentions(outcome.errors, fmt::format("Pattern {} is skipped: list:{}: ", number, line)));
    }

    folder.write("prose", "Nothing\n");
    expectRefusal("search --patterns prose", 1, "none of its patterns");
    expectRefusal("search --patterns -", 1, "there is no pattern");
    expectRefusal("search --patterns absent", 1, "absent: cannot open");
    expectRefusal("search --patterns .", 1, "cannot read");
    expectRefusal("search --patterns r.rle --first 5", 1, "before --first");
    expectRefusal("search --patterns r.rle --seed a", 2, "cannot go with --patterns");
}

TEST_F(CommandLine, NoPatternOfAListIsMisreadInSilence) {
    folder.write("list",
                 "1\t2o$2o!\nbo$2bo$3o\n\n3o!\nx = 3, y = 3\nbo$2bo$3o\n#N Block\n2o$2o!\nxs4_33,xp2_7\n"
                 "```rle\n3o!; 2o$2o!, 3o!\n```\n");
    const Json result = Json::parse(shell("cellarium-cli search --patterns list --json").output);
    EXPECT_EQ(result["patterns"]["first_skipped"], (Json{0, 1, 3, 5}));
    EXPECT_EQ(result["samples"], (Json{{"xp2_7", {2, 6, 8}}, {"xs4_33", {4, 7}}}));
    expectRefusal("search --patterns list --patterns r.rle", 2, "takes one list");
    folder.write("joined", "3o!\nPK\3\4$!\n");
    EXPECT_TRUE(mentions(shell("cellarium-cli search --patterns joined").errors, "joined:2: a zip archive"));
}

TEST_F(CommandLine, TheRuleOfAListIsItsFirstOrTheFlags) {
    folder.write("titled", "My list\nx = 3, y = 1, rule = B36/S23\n3o!\n");
    EXPECT_EQ(Json::parse(shell("cellarium-cli search --patterns titled --json").output)["rule"], "B36/S23");

    // In B3/S2 each cell of a block has too many neighbours.
    folder.write("list", "x = 2, y = 2, rule = B3/S2\n2o$2o!\n2o$2o!\n");
    EXPECT_EQ(json("search --patterns list")["rule"], "B3/S2");
    EXPECT_EQ(json("search --patterns list")["objects"], 0);
    const Outcome outcome = shell("cellarium-cli search --patterns list --rule B3/S23 --json");
    EXPECT_EQ(Json::parse(outcome.output)["census"], (Json{{"xs4_33", 2}}));
    EXPECT_TRUE(mentions(outcome.errors, "Pattern 0 names the rule B3/S2."));
}

TEST_F(CommandLine, ResultsAreAddedOnlyWithinOneList) {
    folder.write("list", blinkersAndBlocks(3000));
    const Json whole = untimed(json("search --patterns list --threads 3"));
    EXPECT_EQ(whole["census"], (Json{{"xp2_7", 1000}, {"xs4_33", 2000}}));
    EXPECT_EQ(whole["samples"]["xp2_7"], (Json{0, 3, 6, 9, 12, 15, 18, 21, 24, 27}));
    for (const char* first : {"0", "1000", "2000"}) {
        std::ignore =
            json(fmt::format("search --patterns - --first {0} --soups 1000 --out {0}.json < list", first));
    }
    EXPECT_EQ(untimed(json("merge 2000.json 0.json 1000.json")), whole);
    expectRefusal("merge 0.json 2000.json", 1, "cannot be added");
    expectRefusal("merge 0.json 0.json", 1, "would count twice");

    folder.write("other", "3o!\n" + blinkersAndBlocks(3000));
    std::ignore = json("search --patterns other --first 1000 --out other.json");
    std::ignore = json("search --seed a --first 1000 --soups 1 --out soups.json");
    const std::string held = folder.read("0.json");
    expectRefusal("merge 0.json other.json", 1, "cannot be added");
    expectRefusal("merge 0.json soups.json", 1, "soups.json: it counts random soups");
    expectRefusal("search --patterns other --out 0.json", 1, "other patterns");
    expectRefusal("search --patterns list --first 2000 --out 0.json", 1, "can only go on from there");
    expectRefusal("search --seed a --soups 1 --out 0.json", 1, "a list of patterns");
    expectRefusal("census r.rle --out 0.json", 1, "would be lost");
    EXPECT_EQ(folder.read("0.json"), held);

    EXPECT_EQ(untimed(json("merge 0.json 1000.json --out 0.json"))["soups"], 2000);
    EXPECT_EQ(untimed(json("search --patterns list --out 0.json")), whole);
    EXPECT_EQ(untimed(Json::parse(folder.read("0.json"))), whole);
}

TEST_F(CommandLine, AnInterruptedListGoesOnFromItsFile) {
    const std::string search =
        "env --default-signal cellarium-cli search --patterns - --checkpoint 0.1 --out a.json";
    const std::string interrupt =
        " & while kill -0 $! && [ ! -e a.json ]; do sleep 0.02; done; kill -TERM $!; wait $!";
    EXPECT_EQ(shell("yes xp2_7 | " + search + interrupt).status, 128 + SIGTERM);
    const int stopped = Json::parse(folder.read("a.json"))["soups"];
    const Json resumed =
        Json::parse(outputOf(fmt::format("yes xp2_7 | {} --soups {} --json", search, stopped + 50)));
    EXPECT_EQ(resumed["census"], (Json{{"xp2_7", stopped + 50}}));

    // A pipe that falls silent is counted as far as it has come, and does not keep the signal waiting.
    const Outcome silent = shell("rm a.json; mkfifo pipe; exec 3<>pipe; " + search + " --json <pipe & " +
                                 "while kill -0 $! && [ ! -e a.json ]; do echo xs4_33 >&3; sleep 0.05; done; "
                                 "printf xs4_3 >&3; kill -TERM $!; wait $!");
    EXPECT_EQ(silent.status, 128 + SIGTERM);
    const Json counted = Json::parse(silent.output);
    EXPECT_EQ(counted["census"], (Json{{"xs4_33", counted["soups"]}}));
    EXPECT_EQ(counted["patterns"]["skipped"], 0);
}

} // namespace
} // namespace cellarium
