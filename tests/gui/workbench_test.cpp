#include "workbench_fixture.hpp"

#include "gui/shell/files/opening.hpp"
#include "io/shipped_patterns.hpp"

#include <QDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace cellarium::gui {
namespace {

/// Has no symmetry:  ooo
///                   o..
constexpr const char* hookText = "#CXRLE Pos=0,0\nx = 3, y = 2\n3o$o!";

TEST_F(WorkbenchTest, ADragSelectsShiftResizesAndAClickOrEscDeselects) {
    press(Qt::Key_F4);
    drag({4, 3}, {-2, -1});
    EXPECT_EQ(barText(), "7 × 5");
    EXPECT_NE(canvas().grab().toImage().pixelColor(pointOf({0, 0})), QColor(Qt::white));
    click({6, 3}, Qt::ShiftModifier);
    EXPECT_EQ(barText(), "9 × 5");
    click({0, 0});
    EXPECT_EQ(barText(), "");
    EXPECT_FALSE(find<QAction>("cut").isEnabled());

    drag({0, 0}, {1, 1});
    trigger("run");
    press(Qt::Key_Escape);
    EXPECT_FALSE(session().running());
    EXPECT_EQ(barText(), "2 × 2");
    press(Qt::Key_Escape);
    EXPECT_EQ(barText(), "");
}

TEST_F(WorkbenchTest, KeysFlipAndRotateTheSelection) {
    open(hookText);
    const Cells hook = cells();
    press(Qt::Key_A);
    press(Qt::Key_X);
    EXPECT_EQ(cells(), (Cells{{0, 0}, {1, 0}, {2, 0}, {2, 1}}));
    press(Qt::Key_Y);
    EXPECT_EQ(cells(), (Cells{{0, 1}, {1, 1}, {2, 1}, {2, 0}}));
    press(Qt::Key_Greater);
    EXPECT_EQ(cells(), (Cells{{0, 0}, {0, 1}, {0, 2}, {1, 2}}));
    EXPECT_EQ(barText(), "2 × 3");
    for (int i = 0; i < 3; ++i) { // Faster than they are carried out.
        find<QAction>("rotate-anticlockwise").trigger();
    }
    EXPECT_EQ(cells(), hook);
}

TEST_F(WorkbenchTest, TheSelectionGoesWithItsCellsThroughMovesUndoAndRedo) {
    open(hookText);
    press(Qt::Key_F4);
    drag({0, 0}, {2, 0});
    drag({1, 0}, {6, -4});
    const Cells moved{{0, 1}, {5, -4}, {6, -4}, {7, -4}};
    EXPECT_EQ(cells(), moved);
    press(Qt::Key_Greater);
    trigger("undo");
    EXPECT_EQ(barText(), "3 × 1");
    trigger("undo");
    trigger("redo");
    EXPECT_EQ(cells(), moved);
    press(Qt::Key_Left, Qt::ShiftModifier);
    EXPECT_EQ(cells(), (Cells{{0, 1}, {4, -4}, {5, -4}, {6, -4}}));
    trigger("undo");
    trigger("undo");
    press(Qt::Key_Delete);
    EXPECT_EQ(cells(), (Cells{{0, 1}}));
}

TEST_F(WorkbenchTest, EscCallsOffAMove) {
    open(hookText);
    const Cells hook = cells();
    press(Qt::Key_F4);
    press(Qt::Key_A);
    QTest::mousePress(&canvas(), Qt::LeftButton, {}, pointOf({0, 0}));
    QTest::mouseMove(&canvas(), pointOf({5, 5}));
    press(Qt::Key_Escape);
    QTest::mouseRelease(&canvas(), Qt::LeftButton, {}, pointOf({5, 5}));
    EXPECT_EQ(cells(), hook);
    EXPECT_EQ(barText(), "3 × 2");
}

TEST_F(WorkbenchTest, EdgesStopAMoveRefuseATurnAndCutAPaste) {
    open("#CXRLE Pos=-2,0\nx = 5, y = 1, rule = B3/S23:P10,10\n5o!");
    press(Qt::Key_F4);
    press(Qt::Key_A);
    drag({0, 0}, {0, -5});
    press(Qt::Key_Up, Qt::ShiftModifier);
    const Cells atTheTop{{-2, -5}, {-1, -5}, {0, -5}, {1, -5}, {2, -5}};
    EXPECT_EQ(cells(), atTheTop);
    press(Qt::Key_Greater);
    EXPECT_TRUE(banner().contains("would not fit"));
    EXPECT_EQ(cells(), atTheTop);
    EXPECT_EQ(barText(), "5 × 1");

    paste("3o!");
    click({4, 0});
    EXPECT_EQ(population(), 7);
    EXPECT_TRUE(banner().contains("left out"));
}

TEST_F(WorkbenchTest, FillAndClearKeepToTheirSideOfTheSelection) {
    open(hookText);
    press(Qt::Key_F4);
    drag({2, 0}, {11, 9});
    const auto fill = [&](int percentage) {
        press(Qt::Key_5, Qt::ControlModifier);
        auto* dialog = workspace().findChildren<QDialog*>().last();
        dialog->findChild<QSpinBox*>()->setValue(percentage);
        dialog->accept();
        settle();
    };
    fill(100);
    EXPECT_EQ(population(), 103);
    press(Qt::Key_Delete, Qt::ShiftModifier);
    EXPECT_EQ(population(), 100);
    fill(30);
    const Cells filled = cells();
    EXPECT_NEAR(population().toDouble(), 30, 28); // Six standard deviations.
    trigger("undo");
    trigger("redo");
    EXPECT_EQ(cells(), filled);
}

TEST_F(WorkbenchTest, CutWritesPlainRleOnceAndAnEmptyCopyLeavesTheClipboard) {
    open(hookText);
    press(Qt::Key_F4);
    drag({-3, -3}, {1, 4});
    press(Qt::Key_S);
    EXPECT_EQ(barText(), "2 × 2");
    press(Qt::Key_X, Qt::ControlModifier);
    EXPECT_EQ(QApplication::clipboard()->text(), "x = 2, y = 2, rule = B3/S23\n2o$o!\n");
    EXPECT_EQ(cells(), (Cells{{2, 0}}));

    QApplication::clipboard()->setText("a shopping list");
    press(Qt::Key_C, Qt::ControlModifier);
    trigger("undo");
    trigger("redo");
    EXPECT_EQ(QApplication::clipboard()->text(), "a shopping list");
    EXPECT_EQ(population(), 1);
}

TEST_F(WorkbenchTest, APasteFloatsTurnsAndLandsWhereItIsShown) {
    paste("Look at this!\n[code]x = 3, y = 2, rule = B36/S23\n3o$o!\n[/code]\nNice?");
    ASSERT_TRUE(pasteFloats());
    EXPECT_TRUE(banner().contains("B36/S23"));
    press(Qt::Key_Greater);
    press(Qt::Key_X);
    QTest::mouseMove(window.windowHandle(), canvas().mapTo(&window, pointOf({5, 5})));
    const QImage shown = canvas().grab().toImage();
    Cells previewed;
    for (int y = 0; y < 10; ++y) {
        for (int x = 0; x < 10; ++x) {
            if (qGray(shown.pixel(pointOf({x, y}))) < 150) {
                previewed.emplace(x, y);
            }
        }
    }
    EXPECT_EQ(population(), 0);
    click({5, 5}, Qt::ShiftModifier);
    EXPECT_EQ(cells(), (Cells{{4, 4}, {5, 4}, {4, 5}, {4, 6}}));
    EXPECT_EQ(cells(), previewed);

    press(Qt::Key_Y);
    click({-5, -5});
    EXPECT_EQ(population(), 8);
    EXPECT_FALSE(pasteFloats());
    trigger("undo");
    EXPECT_EQ(cells(), previewed);
    click({0, 0}); // The pencil has the mouse again.
    EXPECT_EQ(population(), 5);
}

TEST_F(WorkbenchTest, APasteIsCancelledRefusedOrPlacedByKeys) {
    paste("3o!");
    press(Qt::Key_Escape);
    EXPECT_FALSE(pasteFloats());
    paste("3o!");
    press(Qt::Key_F5);
    EXPECT_FALSE(pasteFloats());
    paste("Dear all, see you on Monday.");
    EXPECT_FALSE(pasteFloats());
    EXPECT_TRUE(banner().startsWith("In Clipboard at line 1"));
    EXPECT_EQ(population(), 0);

    QTest::mouseMove(window.windowHandle(), canvas().mapTo(&window, pointOf({2, 2})));
    paste("3o!");
    press(Qt::Key_Down, Qt::ShiftModifier);
    press(Qt::Key_Return, Qt::ControlModifier);
    EXPECT_EQ(cells(), (Cells{{1, 3}, {2, 3}, {3, 3}}));
    trigger("paste-replaces");
    paste("obo!");
    click({2, 3});
    EXPECT_EQ(cells(), (Cells{{1, 3}, {3, 3}}));
}

TEST_F(WorkbenchTest, KeysTypedIntoAFieldLeaveTheCellsAlone) {
    open(hookText);
    const Cells hook = cells();
    press(Qt::Key_A);
    press(Qt::Key_F, Qt::ControlModifier);
    for (const Qt::Key key : {Qt::Key_X, Qt::Key_Y, Qt::Key_Delete, Qt::Key_K}) {
        press(key);
    }
    paste("3o!");
    EXPECT_EQ(find<QLineEdit>("library-words").text(), "xyk3o!");
    EXPECT_EQ(cells(), hook);
    EXPECT_EQ(barText(), "3 × 2");
}

TEST_F(WorkbenchTest, ATreeOfAstronomicalSizeIsCopiedPastedTurnedAndUndone) {
    // Each level holds four of the one below, and the smallest holds a block.
    constexpr int levels = 80;
    QString text = "[M2]\n$.**$.**$\n";
    for (int level = 4; level <= levels; ++level) {
        text += QString("%1 %2 %2 %2 %2\n").arg(level).arg(level - 3);
    }
    open(text.toUtf8());
    const BigInt all = BigInt(4) << 2 * (levels - 3);
    ASSERT_EQ(population(), all);
    const std::uint64_t before = world()->checksum();

    press(Qt::Key_A);
    press(Qt::Key_Greater);
    press(Qt::Key_X, Qt::ControlModifier);
    EXPECT_EQ(population(), 0);
    EXPECT_TRUE(QApplication::clipboard()->text().startsWith("[M2]"));
    press(Qt::Key_V, Qt::ControlModifier);
    press(Qt::Key_X);
    EXPECT_LT(qGray(canvas().grab().toImage().pixel(canvas().rect().center())), 200);
    QTest::mouseClick(&canvas(), Qt::LeftButton);
    settle();
    EXPECT_EQ(population(), all);
    for (int i = 0; i < 3; ++i) {
        trigger("undo");
    }
    EXPECT_EQ(world()->checksum(), before);
}

TEST_F(WorkbenchTest, AGunsGliderIsIdentifiedAndCopied) {
    paste(QByteArrayView(io::shippedPattern("gosper-glider-gun").rle).toByteArray());
    click({0, -8});
    for (int i = 0; i < 60; ++i) {
        find<QAction>("step").trigger();
    }
    settle();
    press(Qt::Key_F4);
    drag({0, 1}, {18, 10});
    press(Qt::Key_I, Qt::ControlModifier);
    EXPECT_TRUE(find<QLabel>("identity-summary").text().contains("c/4 diagonal"));
    find<QPushButton>("copy-identity").click();
    EXPECT_TRUE(QApplication::clipboard()->text().contains("c/4 diagonal.\nxq4_153\nPopulation 5."));

    press(Qt::Key_C, Qt::ControlModifier);
    press(Qt::Key_O, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(population(), 5);
    EXPECT_EQ(barText(), "");
}

TEST_F(WorkbenchTest, AGliderFarBeyond64BitsIsCopiedAsRle) {
    open("bo$2bo$3o!");
    session().post(runner::goToJob("Go to", BigInt(1) << 100));
    settle();
    press(Qt::Key_C, Qt::ControlModifier);
    EXPECT_EQ(QApplication::clipboard()->text(), "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n")
        << banner().toStdString();
}

} // namespace
} // namespace cellarium::gui
