#pragma once

#include "runner/checkpoints.hpp"

#include <deque>

namespace cellarium::runner {

/// A world with its past. Any earlier state is a checkpoint plus a replay of the edits since, so one
/// mechanism serves Undo, Redo, Reset, Step back and Go to.
///
/// After going back, the later edits lie ahead and happen again on the way forwards. A new edit, or Reset,
/// leaves them behind. A member that throws leaves the world as it was, except that advance() keeps the
/// whole steps it has made. One thread at a time may use it.
class Timeline {
public:
    static constexpr std::size_t mostUndoSteps = 1000;

    /// The past takes at most `budget` bytes. Past that, the oldest part is forgotten.
    explicit Timeline(std::size_t budget) : checkpoints_(budget) {}
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;
    void setBudget(std::size_t budget) { checkpoints_.setBudget(budget); }

    /// Puts a new world in place, as an undo step. The members below hasWorld() need one.
    void begin(std::string label, std::unique_ptr<World> world, Origin origin = {});
    [[nodiscard]] bool hasWorld() const { return world_ != nullptr; }

    [[nodiscard]] const World& world() const { return *world_; }
    [[nodiscard]] const std::shared_ptr<const Origin>& origin() const { return last_->origin; }
    [[nodiscard]] const BigInt& earliestStep() const { return last_->earliestStep; }
    [[nodiscard]] Version version() const { return {last_->latestEdits, world_->step()}; }
    [[nodiscard]] Gesture lastGesture() const { return last_->lastGesture; }
    [[nodiscard]] std::size_t memoryUsed() const { return checkpoints_.bytes() + eventBytes_; }

    void edit(Edit edit, Progress& progress);
    /// Goes on with an equal world in place of the present one, and forgets the past.
    void substitute(std::unique_ptr<World> equal);

    /// Makes the steps that follow an undo step. Until the next call, later steps join the latest undo step,
    /// so undoing an edit that was made while running returns to just before it.
    void openRun(std::string label, Gesture gesture = Gesture::None);
    /// Returns early, at a whole step, when cancelled.
    void advance(const BigInt& steps, Progress& progress);

    /// To an earlier step, with the edits made at it. Throws an Error if that is before earliestStep().
    void goBack(const BigInt& step, std::string label, Gesture gesture, Progress& progress);
    /// To where the world was made, opened or last cleared, with the edits made there.
    void reset(std::string label, Progress& progress);

    /// Empty where there is nothing to undo or redo.
    [[nodiscard]] std::string undoLabel() const { return undo_.empty() ? "" : undo_.back().label; }
    [[nodiscard]] std::string redoLabel() const { return redo_.empty() ? "" : redo_.back().label; }
    void undo(Progress& progress) { exchange(undo_, redo_, progress); }
    void redo(Progress& progress) { exchange(redo_, undo_, progress); }

private:
    struct Moment {
        EventPointer last; ///< The last edit that has been made.
        BigInt step;
        EventPointer furthest; ///< The last edit that lies ahead; `last` if none does.
    };
    struct UndoStep {
        std::string label;
        Gesture gesture = Gesture::None;
        Moment moment;
    };

    [[nodiscard]] Moment present() const;
    [[nodiscard]] Moment momentAt(const BigInt& step) const;
    void remember(UndoStep step);
    void exchange(std::deque<UndoStep>& from, std::deque<UndoStep>& to, Progress& progress);
    void moveTo(const Moment& moment, Progress& progress);
    [[nodiscard]] std::unique_ptr<World> rebuild(const Moment& moment, Progress& progress);
    void stepTo(World& world, const EventPointer& last, const BigInt& step, Progress& progress);
    void replay(std::unique_ptr<World>& world, const EventPointer& event, Progress& progress);
    void applyToPresent(FunctionRef<void()> change);
    void startHistory(std::shared_ptr<const Origin> origin, LatestEdits edits);
    void forgetThePast();
    void trim();

    std::size_t eventBytes_ = 0; ///< First, as the events' destructors use it.
    std::uint64_t editCount_ = 0;
    Checkpoints checkpoints_;
    std::unique_ptr<World> world_;
    EventPointer last_;
    std::vector<EventPointer> ahead_; ///< The next is at the back.
    std::deque<UndoStep> undo_;
    std::deque<UndoStep> redo_;
    std::optional<UndoStep> openedRun_; ///< Becomes an undo step with the run's first step.
};

} // namespace cellarium::runner
