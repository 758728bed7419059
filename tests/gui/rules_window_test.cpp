// Many states, trails and hexagons in the window.

#include "workbench_fixture.hpp"

#include "base/text.hpp"
#include "gui/life/thumbnail.hpp"
#include "life/objects/apgcode.hpp"
#include "world/legend.hpp"

#include <QComboBox>
#include <QPainter>

namespace cellarium::gui {
namespace {

class RulesInTheWindow : public WorkbenchTest {
protected:
    [[nodiscard]] int stateAt(int x, int y) const { return asLife(*world()).engine().stateAt(x, y); }
    [[nodiscard]] QColor shownAt(const Position& cell) const {
        return canvas().grab().toImage().pixelColor(pointOf(cell));
    }
};

TEST_F(RulesInTheWindow, ThePickerChoosesTheStateToDrawAndEditsKeepIt) {
    const auto& picker = find<QComboBox>("state");
    EXPECT_FALSE(picker.isVisible());
    open("#CXRLE Pos=0,0\nx = 4, y = 3, rule = WireWorld\nA2$3.B!");
    ASSERT_TRUE(picker.isVisible());
    EXPECT_EQ(picker.count(), 4);
    press(Qt::Key_PageDown);
    press(Qt::Key_PageDown);
    EXPECT_EQ(picker.currentText(), "3  Wire");
    press(Qt::Key_F2);
    click({1, 0});
    EXPECT_EQ(stateAt(1, 0), 3);
    EXPECT_EQ(shownAt({3, 2}), QColor(Qt::white));

    press(Qt::Key_A);
    press(Qt::Key_X);
    EXPECT_EQ((std::array{stateAt(3, 0), stateAt(2, 0), stateAt(0, 2)}), (std::array{1, 3, 2}));
    trigger("undo");
    trigger("undo");
    EXPECT_EQ((std::array{stateAt(0, 0), stateAt(1, 0), stateAt(3, 2)}), (std::array{1, 0, 2}));
}

TEST_F(RulesInTheWindow, ALegendOfManyStatesIsShortAndCanBeHidden) {
    open("x = 1, y = 1, rule = JvN29\nI!");
    const ViewSpec legend = legendOf(session().kind(), frame().settings, frame().states, {});
    EXPECT_EQ(
        joined(legend.swatches, "|", &LegendSwatch::label),
        "Ground|Being built: 1|10|11|100|101|110|111|1000|Ordinary|Ordinary pulse|Special|Special pulse|"
        "Junction|Junction, fires next|now|twice");
    const int before = canvas().height();
    trigger("show-legend");
    waitFor([&] { return canvas().height() > before; });
    EXPECT_FALSE(find<QWidget>("legend").isVisible());
}

TEST_F(RulesInTheWindow, TheLegendShowsARulesIcons) {
    open("@RULE Marked\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n"
         "@COLORS\n1 0 0 0\n2 0 0 0\n@ICONS\nXPM\n\"1 2 2 1\"\n\"a c #FF0000\"\n\"b c "
         "#0000FF\"\n\"a\"\n\"b\"\n");
    ASSERT_EQ(frame().states.size(), 3) << banner().toStdString();
    const QImage legend = find<QWidget>("legend").grab().toImage();
    QSet<QRgb> colours;
    for (int x = 0; x < legend.width(); ++x) {
        colours << legend.pixel(x, legend.height() / 2);
    }
    EXPECT_TRUE(colours.contains({qRgb(255, 0, 0), qRgb(0, 0, 255)}));
}

TEST_F(RulesInTheWindow, AThumbnailOfHexagonsIsSlanted) {
    // A cell with the two below it, which among hexagons is a triangle with its tip in the middle.
    const auto middleOfRows = [](const char* rule) {
        QImage tile(40, 40, QImage::Format_RGB32);
        tile.fill(Qt::white);
        QPalette palette(Qt::white);
        palette.setColor(QPalette::Text, Qt::red);
        QPainter painter(&tile);
        drawThumbnail(painter, tile.rect(),
                      thumbnailOf(life::decodeApgcode("xs3_32", MemoryAccount(), 2), life::Rule::parse(rule)),
                      palette);
        const auto middleOf = [&](int y) {
            std::vector<int> inked;
            for (int x = 0; x < tile.width(); ++x) {
                if (tile.pixelColor(x, y) == Qt::red) {
                    inked.push_back(x);
                }
            }
            return (inked.at(0) + inked.back()) / 2;
        };
        return std::pair(middleOf(17), middleOf(23));
    };
    EXPECT_EQ(middleOfRows("B3/S23"), std::pair(17, 20));
    EXPECT_EQ(middleOfRows("B2/S34H"), std::pair(20, 20));
}

TEST_F(RulesInTheWindow, ALaneEndsAtTheEdges) {
    open("#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23:T16,16\nbo$2bo$3o!");
    canvas().fit({-20, -20, 40, 40});
    settle();
    const QColor inside = shownAt({6, 7});
    const QColor outside = shownAt({11, 12});
    press(Qt::Key_A);
    waitFor([&] { return shownAt({6, 7}) != inside; });
    EXPECT_EQ(shownAt({11, 12}), outside);
}

TEST_F(RulesInTheWindow, OneKeySwitchesTheTrailOnAndOff) {
    open("#CXRLE Pos=0,0\nx = 3, y = 1, rule = B36/S23\n3o!");
    press(Qt::Key_H);
    EXPECT_EQ(frame().settings.text("rule"), "B36/S23History");
    press(Qt::Key_Space);
    EXPECT_EQ(stateAt(0, 0), 2);
    EXPECT_EQ(population(), 3);
    press(Qt::Key_H);
    EXPECT_EQ(frame().settings.text("rule"), "B36/S23");
    EXPECT_EQ(cells(), (Cells{{1, -1}, {1, 0}, {1, 1}}));
    EXPECT_EQ(frame().statistics.samples().front()->step, 0); // The plot keeps the run.
}

TEST_F(RulesInTheWindow, HexagonsHaveSixNeighboursAtOneDistanceAndTakeClicks) {
    open("x = 0, y = 0, rule = B2/S34H:P12,12\n!");
    const auto distanceTo = [&](int x, int y) { return QLineF(pointOf({0, 0}), pointOf({x, y})).length(); };
    EXPECT_NEAR(distanceTo(0, 1), distanceTo(1, 0), 2);
    EXPECT_NEAR(distanceTo(1, 1), distanceTo(1, 0), 2);
    EXPECT_GT(distanceTo(-1, 1), 1.5 * distanceTo(1, 0));
    press(Qt::Key_F2);
    click({-3, 4});
    click({2, 2});
    EXPECT_EQ(cells(), (Cells{{-3, 4}, {2, 2}}));
    EXPECT_EQ(shownAt({-3, 4}), QColor(Qt::black));
    EXPECT_EQ(shownAt({-2, 4}), QColor(Qt::white));
}

} // namespace
} // namespace cellarium::gui
