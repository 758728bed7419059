#include "gui/features/features.hpp"
#include "gui/support/dialogs.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"

#include <QComboBox>
#include <QMenu>
#include <QToolBar>

namespace cellarium::gui {
namespace {

using runner::Speed;

/// A list of the usual speeds, with the last other one that was chosen among them.
class SpeedControls : public QObject {
    Q_DECLARE_TR_FUNCTIONS(SpeedControls)

public:
    explicit SpeedControls(Workspace& workspace)
        : QObject(&workspace),
          workspace_(workspace),
          session_(workspace.session()),
          limited_(session_.speed()) {
        nameControl(
            *list_, "speed", tr("Speed"),
            tr("Speed, in %1s. A frame is a sixtieth of a second.").arg(qt(session_.kind().stepName)));
        list_->setFocusPolicy(Qt::TabFocus);
        list_->setMaxVisibleItems(22);
        // It narrows before the bar hides a button.
        list_->setMinimumWidth(list_->fontMetrics().averageCharWidth() * 14);
        QAction* faster = workspace.addAction(
            InMenu::RunSpeed, {"faster", tr("F&aster"), "plus", {Qt::Key_Plus, Qt::Key_Equal}, Reach::Canvas},
            [this] { speedUp(); });
        QAction* slower = workspace.addAction(
            InMenu::RunSpeed, {"slower", tr("&Slower"), "minus", {Qt::Key_Minus}, Reach::Canvas},
            [this] { slowDown(); });
        flatOut_ = workspace.addToggle(
            InMenu::RunSpeed, {"flat-out", tr("As fast as poss&ible"), {}, {Qt::Key_Asterisk}, Reach::Canvas},
            false, [this](bool on) { choose(on ? Speed{.unlimited = true} : limited_); });
        workspace.addAction(InMenu::RunSpeed, {"step-size", tr("Step si&ze…"), {}, {Qt::CTRL | Qt::Key_E}},
                            [this] { askForSize(); });
        connect(list_, &QComboBox::activated, this, [this](int row) {
            choose(row < std::ssize(listed_) ? listed_[row] : session_.speed());
            if (row == list_->count() - 1) {
                askForSize();
            }
        });
        const Place& bar = workspace.at(OnBar::MainSpeed);
        bar.add({slower});
        bar.addWidget(list_);
        bar.add({faster});
        choose(limited_);
        // Until the user has chosen a speed, it is the one that suits the model.
        connect(&session_, &Session::kindChanged, this, [this, usual = limited_]() mutable {
            const Speed before = std::exchange(usual, Speed{session_.kind().defaultStepsPerFrame});
            if (session_.speed() == before) {
                choose(usual);
            }
        });
    }

private:
    static QString textOf(const Speed& speed) {
        constexpr int framesPerSecond = 60;
        if (speed.unlimited) {
            return tr("As fast as possible");
        }
        if (speed.frames > 1) {
            return tr("%1 per second").arg(framesPerSecond / speed.frames);
        }
        const int power = speed.steps.bitWidth() - 1;
        return tr("%1 per frame")
            .arg(power > 10 && speed.steps == BigInt(1) << power ? QString("2^%1").arg(power)
                                                                 : shortText(speed.steps));
    }

    void choose(const Speed& chosen) {
        const Speed speed = chosen; // NOLINT(*-unnecessary-copy-initialization): it may lie in listed_.
        limited_ = speed.unlimited ? limited_ : speed;
        listed_ = runner::speedsFor(session_.kind());
        if (std::ranges::count(listed_, limited_) == 0) {
            listed_.insert(std::ranges::find_if(listed_,
                                                [this](const Speed& other) {
                                                    return other.unlimited || other.steps > limited_.steps;
                                                }),
                           limited_);
        }
        list_->clear();
        for (const Speed& each : listed_) {
            list_->addItem(textOf(each));
        }
        list_->addItem(tr("Another step size…"));
        list_->setCurrentIndex(static_cast<int>(std::ranges::find(listed_, speed) - listed_.begin()));
        flatOut_->setChecked(speed.unlimited);
        session_.setSpeed(speed);
    }

    // Where speeds double, these two keep to multiples of a step size such as 30.

    void speedUp() {
        const Speed& now = session_.speed();
        const bool doubles = session_.kind().doublesSpeed && !now.unlimited && now.frames == 1 &&
                             now.steps.bitWidth() <= runner::fastestPower;
        choose(doubles ? Speed{now.steps * 2}
                       : listed_[std::min<std::size_t>(list_->currentIndex() + 1, listed_.size() - 1)]);
    }

    void slowDown() {
        const Speed& now = session_.speed();
        const bool halves = session_.kind().doublesSpeed && now.steps % 2 == 0;
        choose(now.unlimited ? limited_
               : halves      ? Speed{now.steps / 2}
                             : listed_[std::max(list_->currentIndex() - 1, 0)]);
    }

    void askForSize() {
        const QString units = qt(session_.kind().stepName) + 's';
        askCounts(&workspace_, tr("Step size"), tr("How far each frame of a run goes, and the Tab key."),
                  {{capitalised(units), qt(limited_.steps.toString()), 1}}, tr("Set"),
                  [this](const std::vector<BigInt>& counts) { choose({counts.front()}); });
    }

    Workspace& workspace_;
    Session& session_;
    Speed limited_; ///< The one to return to from As fast as possible.
    std::vector<Speed> listed_;
    QComboBox* list_ = new QComboBox;
    QAction* flatOut_ = nullptr;
};

} // namespace

void addSpeedControls(Workspace& workspace) {
    new SpeedControls(workspace);
}

} // namespace cellarium::gui
