#pragma once

#include "runner/edit.hpp"
#include "world/notes.hpp"

namespace cellarium::runner {

/// Where a world came from.
struct Origin {
    std::string title; ///< Such as the file's name; empty for a new world.
    Notes notes;
};

/// An edit, stamped with its step. Each event points to the one before, back to the beginning of its world,
/// so an event and a step name one state of the world. Editing after going back makes a branch.
struct Event {
    /// The beginning of a world. `ledger` counts the bytes of all events that exist, and must outlive them.
    Event(std::shared_ptr<const Origin> worldOrigin, BigInt firstStep, std::size_t& ledger);
    Event(std::shared_ptr<Event> before, BigInt atStep, Edit change);
    ~Event();
    Event(const Event&) = delete;
    Event& operator=(const Event&) = delete;

    std::shared_ptr<Event> previous; ///< Empty at the beginning.
    BigInt step;
    Edit edit;
    std::shared_ptr<const Origin> origin;
    BigInt earliestStep;                 ///< The step of the beginning.
    BigInt runStart;                     ///< The step that Reset returns to.
    Gesture lastGesture = Gesture::None; ///< Of the latest edit, up to this one, that has one.

private:
    [[nodiscard]] std::size_t bytes() const;

    std::size_t* ledger_;
};

using EventPointer = std::shared_ptr<Event>;

} // namespace cellarium::runner
