// The model editor, and a window whose world changes its kind.

#include "saving_fixture.hpp"

#include "gui/shell/files/opening.hpp"
#include "gui/shell/files/recovery.hpp"
#include "gui/shell/preferences.hpp"
#include "io/world_kinds.hpp"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDirIterator>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QSlider>
#include <QTest>
#include <QTextBlock>
#include <QTextEdit>

namespace cellarium::gui {
namespace {

const QString twoFields = "[parameters]\nk = { value = 1, range = [0, 4] }\n"
                          "[fields.u]\nstart = \"x\"\nrate = \"k\"\n"
                          "[fields.v]\nstart = \"y\"\nrate = \"0\"\n";
const QString otherFields = "[parameters]\ngain = 3\n"
                            "[terms]\ntwice = \"2 * v\"\n"
                            "[fields.v]\nstart = \"0\"\nrate = \"gain\"\n"
                            "[fields.w]\nstart = \"7\"\nrate = \"0\"\n";
const QString oneField = "[fields.c]\nstart = \"5\"\nrate = \"0\"\n";

class EquationsWindowTest : public SavingTest {
protected:
    void SetUp() override {
        SavingTest::SetUp();
        open(("world = 'equations'\n" + twoFields + "[settings]\nwidth = 24\nheight = 16\n").toUtf8());
    }

    [[nodiscard]] QTextEdit& editor() const { return find<QTextEdit>("model-text"); }
    [[nodiscard]] QString text() const { return editor().toPlainText().trimmed(); }
    [[nodiscard]] QString verdict() const { return find<QLabel>("model-verdict").text(); }
    void write(const QString& model) const {
        trigger("edit-model");
        editor().selectAll();
        editor().insertPlainText(model);
    }
    /// Agrees to whatever the change drops.
    void finishChange() const {
        for (int round = 0; round < 3; ++round) { // The review, the edit and its frame.
            waitFor([&] { return session().running() || session().settled(); });
            if (auto* box = workspace().findChild<QMessageBox*>("advice");
                box != nullptr && box->isVisible()) {
                box->defaultButton()->click();
            }
        }
    }
    void apply(const QString& model) const {
        write(model);
        press(Qt::Key_Return, Qt::ControlModifier);
        finishChange();
    }
    void enter(const QString& field, const QString& value) const {
        type(field, value);
        press(Qt::Key_Return);
        finishChange();
    }
    void pauseOnceItRuns() const {
        waitFor([&] { return session().running(); });
        session().setRunning(false);
        trigger("reset");
    }
    [[nodiscard]] double valueAt(const Position& cell, const char* name) const {
        return numberOf(valueOf(world()->probe(cell), name)).value();
    }
    [[nodiscard]] bool has(const QString& name) const {
        return workspace().findChild<QObject*>(name) != nullptr;
    }
};

TEST_F(EquationsWindowTest, ApplyKeepsTheFieldsAndTheViewAndIsOneUndoStep) {
    trigger("view-v");
    const QString brush = "brush-" + qt(session().kind().brushes.back().name);
    trigger(brush);
    canvas().zoom(1, {10, 10});
    const Viewport camera = canvas().camera().viewport();
    trigger("step");
    const std::uint64_t before = world()->checksum();

    apply(otherFields);
    EXPECT_EQ(valueAt({3, 4}, "v"), 4.5);
    EXPECT_EQ(valueAt({3, 4}, "w"), 7);
    EXPECT_EQ(valueAt({3, 4}, "twice"), 9);
    EXPECT_EQ(frame().step, 1);
    EXPECT_EQ(frame().style.view, 0);
    EXPECT_EQ(find<QComboBox>("view").currentText(), "v");
    EXPECT_TRUE(find<QAction>(brush).isChecked());
    EXPECT_EQ(canvas().camera().viewport().left, camera.left);
    EXPECT_TRUE(has("slider-gain") && has("view-w") && has("load-w-map"));
    EXPECT_FALSE(has("slider-k") || has("view-u") || has("load-u-map"));
    EXPECT_EQ(workspace().focusWidget(), &editor());

    trigger("undo");
    EXPECT_EQ(world()->checksum(), before);
    EXPECT_EQ(text(), twoFields.trimmed());
    EXPECT_EQ(frame().style.view, 1);
    EXPECT_TRUE(has("slider-k"));
    trigger("redo");
    EXPECT_EQ(text(), otherFields.trimmed());
    EXPECT_EQ(banner(), "");
}

TEST_F(EquationsWindowTest, AViewAndABrushThatAreGoneGiveWayToTheFirst) {
    trigger("view-v");
    trigger("brush-" + qt(session().kind().brushes.back().name));
    apply(oneField);
    Image expected;
    world()->paint(frame().request.viewports.front(), frame().style, expected);
    EXPECT_EQ(*frame().pictures.front(), expected);
    EXPECT_EQ(find<QComboBox>("view").currentText(), "c");
    drag({3, 4}, {4, 4});
    EXPECT_GT(valueAt({3, 4}, "c"), 5);
    EXPECT_EQ(banner(), "");
}

TEST_F(EquationsWindowTest, DepthBringsTheSlicesAndUndoTakesThemAway) {
    enter("quick-depth", "6");
    EXPECT_EQ(workspace().view().canvases().size(), 3);
    EXPECT_TRUE(find<QWidget>("volume").isVisible());
    EXPECT_TRUE(find<QAction>("focus-tool").isChecked());
    EXPECT_TRUE(find<QLineEdit>("quick-depth").hasFocus());
    EXPECT_TRUE(std::ranges::none_of(frame().pictures,
                                     [](const auto& picture) { return picture->pixels().empty(); }));
    session().viewpoint().setPinned(Position{1, 2, 5});

    trigger("undo");
    settle();
    EXPECT_FALSE(find<QWidget>("volume").isVisible());
    EXPECT_TRUE(find<QAction>("brush-tool").isChecked());
    EXPECT_FALSE(frame().probe.latest().empty());
    EXPECT_EQ(banner(), "");
}

TEST_F(EquationsWindowTest, TheSettingsDialogOutlivesTheKindThatItChanges) {
    trigger("settings");
    for (const char* depth : {"4", "1"}) {
        type("depth", depth);
        find<QPushButton>("apply").click();
        finishChange();
        EXPECT_EQ(QString::number(frame().extent.depth), depth);
    }
    EXPECT_EQ(qt(modelOf(frame().settings)).trimmed(), twoFields.trimmed());
}

TEST_F(EquationsWindowTest, ASliderSetsItsParameterOnAStraightScale) {
    auto& slider = find<QSlider>("slider-k");
    slider.setValue(slider.maximum() * 3 / 4);
    trigger("step");
    EXPECT_EQ(valueAt({0, 0}, "u"), 3.5);
    EXPECT_TRUE(verdict().contains("k\u00a0=\u00a03"));
}

TEST_F(EquationsWindowTest, AModelThatIsOpenedIsShownInItsFirstViewAndItsOwnRange) {
    auto& range = find<QComboBox>("range");
    range.setEditText("1 to 2");
    Q_EMIT range.lineEdit()->editingFinished();
    trigger("view-v");
    openText(workspace(), ("world = 'equations'\n" + twoFields + oneField).toUtf8(), "another");
    waitFor([&] { return has("view-c"); });
    settle();
    EXPECT_EQ(frame().style.view, 0);
    EXPECT_EQ(frame().request.style.range, std::nullopt);
}

TEST_F(EquationsWindowTest, MistakesAreMarkedAtTheirPlaceAndNothingIsApplied) {
    const Settings before = frame().settings;
    for (const char* heading : {"# 𝑢\n", "[settings]\n"}) {
        write(heading + QString("[fields]\nu = { help = \"𝑢\", rate = \"1 + laplase(u)\" }\n"));
        waitFor([&] { return verdict().contains("Line 3"); });
        EXPECT_TRUE(verdict().contains("laplace"));
        press(Qt::Key_Return, Qt::ControlModifier);
        EXPECT_TRUE(editor().toPlainText().mid(editor().textCursor().position()).startsWith("laplase"));
        EXPECT_EQ(frame().settings, before);
        trigger("revert-model");
        EXPECT_TRUE(editor().extraSelections().empty());
    }
    write("[fields.u]\nrate = \"1 + laplase(u)\"");
    waitFor([&] { return editor().extraSelections().size() == 1; });
    EXPECT_EQ(editor().extraSelections().front().cursor.selectedText(), "laplase");
}

TEST_F(EquationsWindowTest, SlipsWithQuotesAreExplainedInPlainWords) {
    for (const auto& [line, words] : {std::pair{"rate = \"2 * u", "closing quote"},
                                      {"rate = laplace(u)", "in quotes"},
                                      {"rate = 2 * u", "in quotes"},
                                      {"start = 2", "redefine"},
                                      {"β = 2", "needs quotes"},
                                      {"[fields.θ]", "needs quotes"},
                                      {"my rate = 2", "expected '='"}}) {
        write(QString("[fields.u]\nstart = 1\n%1\n").arg(line));
        trigger("apply-model");
        EXPECT_TRUE(verdict().contains("Line 3") && verdict().contains(words)) << verdict().toStdString();
    }
}

TEST_F(EquationsWindowTest, KeysInTheEditorAreTextAndItsUndoIsItsOwn) {
    trigger("step");
    trigger("edit-model");
    QTest::keyClicks(&editor(), "# 2 p+f*");
    press(Qt::Key_Return);
    EXPECT_TRUE(text().startsWith("# 2 p+f*\n"));
    for (int times = 0; times < 4; ++times) {
        press(Qt::Key_Z, Qt::ControlModifier);
    }
    EXPECT_EQ(text(), twoFields.trimmed());
    EXPECT_EQ(frame().step, 1);
    EXPECT_FALSE(session().running());
    EXPECT_EQ(frame().style.view, 0);
}

TEST_F(EquationsWindowTest, PastingTakesPlainTextAndPutsUpWithAnEmptyClipboard) {
    write({});
    QApplication::clipboard()->setMimeData(new QMimeData);
    editor().paste();
    trigger("settings");
    find<QPlainTextEdit>("schedule").paste();
    EXPECT_EQ(find<QPlainTextEdit>("schedule").toPlainText(), "");
    auto* copied = new QMimeData;
    copied->setHtml("<b>bold</b>");
    copied->setText("one\r\ntwo\u2028three");
    QApplication::clipboard()->setMimeData(copied);
    editor().paste();
    EXPECT_EQ(text(), "one\ntwo\nthree");
    EXPECT_EQ(editor().document()->blockCount(), 3);
}

TEST_F(EquationsWindowTest, ADraftOutlastsUndoAndIsAskedAboutBeforeItIsLost) {
    apply(otherFields);
    write(oneField);
    trigger("undo");
    EXPECT_TRUE(has("slider-k"));
    EXPECT_EQ(text(), oneField.trimmed());

    EXPECT_FALSE(window.close());
    answer("unsaved-work", "Cancel");
    openSmall("equations");
    answer("unsaved-work", "Save");
    chooseFile(folder.filePath("draft"));
    settle();
    EXPECT_TRUE(has("slider-feed"));
    EXPECT_TRUE(text().contains("feed"));
    drop(folder.filePath("draft.toml"));
    settle();
    EXPECT_EQ(text(), oneField.trimmed());
    EXPECT_EQ(frame().extent.edges->width, 24);
}

TEST_F(EquationsWindowTest, ADraftIsRecoveredAfterACrash) {
    const QString root = folder.filePath("recovery");
    RecoveryFolder(root).storeOtherWork("equations-other", R"({"model": "[fields.half"})", "A model");
    Recovery recovery(window, root, std::chrono::milliseconds(5));
    recovery.offer();
    answer("recovery", "Recover");
    waitFor([&] { return session().hasWorld() && text() == "[fields.half"; });
    editor().moveCursor(QTextCursor::End);
    editor().insertPlainText("way]");
    waitFor([&] {
        QDirIterator files(root, {"*.json"}, QDir::Files, QDirIterator::Subdirectories);
        return files.hasNext() && resource(files.next()).contains("way]");
    });
}

TEST_F(EquationsWindowTest, AModelStaysUnsavedThroughRestartsUntilAScenarioHoldsIt) {
    write(otherFields);
    type("quick-dt", "0.25"); // Its field has not been left.
    press(Qt::Key_Return, Qt::ControlModifier | Qt::ShiftModifier);
    pauseOnceItRuns();
    EXPECT_EQ(valueAt({3, 4}, "v"), 0);
    EXPECT_EQ(frame().settings.text("dt"), "0.25");
    trigger("restart");
    settle();
    EXPECT_FALSE(asks());
    EXPECT_TRUE(window.isWindowModified());

    trigger("save-scenario");
    chooseFile(folder.filePath("mine"));
    EXPECT_EQ(checksumIn("mine.toml"), world()->checksum());
    trigger("random");
    EXPECT_FALSE(window.isWindowModified());
}

TEST_F(EquationsWindowTest, APastedScenarioStartsWithItsSettings) {
    write("world = \"equations\"\nname = \"Pasted\"\n[settings]\nwidth = 20\nheight = 10\ndt = 0.5\n" +
          oneField);
    press(Qt::Key_Return, Qt::ControlModifier);
    pauseOnceItRuns();
    EXPECT_EQ(frame().extent.edges->width, 20);
    EXPECT_EQ(find<QLineEdit>("quick-dt").text(), "0.5");
    EXPECT_EQ(session().saveState().title(), "Pasted");
    EXPECT_EQ(text(), oneField.trimmed());
}

TEST_F(EquationsWindowTest, AnUnstableModelWaitsWithAnOfferThatGoesOnceItIsMet) {
    write("[fields.u]\nstart = \"random()\"\nrate = \"10 * laplace(u)\"\n");
    trigger("restart-model");
    waitFor([&] { return find<QPushButton>("banner-offer").isVisible(); });
    settle();
    EXPECT_EQ(frame().step, 0);
    EXPECT_FALSE(session().running());
    enter("quick-dt", "0.01");
    waitFor([&] { return frame().step > 0; });
    EXPECT_EQ(banner(), "");

    enter("quick-dt", "1");
    waitFor([&] { return !session().running(); });
    settle();
    EXPECT_TRUE(banner().contains("unstable"));
    EXPECT_LE(valueAt({3, 4}, "u"), 1);
}

TEST_F(EquationsWindowTest, ANewModelHasItsOwnTabAndIsRememberedWithItsParameters) {
    const Session* first = &session();
    trigger("new-model");
    pauseOnceItRuns();
    EXPECT_NE(&session(), first);
    EXPECT_TRUE(editor().hasFocus());
    enter("value-k", "0.0125");
    enter("quick-width", "16");
    enter("quick-depth", "3");
    const Settings own = frame().settings;
    trigger("world-life");
    const Settings remembered = Preferences().worldSettings(io::worldKindNamed("equations"));
    EXPECT_EQ(runner::changesBetween(remembered, own), Assignments());
    EXPECT_EQ(remembered.text("k"), "0.0125");
}

} // namespace
} // namespace cellarium::gui
