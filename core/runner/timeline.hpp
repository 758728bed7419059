#pragma once

#include "runner/checkpoints.hpp"

#include <list>

namespace cellarium::runner {

/// A world with its past. Any earlier state is a checkpoint plus a replay of the edits since, so one
/// mechanism serves Undo, Redo, Reset, Step back and Go to.
///
/// After going back, the later edits lie ahead and happen again on the way forwards. A change of
/// settings keeps them there. Any other edit leaves them behind. A member that throws leaves the
/// world as it was, except that advance() keeps the whole steps it has made. One thread at a time may use it.
///
/// **How it works.** Worlds are deterministic, so a state is named by its last edit and its step: a Place.
/// The edits are Events, each of which points to the one before. An undo step holds nothing but a Place, and
/// so keeps its chain of events alive; a branch that nothing points to frees itself, and its checkpoints go
/// with it. To reach a Place, rebuild() walks back along the chain to the first event with a checkpoint that
/// is early enough, copies that, and steps and edits its way forwards. The walk always ends, because an event
/// `canBeReplayed` only while its world's beginning has an essential checkpoint. An edit that read a file is
/// not made again: its result has an essential checkpoint too. The present world is replaced only when the
/// replay has succeeded.
///
/// The past takes at most half of the memory budget, and gives way to a world that needs the room. A world of
/// more than a third of the budget gets no checkpoint, and so has no past.
class Timeline {
public:
    static constexpr std::size_t mostUndoSteps = 1000;

    /// Its worlds draw on the same account.
    explicit Timeline(const MemoryAccount& memory) : eventBooking_(memory), checkpoints_(memory) {}
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;

    /// Puts a new world in place, as an undo step. The members below hasWorld() need one.
    void begin(std::string label, std::unique_ptr<World> world, Origin origin, const Progress& progress);
    [[nodiscard]] bool hasWorld() const { return world_ != nullptr; }
    [[nodiscard]] const World& world() const { return *world_; }
    [[nodiscard]] const std::shared_ptr<const Origin>& origin() const { return last_->origin; }
    [[nodiscard]] const Notes& notes() const { return editedNotes_ ? *editedNotes_ : origin()->notes; }
    [[nodiscard]] const BigInt& earliestStep() const { return last_->earliestStep; }
    /// Of the present state.
    [[nodiscard]] Version version() const { return {last_->latestEdits, world_->step(), editedNotes_}; }
    /// Of the state just after the last edit that lies ahead; the present one if none does.
    [[nodiscard]] Version furthestVersion() const;
    /// A world in that state or later, which holds all of the user's work. Throws Error or Cancelled.
    [[nodiscard]] std::unique_ptr<World> furthestWorld(Progress& progress);
    /// The world as it was at an earlier step, but not before its last edit. Throws Error or Cancelled.
    [[nodiscard]] std::unique_ptr<World> worldSinceLastEdit(const BigInt& step, Progress& progress) {
        return rebuild(placeAt(std::max(step, last_->step)), progress);
    }
    /// The latest edits that have been made and those that lie ahead, in order. The pieces of a stroke are
    /// one.
    [[nodiscard]] std::vector<EditMark> editMarks() const;
    [[nodiscard]] Gesture lastGesture() const { return last_->lastGesture; }
    [[nodiscard]] std::size_t memoryUsed() const { return checkpoints_.bytes() + eventBytes_.all(); }

    /// Call when the account's budget has changed. The past stays, as far as it fits.
    void fitToBudget(const Progress& progress);

    /// Makes the present state the earliest, and frees all checkpoints. The next edit or budget brings a new
    /// one.
    void forgetThePast() noexcept;

    void edit(Edit edit, Progress& progress);
    /// An undo step, but no Event: notes belong to no step, so going back and Reset leave them as they are.
    void editNotes(std::string label, Gesture gesture, Notes notes);
    /// The edit that puts a changed copy in the world's place, at the copy's step. That is not before the
    /// last edit. Throws a BudgetError where the world has a past, and there is no room to keep the copy in
    /// it.
    void replace(std::string label, Gesture gesture, std::unique_ptr<World> copy, Progress& progress);

    /// Makes the steps that follow an undo step. Until the next call, later steps join the latest undo step,
    /// so undoing an edit that was made while running returns to just before it.
    void openRun(std::string label, Gesture gesture = Gesture::None);
    /// As World::advance.
    void advance(const BigInt& steps, Progress& progress);
    /// To an earlier step, with the edits made at it. Throws an Error if that is before earliestStep().
    void goBack(const BigInt& step, std::string label, Gesture gesture, Progress& progress);
    /// Leaves the edits that lie ahead behind, as an undo step.
    void dropEditsAhead(std::string label);
    enum class ResetTo {
        Start,   ///< Where the world was made, opened or last cleared.
        LastEdit ///< The step of the last edit of cells, if it has run on since; or else the start.
    };
    /// Goes back, with the edits made at that step. Later edits then lie ahead, unless all are of settings.
    void reset(std::string label, Progress& progress, ResetTo where = ResetTo::Start);

    /// Whether there is room to come back to a world like the present one: to step back, or to undo the next
    /// edit.
    [[nodiscard]] bool canReturn() const { return hasRoomFor(present()); }
    /// Empty where there is nothing to undo or redo, or no room for it.
    [[nodiscard]] std::string undoLabel() const { return labelOf(undo_); }
    [[nodiscard]] std::string redoLabel() const { return labelOf(redo_); }
    void undo(Progress& progress) { exchange(undo_, redo_, progress); }
    void redo(Progress& progress) { exchange(redo_, undo_, progress); }

private:
    /// Names one state of a world.
    struct Place {
        EventPointer last; ///< The last edit that has been made.
        BigInt step;
        EventPointer furthest;  ///< The last edit that lies ahead; `last` if none does.
        std::size_t worldBytes; ///< About what the world took there.
        std::shared_ptr<const Notes> editedNotes;
    };
    struct UndoStep {
        std::string label;
        Gesture gesture = Gesture::None;
        Place place;
    };
    /// A list, so that a step can be made before the world changes, and added afterwards without fail.
    using UndoSteps = std::list<UndoStep>;

    /// Copies of the edits that lie ahead, in the same order, which follow this event in place of the last.
    [[nodiscard]] std::vector<EventPointer> editsAheadAfter(EventPointer event, const Progress& progress);
    /// Gives an event that has just been made its LatestEdits.
    void number(Event& event);

    [[nodiscard]] Place present() const;
    [[nodiscard]] Place placeAt(const BigInt& step) const;
    [[nodiscard]] bool hasRoomFor(const Place& place) const;
    [[nodiscard]] std::string labelOf(const UndoSteps& steps) const;
    /// Takes a list of one.
    void remember(UndoSteps step) noexcept;
    void exchange(UndoSteps& from, UndoSteps& to, Progress& progress);
    void moveTo(const Place& place, Progress& progress);
    [[nodiscard]] std::unique_ptr<World> rebuild(const Place& place, Progress& progress);
    void advanceThroughEdits(const BigInt& target, Progress& progress);
    void stepTo(World& world, const EventPointer& last, const BigInt& step, Progress& progress);
    void replay(std::unique_ptr<World>& world, const EventPointer& event, Progress& progress);

    /// Gives a history that has just begun its checkpoint, if there is room.
    void secureBeginning(const Progress& progress);
    void trim(const Progress& progress);
    /// Makes the oldest edit whose result is kept the beginning, unless it is the last edit. False if there
    /// is none. No edits may lie ahead.
    bool forgetUpToKeptResult() noexcept;

    EventBytes eventBytes_; ///< First, as the events' destructors use it.
    Booking eventBooking_;
    std::uint64_t editCount_ = 0;
    Checkpoints checkpoints_;
    std::unique_ptr<World> world_;
    EventPointer last_;
    std::shared_ptr<const Notes> editedNotes_;
    std::vector<EventPointer> ahead_; ///< The next is at the back.
    UndoSteps undo_;                  ///< Every place in these two can be replayed.
    UndoSteps redo_;
    UndoSteps openedRun_; ///< At most one, which becomes an undo step with the run's first step.
};

} // namespace cellarium::runner
