#include "saving_fixture.hpp"

#include "gui/shell/files/recovery.hpp"
#include "io/world_kinds.hpp"
#include "support/driving.hpp"

#include <QDirIterator>
#include <QUuid>

namespace cellarium::gui {
namespace {

class RecoveryTest : public SavingTest {
protected:
    /// The files of that name in all windows' folders.
    [[nodiscard]] QStringList copies(const QString& name = "*.cellarium") const {
        QStringList found;
        for (QDirIterator files(root, {name}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            found << files.next();
        }
        return found;
    }
    void waitForCopyOfTheWorld() const {
        const std::uint64_t present = world()->checksum();
        waitFor([&] {
            const QStringList found = copies(qt(session().kind().name) + ".cellarium");
            return found.size() == 1 && checksumIn(found.front()) == present;
        });
    }
    /// The folder of another window, which lives as long as the result.
    [[nodiscard]] std::unique_ptr<RecoveryFolder> otherWindowWith(const World& work,
                                                                  const QString& title) const {
        auto other = std::make_unique<RecoveryFolder>(root);
        Progress progress;
        other->store(qt(work.kind().name), work, {.author = "Ada"}, title, {}, progress);
        return other;
    }

    const QString root = folder.filePath("recovery");
    std::optional<Recovery> recovery{std::in_place, window, root, std::chrono::milliseconds(5)};
};

TEST_F(RecoveryTest, EditsThatLieAheadAreUnsavedWorkAndAreInTheCopy) {
    openSmall("life");
    trigger("step");
    session().edit({"Draw", [](World& present, Progress&) { present.brush({"draw", {-9, 0}, {9, 0}}); }});
    session().post(runner::stepJob("Step", -1, {}));
    settle();
    EXPECT_TRUE(window.isWindowModified());
    const auto edited = world();
    test::run(*edited, 1);
    edited->brush({"draw", {-9, 0}, {9, 0}});
    waitFor([&] { return copies().size() == 1 && checksumIn(copies().front()) == edited->checksum(); });

    saveAs("work");
    answer("advice", "Go there and save");
    waitFor([&] { return !window.isWindowModified(); });
    EXPECT_EQ(checksumIn("work.cellarium"), edited->checksum());
}

TEST_F(RecoveryTest, ACopyLastsAsLongAsTheWorkIsUnsaved) {
    scribble();
    waitForCopyOfTheWorld();
    trigger("step");
    waitForCopyOfTheWorld();
    saveAs("work");
    waitFor([&] { return copies().empty(); });
    trigger("clear");
    waitForCopyOfTheWorld();
    recovery.reset();
    EXPECT_EQ(QDir(root).entryList(QDir::AllEntries | QDir::NoDotAndDotDot), QStringList());
}

TEST_F(RecoveryTest, EachTabHasItsCopyAndComesBackAsATab) {
    auto other = otherWindowWith(*world(), "first");
    Progress progress;
    other->store("life-2", *world(), {}, "second", {}, progress);
    other.reset();
    recovery->offer();
    answer("recovery", "Recover");
    waitFor([&] { return session().saveState().title() == "second"; });
    waitFor([&] {
        return QDir(root).entryList(QDir::Dirs | QDir::NoDotAndDotDot).size() == 2 && copies().size() == 2;
    });
    const Workspace* second = &workspace();
    trigger("close-tab");
    answer("unsaved-work", "Discard");
    waitFor([&] { return &workspace() != second && copies("life-2.cellarium").empty(); });
    EXPECT_EQ(session().saveState().title(), "first");
}

TEST_F(RecoveryTest, WorldsWithoutATitleAreToldApart) {
    open("bo$2bo$3o!");
    auto other = otherWindowWith(*world(), "");
    trigger("step");
    Progress progress;
    other->store("life-2", *world(), {.name = "Mine"}, "", {}, progress);
    other.reset();
    recovery->offer();
    ASSERT_NE(question("recovery"), nullptr);
    EXPECT_TRUE(question("recovery")->text().contains("Life: generation 0, population 5, as of"));
    EXPECT_TRUE(question("recovery")->text().contains("Life: “Mine”, generation 1, population 5, as of"));
    answer("recovery", "Discard");
}

TEST_F(RecoveryTest, ARecoveredWorldIsSavedToItsOwnFile) {
    saveAs("work");
    scribble();
    waitForCopyOfTheWorld();
    const std::uint64_t unsaved = world()->checksum();
    const QString crashed = QDir(root).filePath(QUuid::createUuid().toString(QUuid::WithoutBraces));
    waitFor([&] { return copies("*.file").size() == 1; });
    std::filesystem::copy(toPath(QFileInfo(copies().front()).path()), toPath(crashed));
    trigger("undo");

    recovery->offer();
    answer("recovery", "Recover");
    waitFor([&] { return world()->checksum() == unsaved && window.isWindowModified(); });
    trigger("save");
    waitFor([&] { return !window.isWindowModified(); });
    EXPECT_EQ(checksumIn("work.cellarium"), unsaved);
}

TEST_F(RecoveryTest, OnlyTheWorkOfAWindowThatIsGoneIsOffered) {
    openSmall("desert");
    trigger("step");
    const auto work = world();
    auto other = otherWindowWith(*work, "<i>dunes");
    trigger("random");
    recovery->offer();
    EXPECT_EQ(question("recovery"), nullptr);
    const QStringList left = copies();
    ASSERT_EQ(left.size(), 1);

    other.reset();
    recovery->offer();
    EXPECT_TRUE(RecoveryFolder::claimAbandoned(root).empty()); // A third window is not offered the same.
    answer("recovery", "Ask next time");
    recovery->offer();
    ASSERT_NE(question("recovery"), nullptr);
    EXPECT_TRUE(question("recovery")->text().contains("<i>dunes (Desert)"));
    EXPECT_EQ(question("recovery")->textFormat(), Qt::PlainText);
    answer("recovery", "Recover");
    EXPECT_EQ(world()->checksum(), work->checksum());
    EXPECT_EQ(frame().origin->notes.author, "Ada");
    EXPECT_TRUE(window.isWindowModified());
    waitFor([&] { return !QFile::exists(left.front()); });
    waitForCopyOfTheWorld();
}

TEST_F(RecoveryTest, ADamagedCopyIsNamedAndKeptUntilItIsDiscarded) {
    std::ignore = otherWindowWith(*world(), "work");
    const QString copy = copies().front();
    ASSERT_TRUE(QFile::resize(copy, 100));
    recovery->offer();
    answer("recovery", "Recover");
    EXPECT_TRUE(banner().contains(copy)) << banner().toStdString();

    recovery.emplace(window, root);
    recovery->offer();
    answer("recovery", "Discard");
    EXPECT_EQ(copies(), QStringList());
}

TEST_F(RecoveryTest, AnAutosaveThatFailsSaysSo) {
    QFile obstacle(QDir(root).filePath(QDir(root).entryInfoList({"*.lock"}).front().baseName()));
    ASSERT_TRUE(obstacle.open(QIODevice::WriteOnly));
    scribble();
    waitFor([&] { return !banner().isEmpty(); });
    EXPECT_TRUE(banner().startsWith("Autosave failed")) << banner().toStdString();
    ASSERT_TRUE(obstacle.remove());
    waitForCopyOfTheWorld();
}

} // namespace
} // namespace cellarium::gui
