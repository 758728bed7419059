// Choosing rules, a pattern's range of rules, the census's objects, and a pattern's story.

#include "gui/life/census_table.hpp"
#include "gui/workbench_fixture.hpp"

#include <QComboBox>
#include <QFile>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>

namespace cellarium::gui {
namespace {

class ExploringTest : public WorkbenchTest {
protected:
    [[nodiscard]] std::string rule() const { return frame().settings.text("rule"); }

    void enterRule(const QString& text) const {
        trigger("type-rule");
        QTest::keyClicks(&find<QLineEdit>("quick-rule"), text);
        QTest::keyClick(&find<QLineEdit>("quick-rule"), Qt::Key_Return);
    }
};

TEST_F(ExploringTest, NothingCoversTheEndsOfARangeOfRules) {
    open("bo$2bo$3o!");
    trigger("identify");
    auto& greatest = find<QPlainTextEdit>("maximum-rule");
    for (int width = 120; width < 260; width += 3) {
        greatest.setFixedWidth(width);
        QCoreApplication::processEvents();
        greatest.moveCursor(QTextCursor::End);
        EXPECT_EQ(greatest.cursorForPosition({0, 3}).position(), 0) << width;
        EXPECT_LT(greatest.cursorRect().bottom(), greatest.viewport()->height()) << width;
    }
}

TEST_F(ExploringTest, ARuleIsTypedAboveTheCanvasAndAMistakeStaysThere) {
    const auto& field = find<QLineEdit>("quick-rule");
    const auto& problem = find<QLabel>("rule-problem");
    for (const auto& [typed, words] : {std::pair{"B3x/S23", "character 3"}, {"Nowhere", "Nowhere"}}) {
        enterRule(typed);
        waitFor([&] { return problem.isVisible(); });
        EXPECT_TRUE(problem.text().contains(words)) << problem.text().toStdString();
        EXPECT_EQ(field.text(), typed);
        EXPECT_EQ(rule(), "B3/S23");
    }
    enterRule("x = 3, y = 3, rule = b36s23:T20,30");
    waitFor([&] { return field.text() == "B36/S23"; });
    EXPECT_FALSE(problem.isVisible());
    EXPECT_EQ(frame().settings.text("height"), "30");
    trigger("undo");
    EXPECT_EQ(field.text(), "B3/S23");
    EXPECT_EQ(frame().settings.text("topology"), "open");

    Q_EMIT find<QMenu>("rule-menu").aboutToShow();
    trigger("recent-rule");
    waitFor([&] { return rule() == "B36/S23"; });
}

TEST_F(ExploringTest, PicturesSwitchTransitionsEvenInQuickSuccession) {
    trigger("show-transitions");
    for (const char* name : {"transition-S2i", "transition-S4q", "transition-B6"}) {
        find<QAbstractButton>(name).click();
    }
    waitFor([&] { return rule() == "B36/S2-i34q"; });
    trigger("undo");
    EXPECT_EQ(rule(), "B3/S2-i34q");
    EXPECT_FALSE(find<QAbstractButton>("transition-B6i").isChecked());
    EXPECT_TRUE(find<QAbstractButton>("transition-S4q").isChecked());

    open("x = 0, y = 0, rule = 345/2/4H\n!");
    find<QAbstractButton>("transition-B0").click();
    EXPECT_TRUE(banner().contains("Generations"));
    trigger("neighbouring-rule");
    waitFor([&] { return rule() != "345/2/4H"; });
    EXPECT_TRUE(rule().ends_with("/4H"));
    open("x = 0, y = 0, rule = WireWorld\n!");
    EXPECT_FALSE(find<QAction>("random-rule").isEnabled());
}

TEST_F(ExploringTest, TheVerdictOutlastsTheRulesOfItsRangeThatAreTried) {
    open("#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!");
    trigger("identify");
    EXPECT_EQ(find<QPlainTextEdit>("minimum-rule").toPlainText(), "B3aijn/S2ae3jnr");
    for (int turn = 0; turn < 3; ++turn) {
        const std::string before = rule();
        find<QPushButton>("try-rule").click();
        settle();
        EXPECT_NE(rule(), before);
        for (int step = 0; step < 4; ++step) {
            press(Qt::Key_Space);
        }
        EXPECT_TRUE(find<QPushButton>("try-rule").isVisible());
    }
    EXPECT_EQ(cells(), (Cells{{4, 3}, {5, 4}, {3, 5}, {4, 5}, {5, 5}}));
    EXPECT_TRUE(find<QLineEdit>("identity-code").text().startsWith("xq4_153/b"));
}

TEST_F(ExploringTest, ACensusListsOneKindAndOpensASheetOfIt) {
    open("b2o$2o$bo!");
    trigger("identify");
    const auto& census = find<CensusTable>("identity-census");
    waitFor([&] { return census.factOf("xq4_153") == "c/4 diagonal"; });
    auto& kinds = find<QComboBox>("identity-census-kind");
    kinds.setCurrentText("Spaceships (1)");
    EXPECT_EQ(census.listed(), (life::Census{{"xq4_153", 6}}));
    kinds.setCurrentText("Still lifes (5)");
    trigger("identity-census-sheet");
    waitFor([&] { return session().saveState().title() == "Census"; });
    EXPECT_EQ(population(), 4 + 6 + 5 + 7 + 6); // Block, beehive, boat, loaf and ship.
}

TEST_F(ExploringTest, TheColourSchemeIsOfferedOnlyInRulesOfTwoStates) {
    for (const auto& [rule, applies] : {std::pair{"/2/3", false}, {"B36/S23", true}, {"WireWorld", false}}) {
        open(QByteArray("x = 1, y = 1, rule = ") + rule + "\no!");
        EXPECT_EQ(find<QWidget>("quick-colors").isEnabled(), applies) << rule;
        EXPECT_EQ(find<QWidget>("quick-colors").toolTip().contains("of its own"), !applies) << rule;
    }
}

TEST_F(ExploringTest, ASavedSearchOpensAgain) {
    trigger("search-soups");
    find<QLineEdit>("soup-seed").setText("again");
    find<QPushButton>("soup-start").click();
    waitFor([&] { return find<CensusTable>("soup-census").topLevelItemCount() > 0; });
    workspace().hooks().otherWork->saving.save([](bool) {});
    chooseFile(folder.filePath("found.json"));
    waitFor([&] { return !workspace().hooks().otherWork->saving.isUnsaved(); });
    const life::Census saved = find<CensusTable>("soup-census").listed();

    trigger("new-pattern");
    waitFor([&] { return session().hasWorld() && find<CensusTable>("soup-census").listed().empty(); });
    drop(folder.filePath("found.json"));
    waitFor([&] { return find<CensusTable>("soup-census").listed() == saved; });
    EXPECT_EQ(find<QPushButton>("soup-start").text(), "Go on");
    EXPECT_FALSE(workspace().hooks().otherWork->saving.isUnsaved());
}

TEST_F(ExploringTest, AStoryIsUnsavedWorkAndComesBackFromEveryFormat) {
    open("x = 3, y = 3\nbo$2bo$3o!");
    QTest::keyClicks(&find<QLineEdit>("notes-name"), "A walker");
    settle();
    EXPECT_TRUE(session().saveState().unsaved());
    trigger("undo");
    EXPECT_EQ(find<QLineEdit>("notes-name").text(), "");
    EXPECT_FALSE(session().saveState().unsaved());
    trigger("redo");
    QTest::keyClicks(&find<QLineEdit>("notes-author"), "Me");
    find<QPlainTextEdit>("comments").setPlainText("Found by chance.\n\n  x = 1, y = 1");
    trigger("identify");
    find<QPushButton>("keep-identity").click();
    settle();
    const Notes story = frame().notes();
    EXPECT_EQ(story.name, "A walker");
    EXPECT_EQ(story.author, "Me");
    EXPECT_EQ(story.comments.at(2), "  x = 1, y = 1");
    EXPECT_EQ(story.comments.back(), "Greatest rule: B2ikn34-r5-n678/S0234-k5678");

    for (const QString ending : {"rle", "mc", "cells", "lif", "cellarium"}) {
        trigger("save-as");
        chooseFile(folder.filePath("walker." + ending));
        waitFor([&] { return QFile::exists(folder.filePath("walker." + ending)) && session().settled(); });
        drop(folder.filePath("walker." + ending));
        waitFor([&] { return frame().origin->title == "walker." + ending.toStdString(); });
        EXPECT_TRUE(frame().notes() == story) << ending.toStdString();
    }
}

} // namespace
} // namespace cellarium::gui
