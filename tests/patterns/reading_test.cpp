#include "patterns/pattern_support.hpp"

#include <zlib.h>

namespace cellarium::life {
namespace {

using life::cellsOf;
using life::drawing;
using life::glider;

testing::AssertionResult readsAs(const std::string& text, const life::Shape& cells,
                                 std::size_t warnings = 0) {
    try {
        const PatternRead read = readText(text);
        if (cellsOf(read.pattern.cells) == cellsOf(cells) && read.warnings.size() == warnings) {
            return testing::AssertionSuccess();
        }
        return testing::AssertionFailure()
               << text.substr(0, 200) << "\nwas read as\n"
               << written(read.pattern).substr(0, 200) << testing::PrintToString(read.warnings);
    } catch (const Error& error) {
        return testing::AssertionFailure() << text.substr(0, 200) << "\nwas refused: " << error.what();
    }
}

template <class Kind = Error>
testing::AssertionResult isRefused(const std::string& text, std::string_view messagePart) {
    return test::refuses<Kind>([&] { readText(text); }, messagePart) << "\nfor " << text.substr(0, 200);
}

std::string gliderIn(const std::string& rule) {
    return "x = 3, y = 3, rule = " + rule + "\nbo$2bo$3o!\n";
}

std::string replacedAll(const std::string& text, char letter, const std::string& replacement) {
    std::string result;
    for (const char each : text) {
        result += each == letter ? replacement : std::string(1, each);
    }
    return result;
}

/// The same cells in each format.
constexpr std::array gliderTexts{
    "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "bo$2bo$\n3o!\n",
    "!Name: Glider\n.O\n..O\nOOO\n",
    ".*.\n..*\n***\n",
    "#Life 1.05\n#D Glider\n#N\n#P 0 0\n.*\n..*\n***\n",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "[M2] (test)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "xq4_456\n",
};

TEST(PatternReading, EveryFormatMayEndAsInDos) {
    for (const std::string text : gliderTexts) {
        EXPECT_TRUE(readsAs(replacedAll(text, '\n', "\r\n") + '\x1a', glider()));
    }
}

TEST(PatternReading, PositionsMayStandUnderTheHeadingOfLife105) {
    EXPECT_TRUE(readsAs("#Life 1.05\n#N\n\n1 0\n2 1\n0 2\n1 2\n2 2\n", glider()));
}

TEST(PatternReading, TheRuleIsNotBlamedForWhatStandsBesideIt) {
    for (const std::string remark :
         {"#R is for rake\n", "#R see: the wiki\n", "#R https://example.org/a\n"}) {
        EXPECT_TRUE(readsAs(remark + gliderIn("B3/S23"), glider()));
        EXPECT_TRUE(readsAs(remark + "x = 3, y = 3\nbo$2bo$3o!", glider()));
        EXPECT_EQ(readText(remark + "3o!").pattern.notes.comments.size(), 1);
    }
    EXPECT_TRUE(isRefused("#R pentomino\nb2o$2o$bo!", "a comment starts with #C"));
    for (const char* joined : {"B3/S23bo$2bo$3o!", "B3/S23:T9,93o!", "B3/S2312bo3b2o4bo\n$3o!"}) {
        EXPECT_TRUE(
            isRefused(std::string("x = 3, y = 3, rule = ") + joined, "put a line break after the rule"));
    }
}

TEST(PatternReading, EveryFormatTakesAnyLineEndsMarksAndIndentation) {
    for (const std::string text : gliderTexts) {
        EXPECT_TRUE(readsAs(text, glider()));
        EXPECT_TRUE(readsAs(replacedAll(text, '\n', "\r\n"), glider()));
        EXPECT_TRUE(readsAs(replacedAll(text, '\n', "\r"), glider()));
        EXPECT_TRUE(readsAs(text.substr(0, text.size() - 1), glider()));
        EXPECT_TRUE(readsAs("\xef\xbb\xbf" + text, glider()));
        EXPECT_TRUE(readsAs("\n\n    " + replacedAll(text, '\n', " \t\n    "), glider()));
        EXPECT_TRUE(readsAs("> " + replacedAll(text, '\n', "\n>\xc2\xa0"), glider()));
    }
    EXPECT_TRUE(readsAs("#C one\r#C two\r\nx = 3, y = 3\nbo$\r2bo$\r\n3o!", glider()));
}

TEST(PatternReading, EveryFormatIsFoundInAPost) {
    for (const std::string text : gliderTexts) {
        for (const std::string& post :
             {"Wow! Look...\n...\n[code]" + text + "[/code]\nIs it known?\n",
              "Here it is: [CODE]" + text.substr(0, text.size() - 1) + "[/CODE] Nice.",
              "A box\n\n```text\n" + text + "```\nboo\n"}) {
            EXPECT_EQ(cellsOf(readText(post).pattern.cells), cellsOf(glider())) << post;
        }
        if (!text.starts_with("[M2]")) {
            EXPECT_EQ(cellsOf(readText(text + "\nHas anyone seen this?\n").pattern.cells), cellsOf(glider()))
                << text;
        }
    }
    EXPECT_TRUE(readsAs("Try x = 3, y = 3, rule = B3/S23 bo$2bo$3o! on a torus", glider()));
    EXPECT_TRUE(readsAs("Some prose\nbo$2bo$3o!", glider(), 1));
    EXPECT_TRUE(readsAs(gliderIn("Life") + "and\n" + gliderIn("Seeds"), glider(), 1));
}

TEST(PatternReading, TextOfNoFormatIsRefused) {
    for (const char* text : {"<html>\n<p>404: gone</p>\n</html>\n", "box", "2024", "Loading\n...\n",
                             "Notes\n*\nmore", "1,2\n3,4\n", "!important\ncolor: red"}) {
        EXPECT_TRUE(isRefused(text, "text:1: ")) << text;
    }
    EXPECT_TRUE(isRefused("", "no pattern"));
    EXPECT_TRUE(isRefused("# A heading\n", "no pattern"));
    EXPECT_TRUE(isRefused(std::string("\xff\xfex\0 \0=\0", 8), "UTF-16"));
    EXPECT_TRUE(isRefused(std::string("PK\3\4\0\n", 6) + gliderIn("Life"), "zip archive"));
}

TEST(PatternReading, WhatWebPagesLeaveInACopyIsIgnored) {
    for (const std::string text : gliderTexts) {
        EXPECT_TRUE(readsAs(replacedAll(text, '\n', "<br>\n"), glider()));
        EXPECT_TRUE(readsAs(replacedAll(text, '\n', " <br /> \n"), glider()));
    }
    EXPECT_TRUE(readsAs(replacedAll("x = 3, y = 3, rule = B3/S23\nbo$ 2bo$ 3o!", ' ', "\xc2\xa0"), glider()));
    EXPECT_TRUE(readsAs("x = 3, y = 3, rule = B3/S23<br>bo$2bo$3o!", glider()));
    EXPECT_TRUE(isRefused("x = 3, y = 3\nbo$\u200b2bo$3o!", "\"<U+200B>2bo"));
}

TEST(PatternReading, PicturesMayHaveCrossesOrSpaces) {
    EXPECT_TRUE(readsAs(".X.\n..X\nXXX\n", glider()));
    EXPECT_TRUE(readsAs(" O\n  O\nOOO\n", glider(), 1));
    EXPECT_TRUE(readsAs(">    x\n>     x\n>   xxx\n", glider(), 1));
    EXPECT_TRUE(readsAs("[code] *\n\xc2\xa0 *\n***[/code]", glider(), 1));
    EXPECT_TRUE(readsAs("O O\n\n O\n", drawing({"O.O", "", ".O"}), 1));
    EXPECT_TRUE(readsAs("  OO\n  OO\n", drawing({"OO", "OO"})));
    EXPECT_TRUE(isRefused(". O .\n. . O\nO O O\n", "is not a row"));
}

TEST(PatternReading, CataloguesRowsAndAddressesGiveTheirObject) {
    EXPECT_TRUE(readsAs(R"("xq4_456","12345")", glider()));
    for (const char* text : {"xq4_456/b36s23", "https://catagolue.hatsya.com/object/xq4_456/b36s23"}) {
        EXPECT_TRUE(readsAs(text, glider()));
        EXPECT_EQ(readText(text).pattern.rule.toString(), "B36/S23");
    }
    EXPECT_TRUE(isRefused("xs8_699", "draws 6 cells"));
}

TEST(PatternReading, RemarksThatOnlyLookLikeTagsAreComments) {
    const std::string remarks = "#G a glider\n#G 2 gliders\n#I think so\n#C PASTE it [[ ZOOM 2 ]] or PASTE\n";
    EXPECT_TRUE(readsAs(remarks + gliderIn("Life"), glider()));
    EXPECT_TRUE(readsAs("#CXRLE Zoom=2 Pos=1,2 Step=3\n" + gliderIn("Life"), glider({1, 2})));
}

TEST(PatternReading, CellsThatAreNotReadAreNeverDroppedSilently) {
    const auto warns = [](const std::string& text, std::string_view word) {
        const auto warnings = readText(text).warnings;
        return warnings.size() == 1 && warnings[0].find(word) != std::string::npos;
    };
    EXPECT_TRUE(warns(gliderIn("Life") + "#C [[ RLE a 2o!\n#C PASTE a 9 9 ]]\n", "script"));
    EXPECT_TRUE(
        warns("#B pair\n**\n#E\n#I :pair 0 0\n#I :pair 9 -1\n", "Line 4 includes a pattern with Xlife's #I"));
    for (const char* text : {"5k2h@!\n.OO\nOO\n", "O12.O\n.O\nOO\n", ".O\nO12.O\n"}) {
        EXPECT_TRUE(isRefused(text, "dblife"));
    }
    for (const char* text : {" ##\n##\n #\n", ".#.\n..#\n###\n"}) {
        EXPECT_TRUE(isRefused(text, "drawn with #"));
    }
    EXPECT_TRUE(isRefused("B.C$2A!", "LifeHistory"));
    EXPECT_TRUE(isRefused("4 5\n5 5\n", "#Life 1.06"));
}

TEST(Rle, ReadsRunsHoweverTheyAreLaidOut) {
    for (const char* text :
         {"x=3,y=3\nbo$2bo$3o!", "x = 0, y = 0\nbo$2bo$3o", "x = 1, y = 1\nbob$2bo5b$3o2$!",
          "X = 3, Y = 3, RULE = b3s23\n.A$2.A$3A!", "x = 3, y = 3\nb o $ 2 b o\n\n$3o\n!",
          "x = 3, y = 3\nbx$2by$3z!", "x = 3, y = 3\nbo$\n#C between\n2bo$3o!",
          "#P 9 9\n#R -4 7\nx = 3, y = 3\nbo$2bo$3o! 5o$ is prose\nboo!"}) {
        EXPECT_TRUE(readsAs(text, glider()));
    }
    EXPECT_TRUE(readsAs("x = 13, y = 4\n1\n2bo3$o!", drawing({"............O", "", "", "O"})));
    EXPECT_TRUE(readsAs("x = 0, y = 0\n!", {}));
    EXPECT_TRUE(readsAs("x = 3, y = 9\nbo$2bo$3o", glider(), 1));
}

TEST(Rle, ErrorsNameTheLineAndCause) {
    EXPECT_TRUE(isRefused("#C\r\nx = 3, y = 3\r\nbo$\r\n2bq$3o!", "text:4: \"q$3o!\" is not a run"));
    EXPECT_TRUE(isRefused("x = 3, y = 3\nbo$2B!", "text:2: a cell has the state 2"));
    EXPECT_TRUE(isRefused("bo$2bq$\n3o$o!", "text:1: \"q$\""));
    EXPECT_TRUE(isRefused("x = three, y = 3\nbo!", "text:1: the header"));
    EXPECT_TRUE(isRefused("x = 3, y = 3, rool = B36/S23\nbo!", "text:1: the header"));
    EXPECT_TRUE(isRefused("x = 3, y = 3\nbo$2", "incomplete"));
    EXPECT_TRUE(isRefused("#CXRLE Pos=1;2\nx = 1, y = 1\no!", "text:1: the position"));
}

TEST(Rle, KeepsNotesPositionAndGeneration) {
    const life::Pattern pattern =
        readText("#CXRLE Pos=-8,-6 Gen=123456789012345678901234567890\n#N A name\n#O Some one\n"
                 "#C first\n#C   caf\xe9\n#Created by hand\n" +
                 gliderIn("Life") + "Prose\n#C [[ ZOOM 4 ]]\n[[ THEME 2\nGPS 5 ]]\nMore prose\n")
            .pattern;
    EXPECT_EQ(cellsOf(pattern.cells), cellsOf(glider({-8, -6})));
    EXPECT_EQ(pattern.generation.toString(), "123456789012345678901234567890");
    const Notes notes{"A name",
                      "Some one",
                      {"first", "  caf\xe9", "Created by hand", "[[ ZOOM 4 ]]", "[[ THEME 2", "GPS 5 ]]"}};
    EXPECT_EQ(pattern.notes, notes);
}

TEST(PatternRules, ComeFromTheHeaderOrElseARemark) {
    const auto ruleOf = [](const std::string& text) { return readText(text).pattern.rule.toString(); };
    EXPECT_EQ(ruleOf(gliderIn("23/36")), "B36/S23");
    EXPECT_EQ(ruleOf(gliderIn("B2/S")), "B2/S");
    EXPECT_EQ(ruleOf(gliderIn("B234")), "B234/S");
    EXPECT_EQ(ruleOf(gliderIn("Day & Night")), "B3678/S34678");
    EXPECT_EQ(ruleOf("#r 23/36\nx = 1, y = 1\no!"), "B36/S23");
    EXPECT_EQ(ruleOf("#r 23/36\n" + gliderIn("B34/S34")), "B34/S34");
    EXPECT_EQ(ruleOf("x = 1, y = 1,\nrule = B36/S23\no!"), "B36/S23");
    EXPECT_EQ(ruleOf("#Life 1.05\n#R 125/36\n*\n"), "B36/S125");
    EXPECT_EQ(ruleOf("[M2]\n#R B36/S23\n*$\n"), "B36/S23");
}

TEST(PatternRules, OthersAreRefusedByName) {
    for (const char* rule : {"NoSuchRule", "B39/S23", "LifeInvestigator", "B2/S34L"}) {
        EXPECT_TRUE(isRefused("#C One\n" + gliderIn(rule), rule));
        EXPECT_TRUE(isRefused("#C One\n" + gliderIn(rule), "text:2:"));
    }
    for (const auto& [suffix, cause] : {std::pair{"K30*,20*", "only one"},
                                        {"S30,20", "one size"},
                                        {"T30+5,20+1", "not both"},
                                        {"C0,20", "endless"},
                                        {"T2000000,5", "1,000,000"},
                                        {"Q5", "written like"},
                                        {"T-5,5", "written like"}}) {
        EXPECT_TRUE(isRefused(gliderIn(std::string("B3/S23:") + suffix), cause));
    }
}

TEST(PatternRules, HistoryRulesCountTheirLiveCells) {
    const auto liveCellsOf = [](const std::string& text) {
        const Pattern pattern = readText(text).pattern;
        return cellsOf(pattern.cells.mapped(Rule().statesFrom(pattern.rule), test::unbounded()));
    };
    EXPECT_EQ(liveCellsOf("x = 3, y = 3, rule = LifeHistory\nBCD$2BE$A2C!"), cellsOf(glider()));
    EXPECT_EQ(liveCellsOf("x = 3, y = 3, rule = LifeSuper\nXpA$2HM$3p\nA!"), cellsOf(glider()));
    EXPECT_EQ(liveCellsOf("x = 3, y = 3, rule = LifeHistory\nFA$2.A$3A!"), cellsOf(glider()));
    EXPECT_EQ(liveCellsOf("[M2]\n#R LifeHistory\n1 1 2 0 3\n1 0 5 4 0\n2 1 0 0 2\n"),
              cellsOf(drawing({"O", ".O", "...O"}, {-2, -1})));
    EXPECT_EQ(liveCellsOf("[M2]\n#R LifeHistory\n1 1 6 0 0\n2 1 0 0 1\n3 0 2 0 0\n4 0 0 0 3\n"),
              cellsOf(drawing({"O", "", "..O"}, {4, 1})));
    const LifeWorld world = worldFor(readText("x = 3, y = 3, rule = LifeHistory\nBCD$2BE$A2C!").pattern);
    EXPECT_EQ(populationOf(world), 5);
    EXPECT_EQ(world.checksum(), worldFor({glider()}).checksum());
}

TEST(PatternBounds, PlaceThePatternAsGollyDoes) {
    using life::Topology;
    EXPECT_EQ(readText(gliderIn("B3/S23:T30,20")).pattern.grid, (life::Grid{Topology::Wrap, 30, 20}));
    EXPECT_EQ(readText(gliderIn("B3/S23:p7")).pattern.grid, (life::Grid{Topology::Closed, 7, 7}));
    EXPECT_EQ(readText(gliderIn("B3/S23:T0,0")).pattern.grid.topology, Topology::Open);
    EXPECT_TRUE(readsAs(gliderIn("B3/S23:P11,8"), glider({-1, -1})));
    EXPECT_TRUE(readsAs("x = 0, y = 0, rule = B3/S23:P11,8\nbo$2bo$3o!", glider({-5, -4})));
    EXPECT_TRUE(readsAs("x = 12, y = 3, rule = B3/S23:P11,8\nbo$2bo$3o!", glider({-5, -4})));
    EXPECT_TRUE(readsAs("#CXRLE Pos=4,0\n" + gliderIn("B3/S23:T11,8"), drawing({".O", "", "OO"}, {4, 0}), 1));
}

TEST(DrawnFormats, KeepEmptyRowsAndPlaceBlocks) {
    EXPECT_TRUE(readsAs("!Name: Gaps\nO\n\n\n..O*\n!late\n.O\n", drawing({"O", "", "", "..OO", ".O"})));
    EXPECT_TRUE(
        readsAs("#Life 1.05\n#P -2 -1\n**\n.\n\n*\n#P 1 0\n.*\n", drawing({"OO", "....O", "O"}, {-2, -1})));
    EXPECT_TRUE(readsAs("#Life 1.06\n0 1\n-2\t-1\n\n+0 1\n", drawing({"O", "", "..O"}, {-2, -1})));
    EXPECT_EQ(readText("!Name: N\n!Author: A\n!Text\nO\n").pattern.notes, (Notes{"N", "A", {"Text"}}));
    EXPECT_TRUE(isRefused(".O\n.X.\nOO\n", "text:2: \".X.\" is not a row"));
    EXPECT_TRUE(isRefused(".O\nsome words\nOO\n", "text:2:"));
    EXPECT_TRUE(isRefused("#Life 1.06\n0 1\n2\n", "text:3:"));
    EXPECT_TRUE(isRefused("#Life 1.06\n0 1.5\n", "text:2:"));
}

TEST(Macrocell, SharesNodesAndChecksThem) {
    EXPECT_TRUE(
        readsAs("[M2]\n*$\n4 1 0 0 1\n", drawing({"O", "", "", "", "", "", "", "", "........O"}, {-8, -7})));
    EXPECT_EQ(readText("[M2]\n#G 77\n*$\n").pattern.generation, 77);
    EXPECT_TRUE(isRefused("[M2]\n*$\n4 1 2 0 0\n", "text:3: node 2 refers to node 2"));
    EXPECT_TRUE(isRefused("[M2]\n*$\n5 1 0 0 0\n", "text:3:"));
    EXPECT_TRUE(isRefused("[M2]\n*$\n4 1 0 0\n", "text:3:"));
    EXPECT_TRUE(isRefused("[M2]\n*********$\n", "text:2:"));
    EXPECT_TRUE(isRefused("[M2]\n1 0 1 2 0\n", "text:2: a cell has the state 2"));
    EXPECT_TRUE(readsAs("[M2]\n*$\n4 1 0 0 0\n**$\n", drawing({"OO"}, {-4, -3}), 1));
}

TEST(Macrocell, StaysATreeAndRefusesToExpand) {
    std::string text = "[M2]\n*$\n";
    for (int level = 4; level <= 50; ++level) {
        text += std::to_string(level) + replacedAll("    ", ' ', " " + std::to_string(level - 3)) + "\n";
    }
    const life::Pattern pattern = readText(text).pattern;
    EXPECT_EQ(pattern.cells.population(), BigInt(1) << 94);
    EXPECT_EQ(readText(written(pattern, {PatternFormat::Macrocell})).pattern.cells.population(), BigInt(1)
                                                                                                     << 94);
    for (const auto format : {PatternFormat::Rle, PatternFormat::Plaintext, PatternFormat::Life106}) {
        EXPECT_TRUE(test::refuses<LimitError>([&] { written(pattern, {format}); }, "macrocell"));
    }
}

TEST(Apgcode, ReadsGapsAndStrips) {
    EXPECT_TRUE(readsAs("xs6_1w1x1y11zz0h", drawing({"O..O...O.....O", "", "", "", "", "", "", "", "", "",
                                                     ".O", "", "", "", ".O"})));
    EXPECT_TRUE(isRefused("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "carries no cells"));
    EXPECT_TRUE(isRefused("ov_s23", "carries no cells"));
    EXPECT_TRUE(isRefused("xs4_33y", "character 8"));
    EXPECT_TRUE(isRefused("xs4_", "character 5"));
}

TEST(Gzip, MustBeWhole) {
    const life::Pattern soup{life::randomShape({0, 0, 300, 300}, 0.5, 1)};
    const std::string packed = written(soup, {PatternFormat::Rle, true});
    EXPECT_TRUE(readsAs(packed + std::string(100, '\0'), soup.cells));
    for (const std::size_t length : {std::size_t{2}, packed.size() / 2, packed.size() - 1}) {
        EXPECT_TRUE(isRefused(packed.substr(0, length), "ends early"));
    }
    std::string damaged = packed;
    damaged[damaged.size() - 6] ^= 1; // In the checksum.
    EXPECT_TRUE(isRefused(damaged, "damaged"));

    const auto member = [](Point corner) {
        return written({glider(corner)}, {PatternFormat::Life106, true});
    };
    EXPECT_EQ(readText(member({0, 0}) + member({9, 9})).pattern.cells.population(), 10);
}

TEST(Gzip, RefusesABomb) {
    std::string spaces(std::size_t{1} << 20, ' ');
    std::string member(4096, '\0');
    z_stream zlib{.next_in = reinterpret_cast<Bytef*>(spaces.data()),
                  .avail_in = 1 << 20,
                  .next_out = reinterpret_cast<Bytef*>(member.data()),
                  .avail_out = 4096};
    ASSERT_EQ(deflateInit2(&zlib, 9, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY), Z_OK);
    EXPECT_EQ(deflate(&zlib, Z_FINISH), Z_STREAM_END);
    member.resize(zlib.total_out);
    deflateEnd(&zlib);
    EXPECT_TRUE(isRefused<LimitError>(written({glider()}, {PatternFormat::Rle, true}) +
                                          replacedAll(std::string(10'000, ' '), ' ', member),
                                      "400 times"));
}

TEST(PatternLimits, AreMetBeforeTheMemoryIsTaken) {
    EXPECT_TRUE(isRefused<LimitError>("x = 1, y = 1\no\n18446744073709551617bo!", "text:3: a run's count"));
    EXPECT_TRUE(isRefused<LimitError>("x = 1, y = 1\n999999999999999o!", "memory budget"));
    EXPECT_TRUE(isRefused<LimitError>("x = 1, y = 1\n" + replacedAll("  ", ' ', "999999999999999999$") + "o!",
                                      "2^60"));
    EXPECT_TRUE(isRefused<LimitError>("#Life 1.06\n1 99999999999999999999\n", "2^60"));
    EXPECT_TRUE(isRefused<LimitError>("#C " + std::string(300'000, 'c') + "\no!", "longer than 256 KB"));
    EXPECT_TRUE(isRefused<LimitError>(replacedAll(std::string(600'000, ' '), ' ', "#C\n"), "comments take"));
    EXPECT_TRUE(test::refuses<LimitError>(
        [] { readText(replacedAll(std::string(9000, ' '), ' ', "o64$"), 1 << 20); }, "memory budget"));
    EXPECT_EQ(readText("x = 1, y = 1\no999999999999999bo!").pattern.cells.bounds()->width,
              1'000'000'000'000'001);
}

TEST(PatternStreaming, LinesAndLineEndsMayCrossAnyBuffer) {
    const life::Shape cells = life::randomShape({0, 0, 900, 700}, 0.5, 2);
    const std::string text = written({cells});
    const auto data = text.find('\n') + 1;
    EXPECT_EQ(written(readText(text.substr(0, data) + replacedAll(text.substr(data), '\n', "")).pattern),
              text);
    const std::string rows = written({cells}, {PatternFormat::Plaintext});
    EXPECT_EQ(written(readText(replacedAll(rows, '\n', "\r\n")).pattern), text);
    // One of these has a CR LF across the end of a buffer, whatever its size.
    for (const std::string lead : {"O", "OO"}) {
        const auto tall =
            readText(lead + replacedAll(std::string(200'000, '\n'), '\n', "\r\n") + "O").pattern;
        EXPECT_EQ(tall.cells.bounds()->height, 200'001);
    }
    EXPECT_EQ(readText("O" + std::string(600'000, '.') + "O\nO").pattern.cells.bounds(),
              (Box{0, 0, 600'002, 2}));
}

TEST(PatternStreaming, ReportsProgressAndStopsWhenCancelled) {
    /// Cancels once a third has been read.
    class WatchedText : public std::stringbuf {
    public:
        WatchedText(const std::string& text, Progress& progress)
            : std::stringbuf(text), progress_(progress) {}

    private:
        std::streamsize xsgetn(char* target, std::streamsize count) override {
            if (progress_.fraction() > 0.33) {
                progress_.cancel();
            }
            return std::stringbuf::xsgetn(target, count);
        }
        Progress& progress_;
    };
    const life::Pattern soup{life::randomShape({0, 0, 1200, 1200}, 0.5, 3)};
    Progress progress;
    WatchedText buffer(written(soup), progress);
    std::istream input(&buffer);
    EXPECT_THROW(readPattern(input, "text", MemoryAccount(testBudget), progress), Cancelled);
    EXPECT_LT(progress.fraction(), 0.5);

    for (const auto format :
         {PatternFormat::Rle, PatternFormat::Plaintext, PatternFormat::Life106, PatternFormat::Macrocell}) {
        std::ostringstream output;
        EXPECT_THROW(writePattern(output, soup, {format}, {}, progress), Cancelled);
        EXPECT_EQ(output.str(), "");
    }
}

} // namespace
} // namespace cellarium::life
