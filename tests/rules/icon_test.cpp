#include "life/formats/rule_files/icon_section.hpp"
#include "rules/rule_support.hpp"

namespace cellarium::life {
namespace {

constexpr Pixel navy = 0xff000040;
constexpr Pixel red = 0xffff0000;
constexpr Pixel green = 0xff00ff00;

/// Nothing moves. The icon, for both live states, is the left half of a square of two pixels.
std::string ruleWithIcons(std::string_view ink, std::string_view lastRow = "\"o.\"") {
    return "@RULE Still\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n"
           "@COLORS\n0 0 0 64\n1 255 0 0\n2 0 255 0\n@ICONS\n# A remark\nXPM\n/* width */\n\"2 2 2 1\"\n"
           "\". c #000000\"\n\"o c #" +
           std::string(ink) + "\"\n\"o.\",\n" + std::string(lastRow) + "\n";
}

Image pictureAt(const std::string& ruleText, int detail, const PaintStyle& style = {}) {
    BlockMap cells({});
    cells.addRun({0, 0}, 1, 1);
    cells.addRun({2, 0}, 1, 2);
    Image image;
    worldFor({Shape(std::move(cells)), anyRule("Still", {{ruleText}})})
        .paint({.width = 3, .height = 1, .detail = detail}, style, image);
    return image;
}

TEST(Icons, WhiteTakesTheStatesColourAndBlackTheGrounds) {
    const Image image = pictureAt(ruleWithIcons("FFFFFF"), 9);
    ASSERT_EQ(image.width(), 27);
    ASSERT_EQ(image.height(), 9);
    for (int y = 0; y < 9; ++y) {
        for (int x = 0; x < 27; ++x) {
            const bool inked = y > 0 && x % 9 >= 1 && x % 9 <= 4 && x / 9 != 1;
            ASSERT_EQ(image.row(y)[x], !inked ? navy : x < 9 ? red : green) << x << ", " << y;
        }
    }
}

TEST(Icons, ColouredOnesKeepTheirColours) {
    for (const char* ink : {"102030", "101020203030"}) {
        const Image image = pictureAt(ruleWithIcons(ink), 9);
        EXPECT_EQ(image.row(4)[2], 0xff102030);
        EXPECT_EQ(image.row(4)[20], 0xff102030);
        EXPECT_EQ(image.row(4)[7], navy);
    }
}

TEST(Icons, WithTwoStatesTheyTakeTheColoursOfTheCanvas) {
    std::string text = ruleWithIcons("FFFFFF");
    text.replace(text.find("n_states:3"), 10, "n_states:2");
    BlockMap cells({});
    cells.addRun({1, 0}, 1, 1);
    const Pattern pattern{Shape(std::move(cells)), anyRule("Still", {{text}})};
    for (const char* engine : {"tiles", "hashlife"}) {
        Settings settings = settingsFor(pattern);
        settings.set("engine", engine);
        const LifeWorld world(pattern, settings, {}, Progress());
        for (const bool dark : {false, true}) {
            const PaintStyle style{.layers = {{kind().layers.front().name, dark}}};
            Image squares;
            Image icons;
            world.paint({.width = 2, .height = 1}, style, squares);
            world.paint({.width = 2, .height = 1, .detail = 9}, style, icons);
            ASSERT_EQ(icons.width(), 18);
            for (int x = 0; x < 18; ++x) {
                EXPECT_EQ(icons.row(4)[x], squares.row(0)[x >= 10 && x <= 13 ? 1 : 0]) << engine << x;
            }
        }
    }
}

TEST(Icons, WithTwoStatesEachCellAcrossAPageHasOne) {
    std::string text = ruleWithIcons("FFFFFF");
    text.replace(text.find("n_states:3"), 10, "n_states:2");
    BlockMap cells({});
    for (int y = 0; y < 64; ++y) {
        cells.addRun({0, y}, 512);
    }
    const std::int64_t population = cells.population();
    Image image;
    worldFor({Shape(std::move(cells)), anyRule("Still", {{text}})})
        .paint({.width = 512, .height = 64, .detail = 9}, {}, image);
    EXPECT_EQ(std::ranges::count(image.pixels(), toPixel({})), population * 4 * 8);
}

TEST(Icons, SmallCellsAndTheSwitchGiveSquares) {
    const std::string text = ruleWithIcons("FFFFFF");
    const Image squares = pictureAt(text, 1);
    EXPECT_EQ(std::vector(squares.pixels().begin(), squares.pixels().end()), (std::vector{red, navy, green}));
    EXPECT_EQ(pictureAt(text, 7), squares);
    EXPECT_EQ(pictureAt(text, 16, {.layers = {{"icons", false}}}), squares);
}

TEST(Icons, ABrokenOneNamesItsLineAndTheRuleStillRuns) {
    for (const auto& [row, why] : {std::pair("\"o\"", "Still.rule:18: a row has 2 letters, not 1"),
                                   {"\"ox\"", "none of the colours"},
                                   {"", "fewer rows"}}) {
        const std::string text = ruleWithIcons("FFFFFF", row);
        const std::string caution = worldFor({{}, anyRule("Still", {{text}})}).cautions().at(0).message;
        EXPECT_NE(caution.find(why), std::string::npos) << caution;
        EXPECT_EQ(pictureAt(text, 16).width(), 3);
    }
}

TEST(Icons, AllOfGollysAreRead) {
    int read = 0;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator("/usr/share/golly/Rules", missing)) {
        const std::string name = entry.path().stem().string();
        if (entry.path().extension() == ".rule" && !name.ends_with("-shared")) {
            const Rule rule = anyRule(name + ".rule");
            read += iconSheet(rule.icons(), rule.colours(), 15).pixels().empty() ? 0 : 1;
        }
    }
    EXPECT_TRUE(missing || read >= 15) << read;
}

} // namespace
} // namespace cellarium::life
