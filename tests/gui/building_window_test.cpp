#include "gui/features/panels/plot.hpp"
#include "gui/features/panels/plot_axis.hpp"
#include "gui/support/dialogs.hpp"
#include "gui/support/text.hpp"
#include "gui/workbench_fixture.hpp"

#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTabBar>

namespace cellarium::gui {
namespace {

class BuildingTest : public WorkbenchTest {
protected:
    void answerCount(const QString& action, const QString& text) const {
        trigger(action);
        auto& dialog = find<QDialog>("counts");
        dialog.findChild<QLineEdit*>()->setText(text);
        dialog.accept();
        waitFor([&] { return workspace().findChild<QDialog*>("counts") == nullptr; });
        settle();
    }
};

TEST_F(BuildingTest, EachTabHasItsOwnWorldAndUndo) {
    open("bo$2bo$3o!");
    trigger("step");
    trigger("copy");
    const Workspace* first = &workspace();
    trigger("new-pattern");
    waitFor([&] { return &workspace() != first && session().hasWorld(); });
    EXPECT_EQ(frame().step, 0);
    EXPECT_EQ(population(), 0);
    EXPECT_FALSE(frame().extent.edges);
    EXPECT_EQ(session().saveState().title(), "");
    trigger("paste");
    click({0, 0});
    EXPECT_EQ(population(), 5);
    EXPECT_EQ(find<QTabBar>("worlds").tabText(1), "Untitled 2*");

    trigger("next-tab");
    ASSERT_EQ(&workspace(), first);
    trigger("undo");
    EXPECT_EQ(frame().step, 0);
    trigger("next-tab");
    EXPECT_EQ(population(), 5);

    discardsUnsavedWork = false;
    trigger("close-tab");
    answer("unsaved-work", "Discard");
    waitFor([&] { return &workspace() == first && !find<QTabBar>("worlds").isVisible(); });
}

TEST_F(BuildingTest, ASelectionGrowsAsItAdvancesEvenUnderAHeldKey) {
    open("#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!");
    trigger("select-all");
    for (int i = 0; i < 8; ++i) {
        find<QAction>("advance").trigger();
    }
    settle();
    EXPECT_EQ(cells(), (Cells{{3, 2}, {4, 3}, {2, 4}, {3, 4}, {4, 4}}));
    EXPECT_EQ(barText(), "5 × 5");
    EXPECT_EQ(frame().step, 0);
}

TEST_F(BuildingTest, APasteIsPhasedBeforeItIsPlaced) {
    paste("bo$2bo$3o!");
    for (int i = 0; i < 4; ++i) {
        press(Qt::Key_Backspace, Qt::ControlModifier);
    }
    EXPECT_TRUE(barText().contains("-4"));
    click({0, 0}, Qt::ShiftModifier);
    EXPECT_EQ(cells(), (Cells{{-1, -2}, {0, -1}, {-2, 0}, {-1, 0}, {0, 0}}));
    trigger("paste-xor");
    click({0, 0});
    EXPECT_EQ(population(), 0);
}

TEST_F(BuildingTest, APlacedGliderGoesBackAndResetKeepsIt) {
    trigger("step");
    paste("bo$2bo$3o!");
    click({0, 0});
    trigger("select-all");
    for (int i = 0; i < 4; ++i) {
        press(Qt::Key_Backspace, Qt::ControlModifier);
    }
    const Cells placed{{-1, -2}, {0, -1}, {-2, 0}, {-1, 0}, {0, 0}};
    EXPECT_EQ(cells(), placed);
    trigger("step");
    trigger("reset");
    EXPECT_EQ(cells(), placed);
    trigger("reset");
    EXPECT_EQ(frame().step, 0);
    trigger("step");
    EXPECT_EQ(cells(), placed);
}

TEST_F(BuildingTest, AFloatingPasteShowsWhatItWouldDo) {
    open("#CXRLE Pos=-1,0\nx = 3, y = 1\n3o!");
    paste("o$o$o!");
    const auto says = [&](const QString& contact, const QString& reaction) {
        waitFor([&] {
            return find<QLabel>("paste-contact").text() == contact &&
                   find<QLabel>("paste-reaction-text").text().endsWith(reaction);
        });
    };
    session().viewpoint().setHovered(Position{0, 0});
    says("Overlaps 1 cell", " generations: 4 × blinker.");
    trigger("paste-xor");
    says("Removes 1 cell", "Settled at once: tub.");
    EXPECT_EQ(canvas().grab().toImage().pixel(pointOf({0, 0})), qRgb(0xe5, 0x40, 0x2f));
    session().viewpoint().setHovered(Position{9, 0});
    says("", "Settled at once: 2 × blinker.");
    press(Qt::Key_Escape);
    EXPECT_FALSE(find<QWidget>("paste-forecast").isVisible());
    EXPECT_EQ(population(), 3);
}

TEST_F(BuildingTest, ThePencilDrawsAStraightLineWithCtrl) {
    drag({-3, -3}, {3, 3}, Qt::ControlModifier);
    EXPECT_EQ(population(), 7);
}

TEST_F(BuildingTest, CountsMayBeRelativeAndOfAnySize) {
    open("3o!");
    answerCount("set-generation", "500");
    EXPECT_TRUE(window.isWindowModified());
    answerCount("go-to", "+100");
    answerCount("go-to", "-1");
    EXPECT_EQ(frame().step, 599);
    answerCount("step-size", "30");
    trigger("flat-out");
    trigger("slower");
    trigger("step-frame");
    EXPECT_EQ(frame().step, 629);
    trigger("faster");
    EXPECT_EQ(find<QComboBox>("speed").currentText(), "60 per frame");
    EXPECT_LT(find<QComboBox>("speed").count(), 22);
}

TEST_F(BuildingTest, TheTimelineGoesBackAndSaysWhatLiesAhead) {
    answerCount("go-to", "10");
    drag({0, 0}, {2, 0});
    answerCount("go-to", "20");
    auto& timeline = find<QWidget>("timeline");
    const auto clickAt = [&](int x, int step) {
        QTest::mouseClick(&timeline, Qt::LeftButton, {}, {x, 10});
        waitFor([&] { return frame().step == step && session().settled(); });
    };
    clickAt(1, 0);
    EXPECT_EQ(find<QLabel>("edits-ahead").text(), "1 edit lies ahead, and will happen again");
    trigger("drop-edits");
    EXPECT_FALSE(find<QLabel>("edits-ahead").isVisible());
    trigger("undo");
    clickAt(timeline.width() / 2, 10);
    EXPECT_EQ(population(), 3);
    trigger("step-back");
    trigger("drop-edits");
    trigger("step");
    EXPECT_EQ(population(), 0);
}

TEST_F(BuildingTest, TheProbeSaysWhy) {
    open("#CXRLE Pos=0,0\nx = 3, y = 1\n3o!");
    session().viewpoint().setPinned(Position{1, 1});
    waitFor([&] {
        return find<QLabel>("probe-reason").text() ==
               "It is born: it has 3 live neighbours, and a birth takes exactly 3.";
    });
    const Image& picture = frame().explanation.surroundings;
    EXPECT_EQ(std::count(picture.row(0), picture.row(0) + 3, toPixel({})), 3);
    EXPECT_EQ(std::ranges::count(picture.pixels(), toPixel({})), 3);
}

TEST_F(BuildingTest, TheSwatchIsThereWhereItsColourIsUsed) {
    EXPECT_FALSE(find<QPushButton>("drawing-colour").isVisible());
    trigger("colors-rgb");
    waitFor([&] { return find<QPushButton>("drawing-colour").isVisible(); });
    trigger("colour-0000ff");
    waitFor([&] { return frame().settings.text("rgb") != Settings(session().kind().settings).text("rgb"); });
    click({0, 0});
    EXPECT_EQ(asLife(*world()).engine().colourAt(0, 0), (Rgb{0, 0, 255}));
}

TEST_F(BuildingTest, ApplyStaysOpenAndNoKeyActsBehindADialog) {
    trigger("settings");
    const QPoint height = find<QLineEdit>("height").mapToGlobal(QPoint());
    type("width", "wide");
    QCoreApplication::processEvents();
    EXPECT_EQ(find<QLineEdit>("height").mapToGlobal(QPoint()), height);
    type("width", "1e3");
    find<QPushButton>("apply").click();
    waitFor([&] { return find<QLineEdit>("width").text() == "1000"; });
    settle();
    EXPECT_EQ(frame().settings.text("width"), "1000");
    QShortcutEvent space(Qt::Key_Space, 0);
    QCoreApplication::sendEvent(&find<QAction>("step"), &space);
    settle();
    EXPECT_EQ(frame().step, 0);
}

TEST(Plot, LeavesAGapOnlyWhereAnAxisCannotShowAValue) {
    Plot plot;
    plot.resize(300, 200);
    plot.setLines({{Qt::red, {{0, 1}, {1, 5}, {2, 0}, {3, 6}, {5100, 1e6}}}}, Plot::Shape::Lines);
    EXPECT_EQ(plot.piecesOf(0).size(), 1);
    plot.setLogarithmic(Qt::Vertical, true);
    EXPECT_EQ(plot.piecesOf(0).size(), 2);
}

TEST(Plot, LabelsAxesWithPlainNumbers) {
    const auto labels = [](bool logarithmic, double low, double high) {
        PlotAxis axis(logarithmic);
        axis.include(low);
        axis.include(high);
        axis.fit(4, true);
        QStringList texts;
        std::ranges::transform(axis.ticks(), std::back_inserter(texts), &PlotAxis::Tick::text);
        return texts.join(' ');
    };
    EXPECT_EQ(labels(false, 1.2e6, 1.39e6), "1.2M 1.25M 1.3M 1.35M 1.4M");
    EXPECT_EQ(labels(true, 5, 9000), "1 10 100 1k 10k");
    EXPECT_EQ(labels(false, 0.0999999, 0.1000004), "0.08 0.09 0.1 0.11 0.12");
    EXPECT_EQ(labels(false, 1'000'000, 1'000'002), "1000000 1000001 1000002");
}

TEST(Messages, AreSentences) {
    EXPECT_EQ(asSentence("Clipboard:1: the rule is wrong"), "In Clipboard at line 1, the rule is wrong.");
    EXPECT_EQ(asSentence("cannot write a.rle"), "Cannot write a.rle.");
    EXPECT_EQ(asSentence("a.rle is empty."), "a.rle is empty.");
}

} // namespace
} // namespace cellarium::gui
