#include "gui/life/census_table.hpp"
#include "gui/workbench_fixture.hpp"

#include <QDockWidget>
#include <QFile>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace cellarium::gui {
namespace {

TEST_F(WorkbenchTest, ARowOfTheCensusMarksItsObjects) {
    open("b2o$2o$bo!");
    trigger("identify");
    EXPECT_EQ(find<QLabel>("identity-summary").text(), "After 1,103 generations, ash of 25 objects.");
    auto& census = find<CensusTable>("identity-census");
    ASSERT_EQ(census.topLevelItemCount(), 7);
    EXPECT_EQ(census.topLevelItem(0)->text(0), "Block");
    census.setCurrentItem(census.topLevelItem(0));
    const auto& found = find<QLabel>("identity-found");
    waitFor([&] { return found.text() == "There are none at this generation."; });
    find<QPushButton>("go-to-settled").click();
    waitFor([&] { return found.text() == "Marked at this generation: 8."; });
    EXPECT_EQ(session().frame().step, 1103);
}

TEST_F(WorkbenchTest, ASearchRunsInTheBackgroundAndOpensItsSoups) {
    trigger("search-soups");
    find<QLineEdit>("soup-seed").setText("benchseed");
    find<QLineEdit>("soup-rule").setText("B2/S/3");
    auto& start = find<QPushButton>("soup-start");
    start.click();
    EXPECT_TRUE(find<QLabel>("soup-status").text().contains("two states"));
    find<QLineEdit>("soup-rule").setText("Life");
    start.click();
    auto& census = find<CensusTable>("soup-census");
    waitFor([&] { return census.topLevelItemCount() > 10; });
    find<QDockWidget>("soups").close();
    EXPECT_EQ(start.text(), "Go on");
    find<QLineEdit>("soup-rule").setText("B36/S23");
    EXPECT_TRUE(find<QLabel>("soup-status").text().contains("soups of B3/S23 in C1"));

    QTreeWidgetItem* commonest = census.topLevelItem(census.topLevelItemCount() - 1);
    EXPECT_EQ(commonest->text(0), "Block");
    census.setCurrentItem(commonest);
    Q_EMIT census.itemActivated(commonest, 0);
    settle();
    EXPECT_TRUE(session().saveState().title().startsWith("Soup "));
    EXPECT_GT(population(), 90);
}

TEST_F(WorkbenchTest, ClosingAsksAboutASearchUntilItsResultIsSaved) {
    discardsUnsavedWork = false;
    trigger("search-soups");
    auto& start = find<QPushButton>("soup-start");
    start.click();
    waitFor([&] { return find<CensusTable>("soup-census").topLevelItemCount() > 0; });
    EXPECT_FALSE(window.close());
    answer("unsaved-work", "Cancel");
    EXPECT_TRUE(window.isVisible());
    EXPECT_EQ(start.text(), "Pause");

    drag({3, 3}, {9, 9}); // The world is asked about first, and discarding it does not discard the search.
    EXPECT_FALSE(window.close());
    answer("unsaved-work", "Discard");
    answer("unsaved-work", "Save");
    chooseFile(folder.filePath("found"));
    waitFor([&] { return !window.isVisible(); });
    QFile file(folder.filePath("found.json"));
    ASSERT_TRUE(file.open(QIODevice::ReadOnly));
    EXPECT_TRUE(file.readAll().contains("xs4_33"));

    window.show();
    trigger("undo");
    EXPECT_TRUE(window.close());
}

} // namespace
} // namespace cellarium::gui
