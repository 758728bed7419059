#include "gui/dialogs/advice.hpp"
#include "gui/dialogs/count_dialog.hpp"
#include "gui/dialogs/until_dialog.hpp"
#include "gui/support/icons.hpp"
#include "gui/support/text.hpp"
#include "gui/window/features.hpp"

#include <QComboBox>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace cellarium::gui {
namespace {

/// Running, stepping both ways, speed, undo and redo.
class TimeControls : public QObject {
    Q_DECLARE_TR_FUNCTIONS(TimeControls)

public:
    explicit TimeControls(Workspace& workspace)
        : QObject(&workspace),
          workspace_(workspace),
          session_(workspace.session()),

          bar_(workspace.bar(Bar::Main)),
          unit_(qt(session_.kind().stepName)),
          speeds_(runner::speedsFor(session_.kind())) {
        addMoves();
        workspace.menu(Menu::Run).addSeparator();
        bar_.addSeparator();
        addSpeed();
        bar_.addSeparator();
        addUndo();
        QObject::connect(&session_, &Session::runningChanged, this, [this] { showRunning(); });
        QObject::connect(&session_, &Session::frameArrived, this, [this] {
            showRunning();
            showHistory();
        });
        showRunning();
        showHistory();
    }

private:
    void addMoves() {
        run_ = workspace_.addAction(
            Menu::Run, {"run", tr("&Run"), "run", {Qt::Key_Enter, Qt::Key_Return}, Reach::Canvas},
            [this] { runOrPause(); });
        run_->setAutoRepeat(false);
        run_->setToolTip(tr("Run or pause  (Enter)"));
        run_->setWhatsThis(tr("Run or pause"));
        QAction* step = workspace_.addAction(
            Menu::Run, {"step", tr("&Next %1").arg(unit_), "step", {Qt::Key_Space}, Reach::Canvas},
            [this] { stepBy(1); });
        workspace_.addAction(Menu::Run, {"step-frame", tr("Next &frame"), {}, {Qt::Key_Tab}, Reach::Canvas},
                             [this] { stepBy(speeds_[speed_->currentIndex()].steps); });
        back_ = workspace_.addAction(
            Menu::Run, {"step-back", tr("Step &back"), "step-back", {Qt::Key_Backspace}, Reach::Canvas},
            [this] { stepBy(-1); });
        QAction* goTo = workspace_.addAction(
            Menu::Run, {"go-to", tr("&Go to %1…").arg(unit_), "flag", {Qt::CTRL | Qt::Key_G}},
            [this] { askWhereToGo(); });
        QAction* reset =
            workspace_.addAction(Menu::Run,
                                 {"reset",
                                  tr("Rese&t"),
                                  "reset",
                                  {Qt::CTRL | Qt::Key_R},
                                  Reach::Window,
                                  tr("Back to the start of the run, with the settings that it had there.")},
                                 [this] { session_.post(runner::resetJob(tr("Reset").toStdString())); });
        QAction* restart = workspace_.addAction(Menu::Run,
                                                {"restart",
                                                 tr("Restart &with these settings"),
                                                 "restart",
                                                 {Qt::CTRL | Qt::SHIFT | Qt::Key_R},
                                                 Reach::Window,
                                                 tr("A new run from the settings as they are now.")},
                                                [this] { session_.restart(tr("Restart")); });

        workspace_.addAction(Menu::Run, {"run-until", tr("Run &until…"), "until", {Qt::CTRL | Qt::Key_U}},
                             [this] { askStopCondition(&workspace_, session_); });
        bar_.addActions({run_, back_, step, reset, restart, goTo});

        auto* button = static_cast<QToolButton*>(bar_.widgetForAction(run_));
        button->setObjectName("run");
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setMinimumWidth(button->fontMetrics().horizontalAdvance(tr("Pause")) + 54);
    }

    void addSpeed() {
        speed_ = new QComboBox;
        speed_->setObjectName("speed");
        speed_->setAccessibleName(tr("Speed"));
        speed_->setToolTip(tr("Speed, in %1s. A frame is a sixtieth of a second.").arg(unit_));
        speed_->setFocusPolicy(Qt::TabFocus);
        speed_->setMaxVisibleItems(20);
        for (const runner::Speed& speed : speeds_) {
            speed_->addItem(speedText(speed));
        }
        const runner::Speed usual{.steps = session_.kind().defaultStepsPerFrame};
        limitedSpeed_ = static_cast<int>(std::ranges::find(speeds_, usual) - speeds_.begin());
        speed_->setCurrentIndex(limitedSpeed_);

        const int last = speed_->count() - 1;
        const auto change = [this, last](int by) {
            speed_->setCurrentIndex(std::clamp(speed_->currentIndex() + by, 0, last));
        };
        QAction* faster = workspace_.addAction(
            Menu::Run, {"faster", tr("F&aster"), "plus", {Qt::Key_Plus, Qt::Key_Equal}, Reach::Canvas},
            [=] { change(1); });
        QAction* slower = workspace_.addAction(
            Menu::Run, {"slower", tr("&Slower"), "minus", {Qt::Key_Minus}, Reach::Canvas},
            [=] { change(-1); });
        QAction* flatOut = workspace_.addToggle(
            workspace_.menu(Menu::Run),
            {"flat-out", tr("As fast as poss&ible"), {}, {Qt::Key_Asterisk}, Reach::Canvas}, false,
            [this, last](bool on) { speed_->setCurrentIndex(on ? last : limitedSpeed_); });
        connect(speed_, &QComboBox::currentIndexChanged, this, [this, flatOut, last](int index) {
            session_.setSpeed(speeds_[index]);
            flatOut->setChecked(index == last);
            limitedSpeed_ = index == last ? limitedSpeed_ : index;
        });
        bar_.addAction(slower);
        bar_.addWidget(speed_);
        bar_.addAction(faster);
    }

    void addUndo() {
        undo_ = workspace_.addAction(Menu::Edit, {"undo", tr("&Undo"), "undo", {Qt::CTRL | Qt::Key_Z}},
                                     [this] { session_.post(runner::undoJob(tr("Undo").toStdString())); });
        redo_ = workspace_.addAction(
            Menu::Edit,
            {"redo", tr("&Redo"), "redo", {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y}},
            [this] { session_.post(runner::redoJob(tr("Redo").toStdString())); });
        undo_->setWhatsThis(tr("Undo"));
        redo_->setWhatsThis(tr("Redo"));
        workspace_.menu(Menu::Edit).addSeparator();
        bar_.addActions({undo_, redo_});
    }

    static QString speedText(const runner::Speed& speed) {
        constexpr int framesPerSecond = 60;
        constexpr int plainBits = 11;
        if (speed.unlimited) {
            return tr("As fast as possible");
        }
        if (speed.frames > 1) {
            return tr("%1 per second").arg(framesPerSecond / speed.frames);
        }
        const int bits = speed.steps.bitWidth();
        return tr("%1 per frame")
            .arg(bits <= plainBits ? shortText(speed.steps) : QString("2^%1").arg(bits - 1));
    }

    void stepBy(const BigInt& steps) {
        // A held key must not queue up steps that go on long after it is let go.
        const auto activity = session_.activity();
        if (!activity || activity->stepsOfRun || activity->elapsed < 4 * runner::frameTime) {
            session_.post(runner::stepJob(tr("Step").toStdString(), steps, stepping_));
        }
    }

    void askWhereToGo() {
        const runner::Frame& frame = session_.frame();
        const QString title = tr("Go to %1").arg(unit_);
        askCounts(&workspace_, title, tr("Earlier or later than now: 1000000, 1,000,000, 1e12 or 2^100."),
                  {{capitalised(unit_), qt(frame.step.toString()), frame.earliestStep}}, tr("Go"),
                  [this, title](const std::vector<BigInt>& counts) { goTo(title, counts.front()); });
    }

    void goTo(const QString& title, const BigInt& step) {
        session_.setRunning(false);
        session_.ask(
            title, this,
            [step](const World& world, Progress&) {
                return step > world.step() ? world.reviewJump(step - world.step()) : std::vector<Advice>{};
            },
            [this, title, step](const std::vector<Advice>& advice) {
                if (!workspace_.isVisible()) { // The user has turned to another world meanwhile.
                    return;
                }
                askAboutAdvice(&workspace_, title, tr("Go"), advice,
                               [this, title, step](const Decision& decision) {
                                   if (decision.offer) {
                                       editWithOffer(session_, decision.offer->offer, {}, decision.offer);
                                   }
                                   if (decision.goesAhead) {
                                       session_.post(runner::goToJob(title.toStdString(), step));
                                   }
                               });
            });
    }

    /// To the user, a long jump is a run, which Pause stops.
    [[nodiscard]] bool isJumping() const {
        const auto activity = session_.activity();
        return activity && activity->movesInTime && activity->elapsed > 6 * runner::frameTime;
    }

    void runOrPause() {
        if (isJumping()) {
            session_.cancel();
        } else {
            session_.setRunning(!session_.running());
        }
    }

    void showRunning() {
        const bool running = session_.running() || isJumping();
        if (std::exchange(shownAsRunning_, running) == running) {
            return;
        }
        run_->setText(running ? tr("&Pause") : tr("&Run"));
        run_->setIcon(icon(running ? "pause" : "run"));
    }

    void showHistory() {
        const runner::Frame& frame = session_.frame();
        back_->setEnabled(frame.step > frame.earliestStep && frame.canReturn);
        undo_->setEnabled(!frame.undoLabel.empty());
        undo_->setText(tr("&Undo %1").arg(literalLabel(frame.undoLabel)).trimmed());
        redo_->setEnabled(!frame.redoLabel.empty());
        redo_->setText(tr("&Redo %1").arg(literalLabel(frame.redoLabel)).trimmed());
    }

    Workspace& workspace_;
    Session& session_;
    const runner::Gesture stepping_ = runner::newGesture(); ///< Steps in a row are one undo step.
    QToolBar& bar_;
    QString unit_;
    std::vector<runner::Speed> speeds_;
    int limitedSpeed_ = 0; ///< The one to return to from As fast as possible.
    bool shownAsRunning_ = false;
    QComboBox* speed_ = nullptr;
    QAction* run_ = nullptr;
    QAction* back_ = nullptr;
    QAction* undo_ = nullptr;
    QAction* redo_ = nullptr;
};

} // namespace

void addTimeControls(Workspace& workspace) {
    new TimeControls(workspace);
}

} // namespace cellarium::gui
