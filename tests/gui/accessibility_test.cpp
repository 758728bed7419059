// Every world's window and dialogs can be read by a screen reader, explored with tooltips and used by
// keyboard.

#include "window_fixture.hpp"

#include "gui/shell/canvas/volume_view.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"
#include "io/world_kinds.hpp"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QTest>
#include <QTextBrowser>
#include <QToolBar>
#include <QToolButton>

namespace cellarium::gui {
namespace {

bool inheritsAny(const QObject& object, std::initializer_list<const char*> classes) {
    return std::ranges::any_of(classes, [&](const char* name) { return object.inherits(name); });
}

/// What Qt makes for itself: the insides of its controls and its ready-made dialogs.
bool isQtsOwn(const QWidget& widget) {
    for (const QWidget* above = widget.parentWidget(); above != nullptr; above = above->parentWidget()) {
        if (inheritsAny(*above, {"QComboBox", "QAbstractSpinBox", "QLineEdit", "QAbstractItemView", "QTabBar",
                                 "QFileDialog", "QColorDialog", "QInputDialog"})) {
            return true;
        }
    }
    return widget.objectName().startsWith("qt_") || inheritsAny(widget, {"QTabBar", "QLabel", "QMenu"});
}

bool isLabelled(const QWidget& control) {
    const auto* button = qobject_cast<const QAbstractButton*>(&control);
    return !control.accessibleName().isEmpty() || (button != nullptr && !button->text().isEmpty()) ||
           std::ranges::any_of(control.window()->findChildren<QLabel*>(),
                               [&](const QLabel* label) { return label->buddy() == &control; });
}

/// The controls within `root` that have no name, or that neither show what they do nor explain it.
std::string unexplainedControls(const QWidget& root) {
    QStringList faults;
    for (const QWidget* widget : root.findChildren<QWidget*>()) {
        const bool showsNoWords =
            inheritsAny(*widget, {"QComboBox", "QAbstractSpinBox", "QLineEdit", "QSlider"}) ||
            (widget->inherits("QToolButton") && !static_cast<const QToolButton*>(widget)->icon().isNull());
        const bool isControl = showsNoWords || inheritsAny(*widget, {"QAbstractButton", "QProgressBar"}) ||
                               (widget->focusPolicy() != Qt::NoFocus && widget->focusProxy() == nullptr);
        if (!isControl || isQtsOwn(*widget)) {
            continue;
        }
        const QString which = QString("%1 '%2' in '%3'")
                                  .arg(widget->metaObject()->className(), widget->objectName(),
                                       widget->window()->windowTitle());
        if (!isLabelled(*widget)) {
            faults << which + " has no accessible name";
        }
        if (showsNoWords && widget->toolTip().isEmpty()) {
            faults << which + " has no tooltip";
        }
    }
    return faults.join('\n').toStdString();
}

/// The texts whose mnemonic an earlier one has too.
std::string sharedMnemonics(const QStringList& texts) {
    QList<QKeySequence> seen;
    QStringList shared;
    for (const QString& text : texts) {
        if (const QKeySequence key = QKeySequence::mnemonic(text); seen.contains(key)) {
            shared << text;
        } else if (!key.isEmpty()) {
            seen << key;
        }
    }
    return shared.join(", ").toStdString();
}

QStringList itemTexts(const QMenu& menu) {
    QStringList texts;
    for (const QAction* action : menu.actions()) {
        texts << action->text();
    }
    return texts;
}

class AccessibilityTest : public WindowTest, public testing::WithParamInterface<const WorldKind*> {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        open(QString("world = \"%1\"\n[settings]\nwidth = 16\nheight = 16\n").arg(qt(kind.name)).toUtf8());
    }

    [[nodiscard]] QList<QAction*> actions() const {
        return workspace().findChildren<QAction*>(Qt::FindDirectChildrenOnly);
    }

    const WorldKind& kind = *GetParam();
};

TEST_P(AccessibilityTest, EveryControlOfTheWindowAndItsDialogsIsNamedAndExplained) {
    auto* bare = new QLineEdit(&workspace());
    EXPECT_NE(unexplainedControls(workspace()), "");
    delete bare;
    EXPECT_EQ(unexplainedControls(workspace()), "");
    for (QAction* action : actions()) {
        const bool opensDialog =
            action->text().endsWith(u'…') || QStringList{"help-keys", "about"}.contains(action->objectName());
        if (!opensDialog || !action->isEnabled()) {
            continue;
        }
        SCOPED_TRACE(action->objectName().toStdString());
        action->trigger();
        waitFor([&] { return workspace().findChild<QDialog*>() != nullptr; });
        auto* dialog = workspace().findChild<QDialog*>();
        EXPECT_FALSE(dialog->windowTitle().isEmpty());
        EXPECT_EQ(unexplainedControls(*dialog), "");
        QStringList texts;
        for (const QWidget* widget : dialog->findChildren<QWidget*>()) {
            if (widget->isVisibleTo(dialog) && inheritsAny(*widget, {"QAbstractButton", "QLabel"})) {
                texts << widget->property("text").toString();
            }
        }
        EXPECT_EQ(dialog->inherits("QFileDialog") ? "" : sharedMnemonics(texts), "");
        dialog->reject();
        waitFor([&] { return workspace().findChild<QDialog*>() == nullptr; });
    }
}

TEST_P(AccessibilityTest, NoMenuOpensWithOneMnemonicTwice) {
    for (QMenu* menu : workspace().findChildren<QMenu*>()) {
        Q_EMIT menu->aboutToShow();
        EXPECT_EQ(sharedMnemonics(itemTexts(*menu)), "");
    }
}

TEST_P(AccessibilityTest, F6VisitsEveryPictureAndPanelAndEscComesBack) {
    const WorldView& view = workspace().view();
    QList<QWidget*> visited;
    do {
        press(Qt::Key_F6);
        visited << QApplication::focusWidget();
    } while (visited.back() != view.canvases().front() && visited.size() < 20);
    for (Canvas* picture : view.canvases()) {
        EXPECT_EQ(visited.count(picture), 1);
    }
    EXPECT_EQ(visited.contains(view.volume()), kind.dimensions == 3);
    EXPECT_TRUE(visited.contains(&find<QLineEdit>("probe-cell")));
    EXPECT_TRUE(
        std::ranges::any_of(visited, [](const QWidget* widget) { return widget->inherits("QTabBar"); }));

    find<QLineEdit>("probe-cell").setFocus();
    press(Qt::Key_Escape);
    EXPECT_TRUE(canvas().hasFocus());
}

TEST_P(AccessibilityTest, EnterChoosesFromAnOpenListAndDoesNotRun) {
    auto& speed = find<QComboBox>("speed");
    speed.showPopup();
    QTest::keyClick(speed.view(), Qt::Key_Home);
    QTest::keyClick(speed.view(), Qt::Key_Return);
    EXPECT_FALSE(speed.view()->isVisible());
    EXPECT_EQ(speed.currentIndex(), 0);
    EXPECT_FALSE(session().running());
}

TEST_P(AccessibilityTest, OnASmallScreenTheBarsAreWholeAndAPinnedProbeBorrowsRoom) {
    window.resize(1200, 676); // What a screen of 1280 × 720 leaves it.
    const auto& probe = find<QDockWidget>("probe");
    settle();
    waitFor([&] { // The panel is filled a moment after its frame, and may then grow.
        return !find<QLabel>("probe-note").text().isEmpty() &&
               probe.height() >= probe.minimumSizeHint().height();
    });
    const int freeHeight = probe.height();
    session().viewpoint().setPinned(frame().request.probe);
    waitFor([&] { return probe.height() > freeHeight + 50; });
    QTest::qWait(150); // Now the plot is shown, and the panel has just been refreshed.
    session().viewpoint().setPinned(std::nullopt);
    waitFor([&] { return probe.height() <= freeHeight + 30; }); // Its readings may have come meanwhile.
    for (const char* name : {"mainBar", "optionsBar", "toolsBar"}) {
        const auto& bar = find<QToolBar>(name);
        for (QAction* action : bar.actions()) {
            EXPECT_EQ(bar.widgetForAction(action)->isVisible(), action->isVisible())
                << bar.widgetForAction(action)->objectName().toStdString();
        }
    }
}

TEST_P(AccessibilityTest, HelpListsEveryKeyAndExplainsTheRules) {
    workspace().addAction(InMenu::ToolsOther, {"new", "<b>Salt && pepper", {}, {Qt::CTRL | Qt::Key_F12}},
                          [] {});
    press(Qt::Key_F1);
    const auto& page = find<QTextBrowser>("help-text");
    const QString keys = page.toPlainText();
    for (const QAction* action : actions()) {
        for (const QKeySequence& key : action->isVisible() ? action->shortcuts() : QList<QKeySequence>()) {
            EXPECT_TRUE(keys.contains(' ' + key.toString() + ' ')) << key.toString().toStdString();
        }
    }
    EXPECT_TRUE(keys.contains("Ctrl+F12 \n<b>Salt & pepper"));

    trigger("help-rules");
    EXPECT_TRUE(page.toPlainText().startsWith(qt(kind.label + '\n' + kind.summary)));
    EXPECT_TRUE(page.toPlainText().contains("Things to try")) << "see data/help/" << kind.name << ".html";
}

INSTANTIATE_TEST_SUITE_P(Kinds, AccessibilityTest,
                         testing::ValuesIn(io::worldKinds().begin(), io::worldKinds().end()),
                         [](const auto& kind) { return kind.param->name; });

TEST(Mnemonics, WishesComeFirstThenInitialsThenAnyLetter) {
    QMenu menu;
    for (const char* text : {"Save", "&Step", "&Slower", "Day && Night\tB3678", "Save all", "S"}) {
        menu.addAction(text);
    }
    const QStringList expected{"Sa&ve", "&Step", "S&lower", "&Day && Night\tB3678", "Save &all", "S"};
    for (int opened = 0; opened < 2; ++opened) {
        assignMnemonics(menu);
        EXPECT_EQ(itemTexts(menu), expected);
    }
}

} // namespace
} // namespace cellarium::gui
