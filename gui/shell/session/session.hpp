#pragma once

#include "gui/shell/session/messages.hpp"
#include "gui/shell/session/save_state.hpp"
#include "gui/shell/session/viewpoint.hpp"
#include "runner/runner.hpp"

#include <QObject>
#include <QPointer>
#include <QString>
#include <bitset>

namespace cellarium::gui {

/// Work that the user waits for, but that another process does.
struct OutsideWork {
    QString label;
    std::function<void()> cancel;
    double fraction = 0;
    runner::Instant start = runner::now();
};

/// The window's side of one Runner. Widgets never touch a World; they read frame() and post work:
///
///     session.edit({.label = "Flip", .apply = [area](World& world, Progress&) { … }});
///     session.ask(tr("Identifying"), this,
///                 [](const World& world, Progress& progress) { return identify(world, progress); },
///                 [this](const Identity& identity) { show(identity); });
///
/// Posted work is done in order. Slow work shows its label, progress and Cancel in the status bar; an Error
/// that it throws is shown to the user. Edits are undoable and are replayed: see runner::Edit.
///
/// **Threads.** Every member and signal belongs to the window's thread, and none waits for the world. Only
/// the work itself runs on the simulation thread, possibly much later. So work captures by value, and touches
/// no widget. All that comes back goes through Qt's event queue, in the order in which it happened. A job's
/// Completion therefore comes before the frame that shows its result: inside it, frame() is still the old
/// one. A Completion may also outlive the widget that asked for it, which is why ask() takes a receiver.
class Session : public QObject {
    Q_OBJECT

public:
    /// Called on the window's thread: false after an error or Cancel.
    using Completion = runner::Runner::Completion;

    /// The kind is one of io::worldKinds().
    Session(const WorldKind& kind, Machine machine);

    /// That of the frame. Its name stays, but another model makes it another kind: see kindChanged(). Work
    /// that is posted must not refer to it.
    [[nodiscard]] const WorldKind& kind() const { return kindOf(frame_.settings); }
    [[nodiscard]] const Machine& machine() const { return machine_; }

    [[nodiscard]] const runner::Frame& frame() const { return frame_; }
    [[nodiscard]] bool hasWorld() const { return frame_.origin != nullptr; }
    /// Whether frame() shows the results of all that has been posted.
    [[nodiscard]] bool settled() const { return frame_.revision == runner_.revision(); }

    [[nodiscard]] Viewpoint& viewpoint() { return viewpoint_; }
    [[nodiscard]] const Viewpoint& viewpoint() const { return viewpoint_; }
    [[nodiscard]] Messages& messages() { return messages_; }
    [[nodiscard]] SaveState& saveState() { return saveState_; }
    [[nodiscard]] const SaveState& saveState() const { return saveState_; }

    /// The one way to the world: edit(), ask() and perform() are short forms of it. runner/job.hpp has the
    /// usual jobs.
    void post(runner::Job job, Completion done = {}) { runner_.post(std::move(job), std::move(done)); }

    /// The same for work that decides whether the world is saved. Until a frame shows it, closing asks first.
    void postEditOrSave(runner::Job job, Completion done = {});

    // These are the Runner's.
    void postBetweenSteps(runner::Job job, Completion done) {
        runner_.postBetweenSteps(std::move(job), std::move(done));
    }
    /// The world stands still while either holds it.
    enum class Holder { Question, Script };
    void hold(bool held, Holder holder = Holder::Question) {
        runner_.hold(holds_.set(static_cast<std::size_t>(holder), held).any());
    }

    /// These two are about the Runner's work, or else the latest outside work.
    [[nodiscard]] std::optional<runner::Activity> activity() const;
    void cancel();
    /// It counts for as long as it lives.
    void addOutsideWork(const std::shared_ptr<const OutsideWork>& work);

    [[nodiscard]] const runner::Speed& speed() const { return speed_; }
    void setSpeed(const runner::Speed& speed) { runner_.setSpeed(speed_ = speed); }

    [[nodiscard]] bool running() const { return runner_.running(); }
    void setRunning(bool running);
    /// Ends a hold. If the world has a caution with an offer, other than these, its run first pauses, and
    /// goes on when new settings have put that right. So an unstable step does not ruin it before the user
    /// has read why.
    void releaseUnlessCautioned(std::vector<Advice> known);
    /// Pauses, and stops a jump or a recording where it has got to.
    void standStill();
    /// Runs as fast as possible to a StopCondition, and says how it ended.
    void runUntil(const std::string& condition, const BigInt& mostSteps);
    static constexpr std::int64_t usualMostSteps = 1'000'000;

    void edit(runner::Edit edit, Completion done = {}) {
        postEditOrSave(runner::editJob(std::move(edit)), std::move(done));
    }

    /// Calls `look(const World&, Progress&)` on the simulation thread. If it returns, and the receiver still
    /// lives, `then` gets its result on the window's thread.
    template <class Look, class Then>
    void ask(const QString& label, QObject* receiver, Look look, Then then) {
        postForResult(
            label, runner::Access::Reads, receiver,
            [look = std::move(look)](runner::JobContext& job) {
                return look(job.timeline.world(), job.progress);
            },
            std::move(then));
    }

    /// As ask(), for `work(Progress&)` that needs no world.
    template <class Work, class Then>
    void perform(const QString& label, QObject* receiver, Work work, Then then) {
        postForResult(
            label, runner::Access::None, receiver,
            [work = std::move(work)](runner::JobContext& job) { return work(job.progress); },
            std::move(then));
    }

    /// As ask(), for `work(runner::JobContext&)`, which can also see the past.
    template <class Work, class Then>
    void postForResult(const QString& label, runner::Access access, QObject* receiver, Work work, Then then) {
        auto result = std::make_shared<std::optional<std::invoke_result_t<Work, runner::JobContext&>>>();
        post({label.toStdString(), access,
              [result, work = std::move(work)](runner::JobContext& job) { result->emplace(work(job)); }},
             [result, alive = QPointer(receiver), then = std::move(then)](bool succeeded) {
                 if (succeeded && alive) {
                     then(std::move(**result));
                 }
             });
    }

    /// Calls `then` once all that has been posted is done, if the receiver still lives.
    void afterPostedWork(QObject* receiver, std::function<void()> then);

    /// Tells `follow` whether the condition holds, with each change of settings while the receiver lives.
    void watch(const Condition& condition, QObject* receiver, std::function<void(bool)> follow) const;

Q_SIGNALS:
    void frameArrived();
    /// These four come just before the frameArrived of the frame that brings the change.
    /// This one is the first. The kind before lives until the others have been sent.
    void kindChanged();
    void worldReplaced();
    void settingsChanged();
    void edgesChanged();

    void runningChanged();

private:
    void takeFrame();
    [[nodiscard]] std::shared_ptr<const OutsideWork> latestOutsideWork() const;

    Machine machine_;
    runner::Frame frame_;
    Viewpoint viewpoint_;
    Messages messages_;
    SaveState saveState_;
    runner::Speed speed_{.steps = kind().defaultStepsPerFrame};
    std::vector<std::weak_ptr<const OutsideWork>> outsideWork_; ///< The latest first.
    std::bitset<2> holds_;                                      ///< By Holder.
    bool shownAsRunning_ = false;
    bool pausedForCaution_ = false;
    runner::Runner runner_; ///< Last, so that its thread stops first.
};

} // namespace cellarium::gui
