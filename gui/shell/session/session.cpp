#include "gui/shell/session/session.hpp"

#include "base/assert.hpp"
#include "gui/support/text.hpp"

#include <QCoreApplication>
#include <QStringList>
#include <QThread>

namespace cellarium::gui {

Session::Session(const WorldKind& kind, Machine machine)
    : machine_(std::move(machine)),
      frame_{Settings(kind.settings)},
      viewpoint_(frame_, [this](const runner::FrameRequest& request) { runner_.request(request); }),
      runner_(kind, machine_.memory,
              {.deliver =
                   [this](std::function<void()> action) {
                       QMetaObject::invokeMethod(this, std::move(action), Qt::QueuedConnection);
                   },
               .frameReady = [this] { takeFrame(); },
               .failed = [this](const std::exception_ptr& failure) { messages_.reportFailure(failure); }}) {}

std::optional<runner::Activity> Session::activity() const {
    std::optional<runner::Activity> own = runner_.activity();
    if (const auto work = latestOutsideWork(); work && !own) {
        return runner::Activity{work->label.toStdString(), work->fraction, runner::now() - work->start};
    }
    return own;
}

void Session::cancel() {
    const auto work = runner_.activity() ? nullptr : latestOutsideWork();
    runner_.cancel();
    if (work) {
        work->cancel();
    }
}

void Session::addOutsideWork(const std::shared_ptr<const OutsideWork>& work) {
    std::erase_if(outsideWork_, [](const auto& each) { return each.expired(); });
    outsideWork_.insert(outsideWork_.begin(), work);
}

std::shared_ptr<const OutsideWork> Session::latestOutsideWork() const {
    const auto latest = std::ranges::find_if(outsideWork_, [](const auto& each) { return !each.expired(); });
    return latest == outsideWork_.end() ? nullptr : latest->lock();
}

void Session::setRunning(bool running) {
    if (running) {
        runner_.run();
    } else {
        runner_.pause();
    }
    shownAsRunning_ = running;
    pausedForCaution_ = false;
    runningChanged();
}

void Session::releaseUnlessCautioned(std::vector<Advice> known) {
    const auto isCautioned = std::make_shared<bool>();
    auto look = [isCautioned, known = std::move(known)](runner::JobContext& job) {
        *isCautioned = std::ranges::any_of(job.timeline.world().cautions(), [&](const Advice& caution) {
            return !caution.offer.empty() &&
                   std::ranges::count(known, caution.message, &Advice::message) == 0;
        });
    };
    post({tr("Settings").toStdString(), runner::Access::Reads, std::move(look)}, [this, isCautioned](bool) {
        if (*isCautioned && running()) {
            setRunning(false);
            pausedForCaution_ = true;
        }
        hold(false);
    });
}

void Session::standStill() {
    runner_.standStill();
    setRunning(false);
}

void Session::runUntil(const std::string& condition, const BigInt& mostSteps) {
    const auto outcome = std::make_shared<std::string>();
    post(runner::untilJob(tr("Run until %1").arg(qt(condition)).toStdString(), condition, mostSteps,
                          [outcome](std::string text) { *outcome = std::move(text); }),
         [this, outcome](bool succeeded) {
             if (succeeded) {
                 messages_.say(Notice::Result, qt(*outcome));
             }
         });
}

void Session::postEditOrSave(runner::Job job, Completion done) {
    post(std::move(job), std::move(done));
    saveState_.awaitRevision(runner_.revision());
}

void Session::afterPostedWork(QObject* receiver, std::function<void()> then) {
    perform({}, receiver, [](Progress&) { return true; }, [then = std::move(then)](bool) { then(); });
}

void Session::watch(const Condition& condition, QObject* receiver, std::function<void(bool)> follow) const {
    if (!condition.setting.empty()) {
        connect(this, &Session::settingsChanged, receiver, [this, condition, follow = std::move(follow)] {
            follow(condition.holdsIn(frame_.settings));
        });
    }
}

void Session::takeFrame() {
    CELLARIUM_ASSERT(QThread::currentThread() == thread());
    std::optional<runner::Frame> taken = runner_.takeFrame();
    if (!taken) {
        return;
    }
    const runner::Frame before = std::exchange(frame_, std::move(*taken));

    saveState_.follow(frame_, runner::now());
    if (&kind() != &kindOf(before.settings)) {
        viewpoint_.followKind(kindOf(before.settings));
        kindChanged();
    }
    if (frame_.settings != before.settings || frame_.origin != before.origin) {
        settingsChanged();
    }
    if (frame_.extent.edges != before.extent.edges || frame_.extent.depth != before.extent.depth) {
        edgesChanged();
        viewpoint_.centreFocus();
    }
    if (hasWorld()) {
        viewpoint_.ensureProbe();
    }
    if (frame_.origin != before.origin) {
        worldReplaced();
    }
    messages_.followCautions(frame_.cautions, frame_.origin != before.origin,
                             frame_.settings != before.settings);
    if (pausedForCaution_ && frame_.settings != before.settings &&
        std::ranges::all_of(frame_.cautions, &std::string::empty, &Advice::offer)) {
        pausedForCaution_ = false;
        if (frame_.origin == before.origin &&
            frame_.redoLabel.empty()) { // Not after Undo, or for another world.
            runner_.run();
        }
    }
    if (shownAsRunning_ != running()) {
        shownAsRunning_ = running();
        runningChanged();
    }
    frameArrived();
}

} // namespace cellarium::gui
