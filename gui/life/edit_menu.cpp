#include "gui/life/workbench.hpp"

#include "gui/life/clipboard.hpp"
#include "gui/life/selection.hpp"
#include "gui/support/dialogs.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"
#include "life/editing/selection.hpp"

#include <QActionGroup>
#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QMenu>
#include <QSpinBox>
#include <QToolButton>
#include <QWidget>

namespace cellarium::gui {
namespace {

struct FillChoice {
    int percentage = 50;
    life::FillSymmetry symmetry = life::FillSymmetry::None;
};

void askForFill(QWidget* parent, const FillChoice& offered,
                const std::function<void(const FillChoice&)>& accepted) {
    const auto tr = [](const char* text) { return QCoreApplication::translate("FillDialog", text); };
    auto* dialog = new FormDialog(parent, tr("Random fill"));
    auto* percentage = new QSpinBox;
    percentage->setObjectName("fill-percentage");
    percentage->setToolTip(tr("The chance that a cell is alive"));
    percentage->setRange(1, 100);
    percentage->setSuffix("%");
    percentage->setValue(offered.percentage);
    auto* symmetry = new QComboBox;
    symmetry->setObjectName("fill-symmetry");
    symmetry->setToolTip(tr("The last three fill the largest square in the selection"));
    symmetry->addItems({tr("None"), tr("Left and right (D2)"), tr("Both axes (D4)"), tr("Half turn (C2)"),
                        tr("Diagonal (D2)"), tr("Quarter turn (C4)"),
                        tr("All (D8)")}); // In the order of FillSymmetry.
    symmetry->setCurrentIndex(static_cast<int>(offered.symmetry));
    dialog->addField(tr("&Live cells"), percentage);
    dialog->addField(tr("&Symmetry"), symmetry);
    dialog->addButton(tr("Fill"));
    percentage->selectAll();
    QObject::connect(dialog, &QDialog::accepted, parent, [=] {
        accepted({percentage->value(), static_cast<life::FillSymmetry>(symmetry->currentIndex())});
    });
    dialog->open();
}

/// A line of text and a row of buttons, which float over the foot of the canvas.
class SelectionBar : public FloatingFrame {
public:
    /// It has a button for each of the actions, for as long as that is enabled.
    SelectionBar(QWidget& view, const QList<QAction*>& actions)
        : FloatingFrame(view, Qt::AlignBottom | Qt::AlignHCenter) {
        setObjectName("selection-bar");

        text_->setObjectName("selection-text");
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(12, 4, 4, 4);
        row->setSpacing(1);
        row->addWidget(text_);
        row->addSpacing(10);
        for (QAction* action : actions) {
            auto* button = new QToolButton;
            button->setDefaultAction(action);
            button->setIconSize({20, 20});
            button->setFocusPolicy(Qt::NoFocus); // The keys stay with the canvas.
            row->addWidget(button);
            buttons_.push_back(button);
        }
    }

    /// Empty text hides the bar.
    void showText(const QString& text) {
        text_->setText(text);
        for (QToolButton* button : buttons_) {
            button->setVisible(button->isEnabled());
        }
        place();
        setVisible(!text.isEmpty());
    }

private:
    QLabel* text_ = plainLabel();
    std::vector<QToolButton*> buttons_;
};

class EditMenu : public QObject {
    Q_DECLARE_TR_FUNCTIONS(EditMenu)

public:
    EditMenu(Workspace& workspace, Selection& selection, PasteTool& paste, QAction* identify)
        : QObject(&workspace),
          workspace_(workspace),
          session_(workspace.session()),

          selection_(selection),
          paste_(paste) {
        addClipboard();
        addTurning();
        addMoving();
        addAdvancing();
        addFilling();
        needs_.emplace_back(identify, Needs::NoPaste);
        buttons_ << identify;
        addSelecting();

        bar_ = new SelectionBar(workspace.view(), buttons_);
        QObject::connect(&selection, &Selection::changed, this, [this] { refresh(); });
        QObject::connect(&paste, &PasteTool::changed, this, [this] { refresh(); });
        refresh();
    }

private:
    enum class Needs { NoPaste, Selection, Paste, SelectionOrPaste };

    /// Its keys work on the canvas only, since fields and panels have their own Copy and Select all.
    QAction* add(Workspace::Where where, ActionSpec spec, Needs needs, std::function<void()> triggered) {
        spec.reach = Reach::Canvas;
        return needs_.emplace_back(workspace_.addAction(where, spec, std::move(triggered)), needs).first;
    }

    void addClipboard() {
        buttons_ << add(InMenu::EditClipboard, {"cut", tr("Cu&t"), "cut", {QKeySequence::Cut}},
                        Needs::Selection, [this] { cutToClipboard(workspace_, *selection_.box()); });
        buttons_ << add(InMenu::EditClipboard, {"copy", tr("&Copy"), "copy", {QKeySequence::Copy}},
                        Needs::NoPaste, [this] { copyToClipboard(session_, selection_.box()); });
        const auto paste = [this] { pasteFromClipboard(session_, paste_); };
        workspace_.addAction(InMenu::EditClipboard, {"paste", tr("&Paste"), "paste", {QKeySequence::Paste}},
                             paste);
        add(InMenu::EditClipboard,
            {"place", tr("Place th&e paste"), {}, {Qt::CTRL | Qt::Key_Enter, Qt::CTRL | Qt::Key_Return}},
            Needs::Paste, [this] { paste_.place(); });
        QMenu* modes = workspace_.at(InMenu::EditClipboard).addMenu(tr("Paste mo&de"));
        modes->setToolTipsVisible(true);
        modes_ = new QActionGroup(modes);
        const auto addMode = [&](const QString& name, const QString& text, const QString& help,
                                 life::PasteMode mode) {
            modes_->addAction(workspace_.addToggle(modes, {.name = name, .text = text, .help = help},
                                                   mode == paste_.mode(), [this, mode](bool) {
                                                       paste_.setMode(mode);
                                                       refresh();
                                                   }));
        };
        addMode("paste-adds", tr("&OR"), tr("Adds its live cells."), life::PasteMode::Add);
        addMode("paste-replaces", tr("&Replace"), tr("Clears what lies beneath."), life::PasteMode::Replace);
        addMode("paste-xor", tr("&XOR"), tr("Flips the cells under its live ones."), life::PasteMode::Xor);
        addMode("paste-and", tr("&AND"), tr("Kills the cells under its dead ones."), life::PasteMode::And);
        workspace_.addAction(
            modes, {"next-paste-mode", tr("The &next of these"), {}, {Qt::SHIFT | Qt::Key_M}, Reach::Canvas},
            [this] {
                const QList<QAction*> all = modes_->actions();
                all[(all.indexOf(modes_->checkedAction()) + 1) % all.size()]->trigger();
            });
    }

    void addAdvancing() {
        buttons_ << add(
            InMenu::EditTransform,
            {"retreat", tr("Take the selection or paste &back"), "retreat", {Qt::CTRL | Qt::Key_Backspace}},
            Needs::SelectionOrPaste,
            [this] { paste_.box() ? paste_.advance(false) : selection_.advanceInside(false); });
        buttons_ << add(
            InMenu::EditTransform,
            {"advance", tr("Advance the selection or paste"), "advance", {Qt::CTRL | Qt::Key_Space}},
            Needs::SelectionOrPaste,
            [this] { paste_.box() ? paste_.advance(true) : selection_.advanceInside(true); });
        add(InMenu::EditTransform,
            {"advance-outside", tr("Advance the o&utside"), {}, {Qt::SHIFT | Qt::Key_Space}},
            Needs::Selection, [this] { selection_.advanceOutside(); });
    }

    void addTurning() {
        const auto addTurn = [this](const QString& name, const QString& text, Qt::Key key, life::Turn turn) {
            buttons_ << add(InMenu::EditTransform, {name, text, name, {key}}, Needs::SelectionOrPaste,
                            [this, turn] { paste_.box() ? paste_.turn(turn) : selection_.turn(turn); });
        };
        addTurn("flip-left-right", tr("Flip &left to right"), Qt::Key_X, life::Turn::FlipLeftRight);
        addTurn("flip-top-bottom", tr("Fl&ip top to bottom"), Qt::Key_Y, life::Turn::FlipTopBottom);
        addTurn("rotate-anticlockwise", tr("Rotate a&nticlockwise"), Qt::Key_Less, life::Turn::Anticlockwise);
        addTurn("rotate-clockwise", tr("Rotate clock&wise"), Qt::Key_Greater, life::Turn::Clockwise);
    }

    void addMoving() {
        QMenu* menu = workspace_.at(InMenu::EditTransform).addMenu(tr("&Move by one cell"));
        needs_.emplace_back(menu->menuAction(), Needs::SelectionOrPaste);
        const auto addMove = [&](const QString& name, const QString& text, Qt::Key key, Point by) {
            add(menu, {name, text, {}, {Qt::SHIFT | key}}, Needs::SelectionOrPaste,
                [this, by] { paste_.box() ? paste_.move(by.x, by.y) : selection_.move(by.x, by.y); });
        };
        addMove("move-left", tr("&Left"), Qt::Key_Left, {-1, 0});
        addMove("move-right", tr("&Right"), Qt::Key_Right, {1, 0});
        addMove("move-up", tr("&Up"), Qt::Key_Up, {0, -1});
        addMove("move-down", tr("&Down"), Qt::Key_Down, {0, 1});
    }

    void addFilling() {
        buttons_ << add(InMenu::EditFill,
                        {"clear-inside", tr("Clear insi&de"), "clear-inside", {Qt::Key_Delete}},
                        Needs::Selection, [this] { selection_.clearInside(); });
        buttons_ << add(
            InMenu::EditFill,
            {"clear-outside", tr("Clear &outside"), "clear-outside", {Qt::SHIFT | Qt::Key_Delete}},
            Needs::Selection, [this] { selection_.clearOutside(); });
        buttons_ << add(InMenu::EditFill, {"fill", tr("Random &fill…"), "random", {Qt::CTRL | Qt::Key_5}},
                        Needs::Selection, [this] {
                            askForFill(&workspace_, fill_, [this](const FillChoice& fill) {
                                fill_ = fill;
                                selection_.fill(fill.percentage / 100.0, fill.symmetry);
                            });
                        });
    }

    void addSelecting() {
        add(InMenu::EditSelect, {"select-all", tr("Select &all"), {}, {QKeySequence::SelectAll, Qt::Key_A}},
            Needs::NoPaste, [this] { selection_.selectAll(); });
        add(InMenu::EditSelect, {"shrink-selection", tr("&Shrink the selection"), {}, {Qt::Key_S}},
            Needs::Selection, [this] { selection_.shrink(); });
        buttons_ << add(InMenu::EditSelect,
                        {"deselect", tr("Remo&ve the selection"), "close", {Qt::CTRL | Qt::Key_K, Qt::Key_K}},
                        Needs::Selection, [this] { selection_.set(std::nullopt); });
    }

    void refresh() {
        const bool floats = paste_.box().has_value();
        const std::optional<Box> box = floats ? paste_.box() : selection_.box();
        for (const auto& [action, needs] : needs_) {
            action->setEnabled(floats ? needs == Needs::Paste || needs == Needs::SelectionOrPaste
                                      : needs == Needs::NoPaste || (box && needs != Needs::Paste));
        }
        QStringList parts;
        if (box) {
            parts << tr("%1 × %2").arg(shortText(box->width), shortText(box->height));
        }
        if (floats && paste_.generations() != 0) {
            parts << QString::asprintf("%+lld", static_cast<long long>(paste_.generations()));
        }
        if (floats && paste_.mode() != life::PasteMode::Add) {
            parts << modes_->checkedAction()->iconText();
        }
        if (floats) {
            parts << tr("Click to place, Shift to repeat");
        }
        bar_->showText(parts.join("  ·  "));
    }

    Workspace& workspace_;
    Session& session_;

    Selection& selection_;
    PasteTool& paste_;
    std::vector<std::pair<QAction*, Needs>> needs_;
    QList<QAction*> buttons_;
    SelectionBar* bar_ = nullptr;
    QActionGroup* modes_ = nullptr;
    FillChoice fill_;
};

} // namespace

void addEditMenu(Workspace& workspace, Selection& selection, PasteTool& paste, QAction* identify) {
    new EditMenu(workspace, selection, paste, identify);
}

} // namespace cellarium::gui
