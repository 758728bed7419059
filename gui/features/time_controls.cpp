#include "base/text.hpp"
#include "gui/features/features.hpp"
#include "gui/shell/changes.hpp"
#include "gui/support/dialogs.hpp"
#include "gui/support/icons.hpp"
#include "gui/support/text.hpp"
#include "world/stop_condition.hpp"

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace cellarium::gui {
namespace {

/// Asks when to stop, and runs the world until then.
class UntilDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(UntilDialog)

public:
    UntilDialog(QWidget* parent, Session& session) : FormDialog(parent, tr("Run until")), session_(session) {
        setObjectName("until-dialog");

        subject_->setObjectName("until-subject");
        subject_->setToolTip(tr("What to wait for"));
        subject_->setMaxVisibleItems(30);
        subject_->addItem(tr("The world is steady"));
        for (const Reading& reading : forPrograms(session.frame().statistics.latest())) {
            if (!reading.label.empty() && numberOf(reading.value)) {
                subject_->addItem(qt(reading.label), qt(reading.key));
            }
        }
        sign_->setToolTip(tr("Which way it is to cross the value"));
        sign_->addItem(tr("Below"), "<");
        sign_->addItem(tr("Above"), ">");
        value_->setObjectName("until-value");
        value_->setToolTip(tr("A number, such as 0.01"));
        most_->setToolTip(tr("A whole number, such as 5000, 1e6 or 2^20"));

        addField(tr("&Until"), subject_);
        addField(tr("&Is"), sign_);
        addField(tr("&Value"), value_);
        addField(tr("At &most (%1s)").arg(qt(session.kind().stepName)), most_);
        addButton(tr("Run"));

        connect(subject_, &QComboBox::currentIndexChanged, this, [this] { check(); });
        connect(value_, &QLineEdit::textChanged, this, [this] { check(); });
        connect(most_, &QLineEdit::textChanged, this, [this] { check(); });
        connect(this, &QDialog::accepted, this, [this] { session_.runUntil(condition(), mostSteps()); });
        check();
    }

private:
    [[nodiscard]] bool compares() const { return subject_->currentIndex() > 0; }
    [[nodiscard]] BigInt mostSteps() const { return parseCount(most_->text().toStdString()); }
    [[nodiscard]] std::string condition() const {
        const QStringList parts{subject_->currentData().toString(), sign_->currentData().toString(),
                                value_->text()};
        return compares() ? parts.join(' ').toStdString() : "steady";
    }

    void check() {
        sign_->setEnabled(compares());
        value_->setEnabled(compares());
        validate([this] {
            QString problem = tr("The most steps must be a whole number.");
            try {
                static_cast<void>(mostSteps());
                problem = tr("The value must be a number.");
                const StopCondition trial(condition(), session_.kind(), session_.frame().statistics.latest());
            } catch (const SettingError&) {
                throw SettingError(problem.toStdString());
            }
            return tr("The world runs as fast as it can, and says where it has stopped.");
        });
    }

    Session& session_;
    QComboBox* subject_ = new QComboBox;
    QComboBox* sign_ = new QComboBox;
    QLineEdit* value_ = new QLineEdit("0");
    QLineEdit* most_ = new QLineEdit(shortText(BigInt(Session::usualMostSteps)));
};

/// Running, stepping both ways, and jumping.
class TimeControls : public QObject {
    Q_DECLARE_TR_FUNCTIONS(TimeControls)

public:
    explicit TimeControls(Workspace& workspace)
        : QObject(&workspace),
          workspace_(workspace),
          session_(workspace.session()),

          unit_(qt(session_.kind().stepName)) {
        addMoves();
        QObject::connect(&session_, &Session::runningChanged, this, [this] { showRunning(); });
        QObject::connect(&session_, &Session::frameArrived, this, [this] {
            showRunning();
            const runner::Frame& frame = session_.frame();
            back_->setEnabled(frame.step > frame.earliestStep && frame.canReturn);
        });
        showRunning();
        back_->setEnabled(false);
    }

private:
    void addMoves() {
        run_ = workspace_.addAction(
            InMenu::RunStepping, {"run", tr("&Run"), "run", {Qt::Key_Enter, Qt::Key_Return}, Reach::Canvas},
            [this] { runOrPause(); });
        run_->setAutoRepeat(false);
        run_->setToolTip(tr("Run or pause  (Enter)"));
        run_->setWhatsThis(tr("Run or pause"));
        QAction* step = workspace_.addAction(
            InMenu::RunStepping, {"step", tr("&Next %1").arg(unit_), "step", {Qt::Key_Space}, Reach::Canvas},
            [this] { stepBy(1); });
        workspace_.addAction(InMenu::RunStepping,
                             {"step-frame", tr("Next &frame"), {}, {Qt::Key_Tab}, Reach::Canvas},
                             [this] { stepBy(session_.speed().steps); });
        back_ = workspace_.addAction(
            InMenu::RunStepping,
            {"step-back", tr("Step &back"), "step-back", {Qt::Key_Backspace}, Reach::Canvas},
            [this] { stepBy(-1); });
        QAction* goTo = workspace_.addAction(
            InMenu::RunStepping, {"go-to", tr("&Go to %1…").arg(unit_), "flag", {Qt::CTRL | Qt::Key_G}},
            [this] { askWhereToGo(); });
        QAction* reset = workspace_.addAction(
            InMenu::RunRestarting,
            {"reset",
             tr("Rese&t"),
             "reset",
             {Qt::CTRL | Qt::Key_R},
             Reach::Window,
             session_.kind().patternReader
                 ? tr("Back to the last edit, or from there to the start. Later edits are kept.")
                 : tr("Back to the start of this run, with the settings that it had there.")},
            [this] { goToStart(); });
        QAction* restart = workspace_.addAction(InMenu::RunRestarting,
                                                {"restart",
                                                 tr("Restart &with these settings"),
                                                 "restart",
                                                 {Qt::CTRL | Qt::SHIFT | Qt::Key_R},
                                                 Reach::Window,
                                                 tr("A new run from the settings as they are now.")},
                                                [this] { restartWorld(workspace_, tr("Restart")); });

        workspace_.addAction(InMenu::RunRestarting,
                             {"run-until", tr("Run &until…"), "until", {Qt::CTRL | Qt::Key_U}},
                             [this] { (new UntilDialog(&workspace_, session_))->open(); });
        QToolButton* button = workspace_.at(OnBar::MainRunning).addLabelled(run_);
        workspace_.at(OnBar::MainRunning).add({reset, back_, step, goTo, restart});
        button->setObjectName("run");

        button->setMinimumWidth(button->fontMetrics().horizontalAdvance(tr("Pause")) + 54);
    }

    /// Patterns are built part by part, each of which is tried out by a run.
    void goToStart() {
        using enum runner::Timeline::ResetTo;
        session_.post(
            runner::resetJob(tr("Reset").toStdString(), session_.kind().patternReader ? LastEdit : Start));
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
        askCounts(&workspace_, title, tr("Such as 1000, 1e12 or 2^100; or from now, +100 or -100."),
                  {{capitalised(unit_), qt(frame.step.toString()), frame.earliestStep, frame.step}}, tr("Go"),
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

    /// To the user, a long jump is a run, which Pause stops. A shorter one would make the button flicker.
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

    Workspace& workspace_;
    Session& session_;
    const runner::Gesture stepping_ = runner::newGesture(); ///< Steps in a row are one undo step.

    QString unit_;
    bool shownAsRunning_ = false;
    QAction* run_ = nullptr;
    QAction* back_ = nullptr;
};

} // namespace

void addTimeControls(Workspace& workspace) {
    new TimeControls(workspace);
}

} // namespace cellarium::gui
