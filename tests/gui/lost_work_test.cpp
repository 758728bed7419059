#include "saving_fixture.hpp"

#include "gui/life/census_table.hpp"
#include "gui/shell/files/recovery.hpp"
#include "soups/result_file.hpp"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QDirIterator>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTest>
#include <QUuid>

namespace cellarium::gui {
namespace {

class LostWorkTest : public SavingTest {
protected:
    [[nodiscard]] QStringList copies(const QString& name) const {
        QStringList found;
        for (QDirIterator files(root, {name}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            found << files.next();
        }
        return found;
    }
    /// Leaves the folder of this copy as a crash would.
    void abandonFolderOf(const QString& copy) const {
        const QDir crashed(QDir(root).filePath(QUuid::createUuid().toString(QUuid::WithoutBraces)));
        crashed.mkpath(".");
        for (const QFileInfo& file : QFileInfo(copy).dir().entryInfoList(QDir::Files)) {
            QFile::copy(file.filePath(), crashed.filePath(file.fileName()));
        }
    }
    /// As another program would. Returns the checksum.
    std::uint64_t writeOtherWorld(const QString& name) const {
        const auto other = world();
        Progress progress;
        other->advance(7, progress);
        io::saveFile(toPath(folder.filePath(name)), *other, {}, {}, progress);
        return other->checksum();
    }
    void searchAndPause() const {
        trigger("search-soups");
        find<QLineEdit>("soup-seed").setText("first");
        find<QPushButton>("soup-start").click();
        waitFor([&] { return find<CensusTable>("soup-census").topLevelItemCount() > 0; });
        find<QPushButton>("soup-start").click();
    }
    void drawAhead() const {
        open("x = 2, y = 2\n2o$2o!");
        trigger("step");
        session().edit({"Draw", [](World& present, Progress&) { present.brush({"draw", {9, 9}, {11, 9}}); }});
        trigger("step-back");
    }

    const QString root = folder.filePath("recovery");
    std::optional<Recovery> recovery{std::in_place, window, root, std::chrono::milliseconds(5)};
};

TEST_F(LostWorkTest, SaveAsksOnlyWhenAnotherHasWrittenTheFile) {
    saveAs("work");
    scribble();
    find<QAction>("save").trigger();
    trigger("save"); // While the first is under way.
    waitFor([&] { return session().settled() && !window.isWindowModified(); });
    settle();
    EXPECT_EQ(question("changed-file"), nullptr);

    const std::uint64_t theirs = writeOtherWorld("work.cellarium");
    trigger("step");
    trigger("save");
    answer("changed-file", "Cancel");
    EXPECT_EQ(checksumIn("work.cellarium"), theirs);
    EXPECT_TRUE(window.isWindowModified());
    trigger("save");
    answer("changed-file", "Replace");
    waitFor([&] { return !window.isWindowModified(); });
    EXPECT_EQ(checksumIn("work.cellarium"), world()->checksum());
}

TEST_F(LostWorkTest, ARecoveredWorldKnowsThatItsFileHasChangedSince) {
    saveAs("work");
    scribble();
    waitFor([&] { return copies("*.file").size() == 1; });
    abandonFolderOf(copies("*.file").front());
    trigger("undo");
    const std::uint64_t theirs = writeOtherWorld("work.cellarium");
    recovery->offer();
    answer("recovery", "Recover");
    waitFor([&] { return window.isWindowModified(); });
    trigger("save");
    answer("changed-file", "Save as…");
    chooseFile(folder.filePath("mine"));
    waitFor([&] { return !window.isWindowModified(); });
    EXPECT_EQ(checksumIn("work.cellarium"), theirs);
}

TEST_F(LostWorkTest, TheWorkOfEveryCrashedWindowIsOfferedAtOnce) {
    for (const char* title : {"one", "two"}) {
        Progress progress;
        RecoveryFolder(root).store("life", *world(), {}, title, {}, progress);
    }
    recovery->offer();
    answer("recovery", "Recover");
    std::set<QString> titles;
    waitFor([&] {
        for (const Workspace* tab : window.findChildren<Workspace*>()) {
            titles.insert(tab->session().saveState().title());
        }
        return titles.contains("one") && titles.contains("two");
    });
    recovery.reset();
    waitFor([&] { return copies("*").empty(); }); // A copy that was under way keeps the folder for a moment.
}

TEST_F(LostWorkTest, StartingAfreshAsksAboutTheSearch) {
    searchAndPause();
    find<QLineEdit>("soup-seed").setText("second");
    auto& start = find<QPushButton>("soup-start");
    start.click();
    answer("unsaved-work", "Cancel");
    EXPECT_EQ(start.text(), "Start afresh");
    start.click();
    answer("unsaved-work", "Save");
    chooseFile(folder.filePath("found"));
    waitFor([&] { return start.text() == "Pause"; });
    EXPECT_EQ(soups::readResult(toPath(folder.filePath("found.json")), {}).family.seed, "first");
}

TEST_F(LostWorkTest, ASearchComesBackAfterACrash) {
    searchAndPause();
    const QString status = find<QLabel>("soup-status").text();
    waitFor([&] {
        const QStringList found = copies("*.json");
        return !found.empty() &&
               status.startsWith(shortText(BigInt(soups::readResult(toPath(found[0]), {}).soups())) + ' ');
    });
    const QString own = copies("*.json").front();
    abandonFolderOf(own);
    const QString abandoned = copies("*.json").at(copies("*.json").front() == own ? 1 : 0);
    const Workspace* before = &workspace();
    recovery->offer();
    answer("recovery", "Recover");
    waitFor([&] { return &workspace() != before && !QFile::exists(abandoned); });
    EXPECT_EQ(find<QLabel>("soup-status").text(), status);
    EXPECT_EQ(find<QPushButton>("soup-start").text(), "Go on");
    EXPECT_EQ(copies("*.json").size(), 2);
}

TEST_F(LostWorkTest, TrailsAndColoursKeepTheEditsThatLieAhead) {
    drawAhead();
    for (const char* action : {"history", "history", "colors-rainbow", "history"}) {
        const Settings before = frame().settings;
        trigger(action);
        waitFor([&] { return question("advice") != nullptr || frame().settings != before; });
        if (question("advice") != nullptr) {
            answer("advice", "Apply");
        }
    }
    trigger("step");
    EXPECT_EQ(population(), 7);
}

TEST_F(LostWorkTest, SettingTheGenerationAsksAboutTheEditsThatLieAhead) {
    drawAhead();
    trigger("set-generation");
    find<QDialog>("counts").accept();
    answer("advice", "Cancel");
    trigger("step");
    EXPECT_EQ(population(), 7);
}

TEST_F(LostWorkTest, ACopiedCensusRowKeepsItsRule) {
    discardsUnsavedWork = true;
    for (const QByteArray rule : {"B36/S23", "B3/S2-i34q", "B36/S23History", "23/3/4", "R2,C0,S3,B9,NM"}) {
        open("x = 9, y = 2, rule = " + rule + "\n2o5b2o$2o5b2o!");
        trigger("identify");
        auto& census = find<CensusTable>("identity-census");
        ASSERT_EQ(census.topLevelItemCount(), 1);
        census.setCurrentItem(census.topLevelItem(0));
        QTest::keyClick(&census, Qt::Key_C, Qt::ControlModifier);
        open(QApplication::clipboard()->text().toUtf8());
        EXPECT_EQ(population(), 4);
        EXPECT_EQ(frame().settings.text("rule"), life::Rule::parse(rule.toStdString()).base().toString());
    }
}

TEST_F(LostWorkTest, AVerdictIsShownOnlyWhileItHolds) {
    drawAhead();
    const auto& summary = find<QLabel>("identity-summary");
    const auto identify = [&] {
        trigger("identify");
        waitFor([&] { return !summary.text().isEmpty(); });
    };
    identify();
    trigger("step"); // The edit happens again.
    EXPECT_EQ(summary.text(), "");
    identify();
    trigger("step");
    EXPECT_NE(summary.text(), "");
    for (const char* action : {"clear", "restart"}) {
        trigger(action);
        EXPECT_EQ(summary.text(), "") << action;
        EXPECT_TRUE(find<QLabel>("identity-figures").text().contains("has changed"));
        trigger("undo");
        EXPECT_NE(summary.text(), "") << action;
    }
}

} // namespace
} // namespace cellarium::gui
