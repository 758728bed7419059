#pragma once

#include "runner/edit.hpp"
#include "world/notes.hpp"

#include <filesystem>

namespace cellarium::runner {

/// What is left of a world's beginning when the world is gone.
enum class Backing {
    Source,       ///< The settings or the file that the user began it from.
    UnsavedModel, ///< Its settings, but no file has the model that is among them.
    Sample,       ///< Nothing that the user chose: it was made to have something to show.
    None          ///< It begins as unsaved work.
};

/// Where a world came from.
struct Origin {
    std::string title;          ///< Such as the file's name; empty for a new world.
    Notes notes;                ///< As they were at first: see Timeline::notes().
    std::filesystem::path file; ///< Where to save it without asking, if anywhere.
    Backing backing = Backing::Source;
    std::filesystem::path recoveredFrom; ///< The autosaved copy, if it is one.
    std::string fileStamp;               ///< io::stampOf() the file, when it was read or written.
    std::string plot; ///< The statistics from before it was saved, as Series::text() gives them.
};

/// The latest edits on the way to a state, by numbers that a timeline gives only once. 0 stands for none.
struct LatestEdits {
    std::uint64_t any = 0;
    std::uint64_t ofCells = 0; ///< Leaves out those that only change settings.
    bool operator==(const LatestEdits&) const = default;
};

/// Tells the states of one world apart.
struct Version {
    LatestEdits edits;
    BigInt step;
    std::shared_ptr<const Notes> editedNotes; ///< Null while they are those of the Origin.
    bool operator==(const Version&) const = default;
};

/// An edit, as a timeline shows it.
struct EditMark {
    BigInt step;
    std::string label;
    bool liesAhead = false;
};

/// What all events of a timeline take.
struct EventBytes {
    std::size_t own = 0;  ///< The events themselves.
    std::size_t held = 0; ///< The sum of Edit::bytes, which their owners have booked already.

    [[nodiscard]] std::size_t all() const { return own + held; }
};

/// An edit, stamped with its step. Each event points to the one before, back to the beginning of its world,
/// so an event and a step name one state of the world. Editing after going back makes a branch.
struct Event {
    /// The beginning of a world. `ledger` counts the bytes of all events that exist, and must outlive them.
    Event(std::shared_ptr<const Origin> worldOrigin, BigInt firstStep, EventBytes& ledger);
    Event(std::shared_ptr<Event> before, BigInt atStep, Edit change);
    ~Event();
    Event(const Event&) = delete;
    Event& operator=(const Event&) = delete;

    /// Lets go of its edit and of all before it, and becomes the beginning of its world, at this step.
    void makeBeginning(const BigInt& firstStep) noexcept;

    std::shared_ptr<Event> previous; ///< Empty at the beginning.
    BigInt step;
    Edit edit;
    std::shared_ptr<const Origin> origin;
    BigInt earliestStep;                 ///< The step of the beginning.
    BigInt runStart;                     ///< The step that Reset returns to.
    Gesture lastGesture = Gesture::None; ///< Of the latest edit, up to this one, that has one.
    LatestEdits latestEdits;
    bool canBeReplayed = false; ///< There is a checkpoint of its beginning.

private:
    void releasePrevious() noexcept;

    EventBytes* ledger_;
};

using EventPointer = std::shared_ptr<Event>;

} // namespace cellarium::runner
