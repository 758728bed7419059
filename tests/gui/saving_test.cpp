#include "saving_fixture.hpp"

#include "gui/shell/files/opening.hpp"
#include "io/world_kinds.hpp"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include <QTest>
#include <QTextDocumentFragment>
#include <QTimer>
#include <QWindow>

namespace cellarium::gui {
namespace {

class EveryWorldSavingTest : public SavingTest, public testing::WithParamInterface<const WorldKind*> {};

TEST_P(EveryWorldSavingTest, TheMarkFollowsEditsUndoAndSavingAndTheFileRunsOn) {
    const WorldKind& kind = *GetParam();
    openSmall(kind.name);
    trigger("step");
    EXPECT_FALSE(window.isWindowModified());
    scribble();
    EXPECT_TRUE(window.isWindowModified());
    EXPECT_EQ(find<QAction>("world-" + qt(kind.name)).text(), qt(kind.label) + '*');
    trigger("undo");
    EXPECT_FALSE(window.isWindowModified());
    trigger("redo");

    trigger("save");
    chooseFile(folder.filePath("mine"));
    EXPECT_EQ(window.windowHandle()->title(), "mine.cellarium – Cellarium");
    trigger("step");
    EXPECT_EQ(window.windowHandle()->title(), "mine.cellarium* – Cellarium");
    trigger("save");
    EXPECT_FALSE(window.isWindowModified());

    const auto saved = world();
    trigger("random");
    drop(folder.filePath("mine.cellarium"));
    trigger("step");
    Progress progress;
    saved->advance(1, progress);
    EXPECT_EQ(frame().step, 3);
    trigger("save");
    EXPECT_EQ(checksumIn("mine.cellarium"), saved->checksum());
}

INSTANTIATE_TEST_SUITE_P(Kinds, EveryWorldSavingTest,
                         testing::ValuesIn(io::worldKinds().begin(), io::worldKinds().end()),
                         [](const auto& kind) { return kind.param->name; });

TEST_F(SavingTest, AWorldThatOnlyRanClosesUnasked) {
    trigger("run");
    waitFor([&] { return frame().step > 2; });
    EXPECT_TRUE(window.close());
}

TEST_F(SavingTest, TheRuleOfAnEmptyPatternIsNoWork) {
    trigger("new-pattern");
    waitFor([&] { return session().hasWorld() && session().settled() && population() == 0; });
    trigger("rule-B36/S23");
    waitFor([&] { return frame().settings.text("rule") == "B36/S23"; });
    EXPECT_FALSE(window.isWindowModified());
    scribble();
    EXPECT_TRUE(window.isWindowModified());
    trigger("undo");
    EXPECT_TRUE(window.close());
}

TEST_F(SavingTest, CancelKeepsTheWorkAndSaveComesBeforeTheNewWorld) {
    trigger("colors-rgb");
    trigger("random"); // It keeps the settings, so nothing is lost.
    EXPECT_FALSE(asks());
    scribble();
    const std::uint64_t work = world()->checksum();
    for (const char* action : {"random", "example-glider", "quit"}) {
        trigger(action);
        answer("unsaved-work", "Cancel");
        EXPECT_EQ(world()->checksum(), work) << action;
    }
    trigger("example-glider");
    answer("unsaved-work", "Save");
    chooseFile(folder.filePath("work"));
    EXPECT_EQ(checksumIn("work.cellarium"), work);
    EXPECT_EQ(population(), 5);
    trigger("undo");
    EXPECT_EQ(window.windowHandle()->title(), "work.cellarium – Cellarium");
}

TEST_F(SavingTest, ADotInANameIsNoEnding) {
    for (const std::string name : {"density 0.2", "St. Helens"}) {
        trigger("save-as");
        chooseFile(folder.filePath(qt(name)));
        EXPECT_EQ(checksumIn(qt(name) + ".cellarium"), world()->checksum());
    }
}

TEST_F(SavingTest, AnEditStillOnItsWayIsAskedAbout) {
    session().edit({"Clear", [](World& present, Progress& clearing) { present.clear(clearing); }});
    EXPECT_FALSE(window.close());
    EXPECT_TRUE(asks());
}

TEST_F(SavingTest, QuittingDoesNotCutASaveShortUnasked) {
    saveAs("work");
    find<QAction>("save").trigger();
    EXPECT_FALSE(window.close());
    EXPECT_TRUE(asks());
}

TEST_F(SavingTest, AQuestionWaitsForTheDialogThatIsOpen) {
    scribble();
    find<QAction>("example-glider").trigger();
    trigger("go-to");
    EXPECT_FALSE(asks());
    find<QDialog>("counts").reject();
    answer("unsaved-work", "Discard");
    EXPECT_EQ(population(), 5);
}

TEST_F(SavingTest, AQuestionWaitsUntilTheMouseButtonIsUp) {
    scribble();
    const QPoint onStatusBar(5, window.height() - 5);
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, onStatusBar);
    trigger("quit");
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, onStatusBar);
    answer("unsaved-work", "Cancel");
    EXPECT_TRUE(window.isVisible());
}

TEST_F(SavingTest, AQuestionGetsItsKeysEvenIfQtHasMissedItsFocus) {
    scribble();
    trigger("quit");
    QWindow* box = question("unsaved-work")->windowHandle();
    waitFor([&] { return QGuiApplication::focusWindow() == box; });
    window.activateWindow();
    waitFor([&] { return QApplication::activeWindow() == &window; });
    QTest::keyClick(box, Qt::Key_Escape);
    EXPECT_FALSE(asks());
}

TEST_F(SavingTest, QuittingAsksAboutEachWorld) {
    scribble();
    const std::uint64_t work = world()->checksum();
    openSmall("desert");
    EXPECT_FALSE(window.isWindowModified());
    EXPECT_EQ(find<QAction>("world-life").text(), "Life*");
    scribble();
    trigger("quit");
    EXPECT_EQ(session().kind().name, "desert");
    answer("unsaved-work", "Discard");
    EXPECT_EQ(session().kind().name, "life");
    answer("unsaved-work", "Save");
    EXPECT_TRUE(window.isVisible());
    chooseFile(folder.filePath("work"));
    EXPECT_FALSE(window.isVisible());
    EXPECT_EQ(checksumIn("work.cellarium"), work);
}

TEST_F(SavingTest, AFailedSaveSaysWhyAndKeepsTheWindowOpen) {
    ASSERT_TRUE(QDir(folder.path()).mkdir("stick"));
    saveAs("stick/work");
    ASSERT_TRUE(QDir(folder.filePath("stick")).removeRecursively());
    scribble();
    trigger("quit");
    answer("unsaved-work", "Save");
    EXPECT_TRUE(banner().contains("work.cellarium: its folder does not exist")) << banner().toStdString();
    EXPECT_TRUE(window.isVisible());
    EXPECT_TRUE(window.isWindowModified());
}

TEST_F(SavingTest, AFormatThatDropsTheRuleIsAskedAboutBeforeTheWindowCloses) {
    openSmall("life", "rule = 'B36/S23'\n");
    scribble();
    trigger("quit");
    answer("unsaved-work", "Save");
    chooseFile(folder.filePath("ruleless.cells"));
    ASSERT_NE(question("advice"), nullptr);
    EXPECT_TRUE(question("advice")->text().contains("cannot keep the rule B36/S23"));
    answer("advice", "Cancel");
    EXPECT_FALSE(QFile::exists(folder.filePath("ruleless.cells")));
    EXPECT_TRUE(window.isVisible());
    EXPECT_TRUE(window.isWindowModified());
}

TEST_F(SavingTest, AFormatThatDropsColoursIsAskedAboutAndLeavesTheWorkUnsaved) {
    scribble();
    saveAs("black.rle");
    EXPECT_FALSE(window.isWindowModified());

    openSmall("life", "fill-colors = 'random'\n");
    scribble();
    const std::uint64_t coloured = world()->checksum();
    saveAs("bright.rle");
    ASSERT_NE(question("advice"), nullptr);
    EXPECT_TRUE(question("advice")->text().contains("colours"));
    answer("advice", "Cancel");
    EXPECT_FALSE(QFile::exists(folder.filePath("bright.rle")));
    saveAs("bright.rle");
    answer("advice", "Save anyway");
    EXPECT_TRUE(QFile::exists(folder.filePath("bright.rle")));
    EXPECT_TRUE(window.isWindowModified());

    saveAs("other.rle");
    answer("advice", "Save as .cellarium…");
    chooseFile(folder.filePath("whole"));
    EXPECT_EQ(checksumIn("whole.cellarium"), coloured);
    drop(folder.filePath("whole.cellarium")); // Unlike a pattern, it takes no colour from the world before.
    EXPECT_EQ(world()->checksum(), coloured);
}

TEST_F(SavingTest, AWorldWhoseFileWasWrittenOverIsUnsavedAgain) {
    saveAs("one");
    trigger("random");
    QFile::remove(folder.filePath("one.cellarium"));
    saveAs("one");
    trigger("undo");
    EXPECT_TRUE(window.isWindowModified());
}

TEST_F(SavingTest, NamesAreShownAsTheyAre) {
    const QString name = "<b>R&D [*] %1 %2.cellarium";
    saveAs(name);
    EXPECT_EQ(window.windowHandle()->title(), name + " – Cellarium");
    EXPECT_EQ(banner(), "Saved " + name + '.');

    auto& recent = find<QMenu>("recent-files");
    Q_EMIT recent.aboutToShow();
    EXPECT_EQ(recent.actions().front()->iconText(), name);
    EXPECT_EQ(QTextDocumentFragment::fromHtml(recent.actions().front()->toolTip()).toPlainText(),
              folder.filePath(name));

    scribble();
    EXPECT_EQ(window.windowHandle()->title(), name + "* – Cellarium");
    trigger("quit");
    ASSERT_TRUE(asks());
    EXPECT_TRUE(question("unsaved-work")->text().contains(name));
    for (const QLabel* label : window.findChildren<QLabel*>()) {
        EXPECT_TRUE(!label->text().contains("<b>") || label->textFormat() == Qt::PlainText);
    }
    answer("unsaved-work", "Cancel");

    trigger("save-as");
    std::optional<Qt::TextFormat> formatOfQtsWarning;
    QTimer answering;
    QObject::connect(&answering, &QTimer::timeout, [&] {
        if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
            formatOfQtsWarning = box->textFormat();
            box->button(QMessageBox::Yes)->click();
        }
    });
    answering.start(1);
    chooseFile(folder.filePath(name));
    EXPECT_EQ(formatOfQtsWarning, Qt::PlainText);
}

TEST(SaveState, ALongRunIsWorkThoughNobodyIsAskedAboutASample) {
    for (const auto backing : {runner::Backing::Source, runner::Backing::Sample}) {
        runner::Frame frame{Settings(io::worldKinds().front()->settings),
                            std::make_shared<runner::Origin>(runner::Origin{.backing = backing})};
        SaveState state;
        runner::Instant time;
        const auto pass = [&](runner::Seconds span, int stepsPerSecond) {
            for (const runner::Instant end = time + span; time < end; time += runner::Seconds(1)) {
                state.follow(frame, time);
                frame.step += stepsPerSecond;
            }
        };
        pass(SaveState::longRun * 0.9, 60);
        pass(SaveState::longRun, 0);
        EXPECT_FALSE(state.worthRecovering());
        pass(SaveState::longRun * 0.2, 60);
        EXPECT_TRUE(state.worthRecovering());
        EXPECT_EQ(state.unsaved(), backing == runner::Backing::Source);
    }
}

TEST_F(SavingTest, ANameWithoutAnEndingGetsTheChosenFormatsAndReplacesNothingUnasked) {
    openSmall("life");
    saveAs("precious");
    const std::uint64_t precious = checksumIn("precious.cellarium");
    scribble();
    saveAs("precious");
    answer("replace-file", "Cancel");
    EXPECT_EQ(checksumIn("precious.cellarium"), precious);
    saveAs("precious");
    answer("replace-file", "Replace");
    settle();
    EXPECT_EQ(checksumIn("precious.cellarium"), world()->checksum());

    trigger("save-as");
    auto* dialog = workspace().findChildren<QFileDialog*>().last();
    dialog->selectNameFilter(dialog->nameFilters().filter("RLE").front());
    chooseFile(folder.filePath("precious"));
    EXPECT_EQ(checksumIn("precious.rle"), world()->checksum());
}

} // namespace
} // namespace cellarium::gui
