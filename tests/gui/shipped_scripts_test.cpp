// The scripts of data/scripts, from the menu, and those of the manual.

#include "script_fixture.hpp"

namespace cellarium::gui {
namespace {

class ShippedScriptTest : public ScriptTest {
protected:
    void fillAt(const Position& cell) const {
        choose("flood_fill.py");
        waitFor([this] { return banner() == "Click the area to fill."; });
        click(cell);
        waitForPython();
    }
    /// With its top left corner at (0, 0).
    void openAtOrigin(const QByteArray& runs, const QByteArray& rule = "B3/S23") const {
        open("#CXRLE Pos=0,0\nx = 0, y = 0, rule = " + rule + '\n' + runs);
    }
};

TEST_F(ShippedScriptTest, TileRepeatsTheSelectionWithItsMargins) {
    openAtOrigin("2o$o!");
    choose("tile.py");
    waitForPython();
    EXPECT_EQ(banner(), "Select the cells to repeat first.");
    select(Box{0, 0, 3, 4});
    choose("tile.py");
    reply({"3", "2"});
    waitForPython();
    Cells expected;
    for (const int x : {0, 3, 6}) {
        for (const int y : {0, 4}) {
            expected.insert({{x, y}, {x + 1, y}, {x, y + 1}});
        }
    }
    EXPECT_EQ(cells(), expected);
    EXPECT_EQ(selection(), (Box{0, 0, 9, 8}));
    EXPECT_EQ(frame().undoLabel, "Tile");
    trigger("undo");
    EXPECT_EQ(population(), 3);
    EXPECT_EQ(selection(), (Box{0, 0, 3, 4}));
}

TEST_F(ShippedScriptTest, ShiftMovesTheSelectionOrAllButNothingOverAnEdge) {
    openAtOrigin("2o3bo!");
    select(Box{0, 0, 2, 1});
    choose("shift.py");
    reply({"1", "-3"});
    waitForPython();
    EXPECT_EQ(cells(), (Cells{{1, -3}, {2, -3}, {5, 0}}));
    EXPECT_EQ(selection(), (Box{1, -3, 2, 1}));
    select(std::nullopt);
    choose("shift.py");
    reply({"2^90", "0"});
    waitForPython();
    EXPECT_EQ(frame().content, (Box{(BigInt(1) << 90) + 1, -3, 5, 4})) << transcript().toStdString();

    openAtOrigin("2o!", "B3/S23:P20,20");
    const Cells before = cells();
    choose("shift.py");
    reply({"0", "20"});
    waitForPython();
    EXPECT_EQ(banner(), "That would push cells over the world's edge.");
    EXPECT_EQ(cells(), before);
}

TEST_F(ShippedScriptTest, ShiftAndTileKeepTheCellsColours) {
    openAtOrigin("o!");
    trigger("colors-rgb");
    trigger("colour-0000ff");
    trigger("brush-draw");
    click({1, 0});
    trigger("colour-00aa00");
    select(Box{0, 0, 3, 2});
    choose("shift.py");
    reply({"0", "10"});
    waitForPython();
    choose("tile.py");
    reply({"3", "2"});
    waitForPython();
    EXPECT_EQ(population(), 12) << transcript().toStdString();
    const auto copy = world();
    for (const auto& [x, y] : {std::pair(0, 10), {3, 10}, {6, 12}}) {
        EXPECT_EQ(life::asLife(*copy).engine().colourAt(x, y), Rgb{});
        EXPECT_EQ(life::asLife(*copy).engine().colourAt(x + 1, y), (Rgb{0, 0, 255}));
    }
}

TEST_F(ShippedScriptTest, InvertSwapsTheStatesInTheSelection) {
    openAtOrigin("obo2bo$bo!");
    select(Box{0, 0, 3, 2});
    choose("invert.py");
    waitForPython();
    EXPECT_EQ(cells(), (Cells{{1, 0}, {5, 0}, {0, 1}, {2, 1}}));

    openAtOrigin("A.B!", "/2/3");
    select(Box{0, 0, 3, 1});
    choose("invert.py");
    waitForPython();
    EXPECT_EQ(python("cellarium.window().field('state', (0, 0, 3, 1)).tolist()"), "[[1.0, 2.0, 0.0]]");

    openAtOrigin("A.BF!", "LifeHistory");
    select(Box{0, 0, 4, 1});
    choose("invert.py");
    waitForPython();
    EXPECT_EQ(python("cellarium.window().pattern().to_array((0, 0, 4, 1)).tolist()"), "[[0, 1, 1, 6]]");
}

TEST_F(ShippedScriptTest, FloodFillGoesRoundCornersButNotThroughThemOrIntoTheOpen) {
    openAtOrigin("b5o$obobobo$o5bo$b5o!");
    const Cells ring = cells();
    fillAt({0, 0});
    EXPECT_TRUE(banner().contains("not enclosed"));
    EXPECT_EQ(cells(), ring);

    fillAt({1, 1});
    Cells expected = ring;
    expected.insert({{1, 1}, {3, 1}, {5, 1}, {1, 2}, {2, 2}, {3, 2}, {4, 2}, {5, 2}});
    EXPECT_EQ(cells(), expected);
    select(Box{0, 0, 7, 2});
    fillAt({3, 0});
    std::erase_if(expected, [](const auto& cell) { return cell.second < 2; });
    EXPECT_EQ(cells(), expected);

    choose("flood_fill.py");
    waitFor([this] { return banner() == "Click the area to fill."; });
    press(Qt::Key_Escape);
    waitForPython();
    EXPECT_EQ(transcript(), "");
    click({3, 0}); // The brush has the mouse again.
    EXPECT_TRUE(cells().contains({3, 0}));
}

TEST_F(ShippedScriptTest, TheSheetHasOneOfEachObjectOfTheCensus) {
    openAtOrigin("b2o$2o$bo!", "B3/S23:T8,8");
    select(Box{0, 0, 3, 3});
    choose("sheet_of_objects.py");
    waitForPython();
    // The R-pentomino's ash is well known.
    EXPECT_TRUE(transcript().simplified().startsWith("8 xs4_33 6 xq4_153 4 x")) << transcript().toStdString();
    EXPECT_EQ(population(),
              4 + 5 + 3 + 6 + 5 + 7 + 6); // Block, glider, blinker, beehive, boat, loaf and ship.
    EXPECT_EQ(python("sorted(cellarium.window().pattern().census().values())"), "[1, 1, 1, 1, 1, 1, 1]");
    trigger("undo");
    EXPECT_EQ(population(), 5);
    EXPECT_NE(frame().extent.edges, std::nullopt);
}

TEST_F(ShippedScriptTest, TheSheetHasAnObjectThatLiesAcrossASeam) {
    open("x = 8, y = 2, rule = B3/S23:T8,8\no6bo$o6bo!");
    choose("sheet_of_objects.py");
    waitForPython();
    EXPECT_EQ(transcript().simplified(), "1 xs4_33");
}

TEST_F(ShippedScriptTest, TheManualsExamplesDoWhatItSays) {
    const QStringList parts = QString(resource(CELLARIUM_SOURCE_DIR "/docs/scripts.md")).split("```");
    ASSERT_EQ(parts.size(), 7);
    const auto example = [&](int number) { return parts[2 * number + 1].mid(std::ssize("python")); };
    EXPECT_EQ(python(example(1)), "");
    EXPECT_EQ(selection(), (Box{-5, -5, 11, 11}));
    begin(example(0));
    reply({"40"});
    waitForPython();
    EXPECT_EQ(population(), 20);
    EXPECT_EQ(frame().content, (Box{-15, -15, 31, 31}));

    open("world = \"desert\"\n[settings]\nwidth = 50\nheight = 40\n");
    EXPECT_EQ(python(example(2)), "");
    EXPECT_EQ(python("int((cellarium.window().field('water') == 2).sum())"), "200");
}

} // namespace
} // namespace cellarium::gui
