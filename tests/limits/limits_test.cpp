// Small files that ask for too much, given to the real program under caps on memory and processor time.

#include "limits/bombs.hpp"
#include "support/dice.hpp"
#include "support/scratch_folder.hpp"

#include <gtest/gtest.h>
#include <map>
#include <sys/wait.h>

namespace cellarium::test {
namespace {

/// The program must end with this status and say so much. `command` is followed by the file's name.
testing::AssertionResult endsWith(int status, const std::string& message, const std::string& command,
                                  const std::string& bytes) {
    const ScratchFolder folder;
    folder.write("file", bytes);
    setenv("CLI", CELLARIUM_CLI, 1);
    setenv("SCRATCH", folder.path().c_str(), 1);
    // A gigabyte, and many times the seconds that it should take: the cap is there to catch a runaway.
    const std::string script = R"(cd "$SCRATCH"; ulimit -v 1048576; ulimit -t 20; "$CLI" )" + command +
                               " file --threads 1 >said 2>&1; exit $?";
    const int found = WEXITSTATUS(std::system(script.c_str()));
    const std::string said = folder.read("said");
    return testing::AssertionResult(found == status && said.find(message) != std::string::npos)
           << "status " << found << ": " << said.substr(0, 500);
}

testing::AssertionResult isRefused(const std::string& message, const std::string& command,
                                   const std::string& bytes) {
    return endsWith(1, message, command, bytes);
}

/// A square of this level, with a glider in every 8 × 8 cells.
std::string fullMacrocell(const std::string& rule, int rootLevel) {
    std::ostringstream text;
    text << "[M2]\n#R " << rule << "\n.*$..*$***$\n";
    for (int level = 4; level <= rootLevel; ++level) {
        text << level << repeated(" " + std::to_string(level - 3), 4) << '\n';
    }
    return text.str();
}

TEST(VastClaims, InPatterns) {
    EXPECT_TRUE(endsWith(0, "Population", "life", "x = 999999999999, y = 999999999999\n3o!"));
    EXPECT_TRUE(isRefused("at most 1,000,000", "life", "x = 1, y = 1, rule = B3/S23:T999999999999\no!"));
    EXPECT_TRUE(isRefused("file:2: the position", "life", "#Life 1.05\n#P 99999999999999999999 0\n*\n"));
    EXPECT_TRUE(isRefused("file:2: the position", "life", "#Life 1.06\n0 99999999999999999999\n"));
    EXPECT_TRUE(isRefused("2,500 digits", "life", "#CXRLE Gen=" + repeated("9", 200'000) + "\n3o!"));
    EXPECT_TRUE(isRefused("too many cells", "life", fullMacrocell("B3/S23:T1000000", 20)));
    EXPECT_TRUE(isRefused("too many cells", "life --engine tiles", fullMacrocell("B3/S23", 50)));
    EXPECT_TRUE(isRefused("too many cells", "life --out all.rle", fullMacrocell("B3/S23", 50)));
    EXPECT_TRUE(isRefused("memory budget", "life --engine tiles", repeated("o512$", 50'000)));
}

TEST(VastClaims, InRunCounts) {
    EXPECT_TRUE(isRefused("memory budget", "life", "x = 1, y = 1\n5000000000000o!"));
    EXPECT_TRUE(isRefused("larger than 2^60", "life", "x = 1, y = 1\n" + repeated("9", 30) + "o!"));
    // Under a budget that the machine cannot honour, too.
    EXPECT_TRUE(isRefused("500,000 squares", "life --memory 100000", "x = 1, y = 1\n5000000000o!"));
    EXPECT_TRUE(isRefused("500,000 squares", "life --memory 100000", repeated("1000000o64$", 1000)));
    EXPECT_TRUE(endsWith(0, "5,000,000,000,001", "life", "x = 1, y = 1\no5000000000000$o!"));
}

TEST(VastClaims, InScenarios) {
    const auto scenario = [](const std::string& world, const std::string& side) {
        return "world = '" + world + "'\n[settings]\nwidth = " + side + "\nheight = " + side + "\n";
    };
    for (const auto& [world, largest] :
         {std::pair{"life", "1000000"}, {"desert", "16384"}, {"heat", "1024"}}) {
        const std::string depth = world == std::string("heat") ? "depth = 1024" : "";
        EXPECT_TRUE(isRefused("memory budget of 512 MB", world, scenario(world, largest) + depth));
        EXPECT_TRUE(isRefused("must be a whole number from", world, scenario(world, "5000000000000")));
    }
}

TEST(VastClaims, InTerrain) {
    const std::string terrain = "desert --terrain";
    EXPECT_TRUE(isRefused("each side must be", terrain, "ncols 5000000000000\nnrows 5000000000000\n1 2"));
    EXPECT_TRUE(isRefused("memory budget", terrain, "ncols 16384\nnrows 16384\n1 2"));
    EXPECT_TRUE(isRefused("ends after 2 elevations", terrain, "ncols 2000\nnrows 2000\n1 2"));
    EXPECT_TRUE(isRefused("each side must be", terrain, greyPng(2'000'000'000, pngChunk("IDAT", ""))));
}

TEST(Bombs, OfGzip) {
    const std::string header = "x = 1, y = 1\n";
    EXPECT_TRUE(isRefused("400 times its size", "life", gzipBomb(header + "o", "b")));
    EXPECT_TRUE(isRefused("lines for each of its bytes", "life", gzipBomb("", "\n")));
    EXPECT_TRUE(isRefused("lines for each of its bytes", "life", gzipBomb("#Life 1.06\n", "0 0\n")));
    EXPECT_TRUE(isRefused("lines for each of its bytes", "life", gzipBomb("[M2]\n", "*$\n")));
    EXPECT_TRUE(isRefused("500,000 squares", "life", gzipBomb(header, "o64$")));
    EXPECT_TRUE(isRefused("comments take", "life", gzipBomb(header, "#C a remark\n")));
}

/// The body of a saved world, up to its cells.
std::string savedStart(const std::string& world, const std::map<std::string, std::string>& settings) {
    std::string body = savedText(world) + littleEndian(0, 4) + littleEndian(settings.size(), 4);
    for (const auto& [name, value] : settings) {
        body += savedText(name) + savedText(value);
    }
    return body + savedText("0");
}

TEST(Bombs, OfZstd) {
    const std::string life = savedStart("life", {{"topology", "open"}});
    const std::string squares = life + littleEndian(0, 4);
    const std::string tree = life + littleEndian(2, 4) + littleEndian(8192, 4);
    EXPECT_TRUE(isRefused("list of notes", "life", zstdBomb(savedText("life"), '\xff')));
    EXPECT_TRUE(isRefused("more follows", "life", zstdBomb(squares, 0)));
    EXPECT_TRUE(isRefused("memory budget", "life", zstdBomb(squares, 1)));
    EXPECT_TRUE(isRefused("out of order", "life", zstdBomb(tree + littleEndian(1'000'000, 4), 1)));
    const std::string desert = savedStart("desert", {{"width", "16384"}, {"height", "16384"}});
    EXPECT_TRUE(isRefused("memory budget", "desert", zstdBomb(desert, 0)));
    const std::string heat = savedStart("heat", {{"width", "1024"}, {"height", "1024"}, {"depth", "1024"}});
    EXPECT_TRUE(isRefused("memory budget", "heat", zstdBomb(heat, 0)));
}

/// Any two of its squares may be neighbours, so moving it by a row squares their number.
TEST(Bombs, OfMacrocell) {
    constexpr int nodesPerLevel = 1000;
    Dice dice(1);
    std::ostringstream text;
    text << "[M2]\n";
    for (int level = 3; level < 25; ++level) {
        for (int node = 0; node < nodesPerLevel; ++node) {
            text << (level == 3 ? "" : std::to_string(level));
            for (int part = 0; part < 4; ++part) {
                text << (level == 3 ? dice.oneOf({"*$*$", ".*$*$", "*$.*$", "**$**$"})
                                    : " " + std::to_string((level - 4) * nodesPerLevel +
                                                           dice.between(1, nodesPerLevel)));
            }
            text << '\n';
        }
    }
    EXPECT_TRUE(isRefused("different squares", "life", text.str()));
}

TEST(Bombs, OfPng) {
    const std::string terrain = "desert --terrain";
    const std::string pixels = pngChunk("IDAT", deflatedZeros(2000));
    EXPECT_TRUE(isRefused("memory budget", terrain, greyPng(16'384, pixels)));
    EXPECT_TRUE(isRefused("far more pixels", terrain, greyPng(16, pixels)));
    // Seven gigabytes of text do not keep the picture from being read.
    const std::string text = pngChunk("zTXt", std::string{'a', 0, 0} + deflated(std::string(7'000'000, 'a')));
    const std::string picture = pngChunk("IDAT", deflated(std::string(16 * 17, '\0')));
    EXPECT_TRUE(endsWith(0, "Step", terrain, greyPng(16, repeated(text, 990) + picture)));
}

TEST(DeepNesting, InScenarios) {
    const std::string world = "world = 'life'\n";
    EXPECT_TRUE(isRefused("nested", "life", world + "a = " + repeated("[", 500'000)));
    EXPECT_TRUE(isRefused("nested", "life", world + "a = " + repeated("{a=", 300'000)));
    EXPECT_TRUE(isRefused("nest too deeply", "life", world + repeated("a.", 400'000) + "a = 1"));
    EXPECT_TRUE(isRefused("nest too deeply", "life", world + "[" + repeated("a.", 400'000) + "a]"));
    const std::string level = repeated("a.", 999) + "a = [\n{";
    EXPECT_TRUE(isRefused("nest too deeply", "life", world + repeated(level, 120) + repeated("}]", 120)));
}

TEST(DeepNesting, InMacrocell) {
    EXPECT_TRUE(endsWith(0, "Population", "life --out back.mc", fullMacrocell("B3/S23", 8191)));
    EXPECT_TRUE(isRefused("level must be from 1 to 8192", "life", fullMacrocell("B3/S23", 20'000)));
    EXPECT_TRUE(isRefused("does not come before it", "life", "[M2]\n4 1 1 1 1\n"));
}

TEST(Repetition, CostsNoMoreThanItsLength) {
    EXPECT_TRUE(endsWith(0, "Population", "life", repeated("x=1,", 60'000) + "\no!"));
    EXPECT_TRUE(isRefused("does not start a pattern", "life", repeated("1\n", 130'000)));
}

} // namespace
} // namespace cellarium::test
