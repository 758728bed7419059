#pragma once

#include "runner/observer.hpp"
#include "runner/pace.hpp"
#include "runner/slicer.hpp"

namespace cellarium::runner {

/// What Runner::begin() puts in place.
struct Beginning {
    std::unique_ptr<World> world;
    Origin origin;
};

/// A run that hands the world over at its start, at even intervals and at its end.
struct Recording {
    BigInt steps;
    BigInt every = 1;
    std::function<void(const World&, Progress&)> sample;
    std::function<void()> finish; ///< Also after Cancel or an error, to keep what has been recorded.
};

/// The command that is being carried out.
struct Activity {
    std::string label;
    double fraction = 0;
    Seconds elapsed{};
    bool movesInTime = false;
};

/// The simulation thread. It owns a world and its past; commands go in and frames come out.
///
///     Runner runner(life::kind(), budget, {.frameReady = wakeTheWindow, .failed = showMessage});
///     runner.begin("New world", makeWorld);
///     runner.request({.viewports = {viewport}});
///     runner.run();
///     …
///     if (const auto frame = runner.takeFrame()) { show(*frame); }
///
/// No member waits for the world. Commands are carried out in order, between steps. One that fails is
/// reported to the listener and leaves the world as it was; one that needs a world is skipped while there is
/// none. Whatever runs into a limit, such as the memory budget, also pauses the world.
class Runner {
public:
    /// These are called on the simulation thread.
    struct Listener {
        std::function<void()> frameReady;
        std::function<void(const std::string& message)> failed;
    };
    /// Called on the simulation thread when a command is over: false after an error or Cancel.
    using Completion = std::function<void(bool succeeded)>;

    /// `historyBudget` is the Timeline's.
    Runner(const WorldKind& kind, std::size_t historyBudget, Listener listener);
    /// Cancels what is being done and waits for it.
    ~Runner();

    void run();
    void pause();
    [[nodiscard]] bool running() const;
    /// Keeps a running world still without ending its run, while the user answers a question about it.
    void hold(bool held);
    void setSpeed(const Speed& speed);
    void setHistoryBudget(std::size_t budget);

    /// `label` names a command in the Activity and in "Undo …".
    void begin(const std::string& label, std::function<Beginning(Progress&)> make, Completion done = {});
    void edit(Edit edit, Completion done = {});
    void query(std::string label, std::function<void(const World&, Progress&)> look, Completion done = {});
    /// As query(), for who also needs the world's origin or version.
    void inspect(std::string label, std::function<void(const Timeline&, Progress&)> look,
                 Completion done = {});
    /// A short look that does not wait its turn: it comes between two steps, even of a long jump.
    void glance(std::function<void(const Timeline&)> look, Completion done);
    /// See Timeline::substitute().
    void substitute(std::string label, std::function<std::unique_ptr<World>(const World&, Progress&)> remake,
                    Completion done = {});
    /// Work that needs progress and Cancel but no world, such as reading a file.
    void perform(std::string label, std::function<void(Progress&)> work, Completion done = {});

    // These pause the world. Cancel leaves a move forwards where it has got to, and calls off a move back.
    /// Backwards if negative, but not past the beginning. Moves in a row are one undo step.
    void stepBy(const std::string& label, const BigInt& steps);
    void goTo(const std::string& label, const BigInt& step);
    void record(const std::string& label, Recording recording, Completion done = {});
    void reset(const std::string& label);
    void undo(std::string label);
    void redo(std::string label);

    [[nodiscard]] std::optional<Activity> activity() const;
    /// Cancels the activity, and the moves in time that wait behind it.
    void cancel();
    /// Pauses, and cancels every move in time, begun or waiting. Other work goes on.
    void standStill();

    void request(FrameRequest request);
    /// The newest frame, if there is one. No other is painted until it has been taken.
    [[nodiscard]] std::optional<Frame> takeFrame();
    /// Grows with every change. A frame of this revision is up to date, and no command is left to do.
    [[nodiscard]] std::uint64_t revision() const;

private:
    enum class Effect { Works, Reads, Begins, Edits, Moves };
    struct Command {
        std::string label;
        Effect effect;
        std::function<void(Progress&)> work;
        Completion done;
    };
    struct Glance {
        std::function<void(const Timeline&)> look;
        Completion done;
    };
    using Lock = std::unique_lock<std::mutex>;

    void post(Command command);
    void cancelWaitingMoves();
    void touch();

    // The simulation thread. Those that take the lock release it while they work.
    void serve();
    void carryOut(Lock& lock);
    void allowGlances(Lock& lock);
    void runSlice(Lock& lock);
    void publish(Lock& lock);
    void sample();
    [[nodiscard]] bool wantsFrame() const { return shownRevision_ != revision_ || worldChanged_; }
    /// Reports what `work` throws. The lock must not be held.
    bool attempt(FunctionRef<void()> work);
    BigInt advanceInOpenSlice(const BigInt& steps);
    void moveTo(const BigInt& step, const std::string& label, Gesture gesture, Progress& progress);
    /// Goes forwards to `stop`, showing frames. Progress is reported on the way from `first` to `last`.
    void travel(const BigInt& stop, const BigInt& first, const BigInt& last, Progress& progress);

    const Listener listener_;
    const Gesture stepping_ = newGesture();
    Slicer slicer_;

    // Only the simulation thread uses these.
    Timeline timeline_;
    Observer observer_;
    Pacer pacer_;
    Seconds samplingTime_{};
    Seconds paintingTime_{};
    Instant nextFrame_;
    bool worldChanged_ = false; ///< Since the last sample().

    mutable std::mutex mutex_; ///< Guards all below.
    std::condition_variable changed_;
    std::deque<Command> commands_;
    std::vector<Glance> glances_;
    struct Current {
        std::string label;
        bool movesInTime = false;
        Instant start = now();
        Progress progress;
        double sliceShare = 0; ///< The part of the whole that the open slice was asked to do.
    };
    std::unique_ptr<Current> current_;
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
