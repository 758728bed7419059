#pragma once

#include "run/time_slicer.hpp"
#include "runner/job.hpp"
#include "runner/observer.hpp"
#include "runner/pace.hpp"
#include "runner/plot_stops.hpp"

#include <deque>
#include <exception>

namespace cellarium::runner {

/// What the simulation thread is busy with.
struct Activity {
    std::string label;
    double fraction = 0;
    Seconds elapsed{};
    bool movesInTime = false;
    /// Set, in place of a label, where it is no job but a run that is still working on so many steps.
    std::optional<BigInt> stepsOfRun;
};

/// The simulation thread. It owns a world and its past; jobs go in and frames come out.
///
///     Runner runner(life::kind(), memory, {.deliver = onMyThread, .frameReady = take, .failed = show});
///     runner.post(beginJob("New world", makeWorld));
///     runner.request({.viewports = {viewport}});
///     runner.run();
///     …
///     if (const auto frame = runner.takeFrame()) { draw(*frame); }
///
/// No member waits for the world. Jobs are done in order, between steps. One that fails is reported to the
/// listener. Whatever runs into a limit, such as the memory budget, also pauses the world.
class Runner {
public:
    struct Listener {
        /// Called on the simulation thread, to have a function called on the owner's. The two below and every
        /// Completion come that way, in order.
        std::function<void(std::function<void()>)> deliver;
        std::function<void()> frameReady;
        /// With what a job or the run has thrown, other than Cancelled.
        std::function<void(const std::exception_ptr&)> failed;
    };
    /// Called when a job is over: false after an error or Cancel.
    using Completion = std::function<void(bool succeeded)>;

    /// Its worlds draw on the same account.
    Runner(const WorldKind& kind, const MemoryAccount& memory, Listener listener);
    /// Cancels what is being done and waits for it.
    ~Runner();

    void post(Job job, Completion done = {});
    /// For an urgent job, which leaves the world as it is and does not wait its turn: it comes between two
    /// steps, even of a long jump. It shows no Activity, and is cancelled only by the Runner's end.
    void postBetweenSteps(Job job, Completion done);

    void run();
    void pause();
    [[nodiscard]] bool running() const;
    /// Keeps a running world still without ending its run, while the user answers a question about it.
    void hold(bool held);
    void setSpeed(const Speed& speed);

    [[nodiscard]] std::optional<Activity> activity() const;
    /// Cancels the activity, and the moves in time that wait behind it.
    void cancel();
    /// Pauses, and cancels every move in time, begun or waiting. Other work goes on.
    void standStill();

    void request(FrameRequest request);
    /// The newest frame, if there is one. No other is painted until it has been taken.
    [[nodiscard]] std::optional<Frame> takeFrame();
    /// Grows with every change. A frame of this revision is up to date, and no job is left to do.
    [[nodiscard]] std::uint64_t revision() const;

private:
    struct PostedJob {
        Job job;
        Completion done;
    };
    /// The job that is being done.
    struct Current {
        std::string label;
        bool movesInTime = false;
        Instant start = now();
        Progress progress;
        std::optional<PlotStops> plotStops; ///< Once it has begun to go forwards.
    };
    /// Steps of the run that have been asked for, of which none has been made yet.
    struct AwaitedSteps {
        Instant since;
        BigInt count;
    };
    using Lock = std::unique_lock<std::mutex>;

    // These need the lock.
    void stopRunning();
    void cancelWaitingMoves();
    void noteChange();
    /// So that the user waits two frames at most for what was just asked.
    void endSliceSoon() { slicer_.shortenTo(2 * frameTime); }

    // The simulation thread. Those that take the lock release it while they work.
    void serve();
    void carryOutNext(Lock& lock);
    void carryOutUrgentJobs(Lock& lock);
    void runSlice(Lock& lock);
    void publish(Lock& lock);
    [[nodiscard]] bool wantsFrame() const { return shownRevision_ != revision_ || worldChanged_; }
    // These must be called without it.
    void carryOut(PostedJob posted, Progress& progress);
    void sample();
    /// Reports what `work` throws.
    bool attempt(FunctionRef<void()> work);
    BigInt advanceInOpenSlice(const BigInt& steps, Progress& slice);
    /// Towards a step, until the slice ends. It takes readings at the job's PlotStops.
    void jumpInOpenSlice(const BigInt& step, Progress& slice);
    /// As JobContext::advanceTo.
    void advanceShowingFrames(const BigInt& step, Progress& progress);

    const Listener listener_;
    cellarium::run::TimeSlicer slicer_;
    Progress lifetime_; ///< Cancelled by the destructor. Urgent jobs are parts of it.

    // Only the simulation thread uses these.
    Timeline timeline_;
    RecentMeans means_{timeline_};
    Observer observer_;
    Pacer pacer_;
    Seconds samplingTime_{};
    Seconds paintingTime_{};
    Instant nextFrame_;
    bool worldChanged_ = false; ///< Since the last sample().

    mutable std::mutex mutex_; ///< Guards all below.
    std::condition_variable changed_;
    std::deque<PostedJob> jobs_;
    std::vector<PostedJob> urgentJobs_;
    std::unique_ptr<Current> current_;
    Progress* runProgress_ = nullptr; ///< Of the run's slice, while there is one.
    std::optional<AwaitedSteps> awaited_;
    FrameRequest request_;
    std::optional<Frame> frame_;
    Speed speed_;
    std::uint64_t revision_ = 0;
    std::uint64_t shownRevision_ = 0;
    bool running_ = false;
    bool held_ = false;
    bool runIsNew_ = false;
    bool paceIsNew_ = false;
    bool stopping_ = false;

    std::thread thread_; ///< Last, so that it starts when all else is there.
};

} // namespace cellarium::runner
