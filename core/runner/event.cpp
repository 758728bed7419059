#include "runner/event.hpp"

#include <utility>

namespace cellarium::runner {
namespace {

/// With what an edit's function usually holds.
constexpr std::size_t bytesPerEvent = sizeof(Event) + 320;

} // namespace

Event::Event(std::shared_ptr<const Origin> worldOrigin, BigInt firstStep, EventBytes& ledger)
    : step(std::move(firstStep)),
      origin(std::move(worldOrigin)),
      earliestStep(step),
      runStart(step),
      ledger_(&ledger) {
    ledger_->own += bytesPerEvent;
}

Event::Event(std::shared_ptr<Event> before, BigInt atStep, Edit change)
    : previous(std::move(before)),
      step(std::move(atStep)),
      edit(std::move(change)),
      origin(previous->origin),
      earliestStep(previous->earliestStep),
      runStart(edit.startsRun ? step : previous->runStart),
      lastGesture(edit.gesture != Gesture::None ? edit.gesture : previous->lastGesture),
      canBeReplayed(previous->canBeReplayed),
      ledger_(previous->ledger_) {
    ledger_->own += bytesPerEvent;
    ledger_->held += edit.bytes;
}

Event::~Event() {
    ledger_->own -= bytesPerEvent;
    ledger_->held -= edit.bytes;
    releasePrevious();
}

void Event::makeBeginning(const BigInt& firstStep) noexcept {
    ledger_->held -= edit.bytes;
    edit = {};
    step = earliestStep = runStart = firstStep;
    canBeReplayed = false;
    releasePrevious();
}

void Event::releasePrevious() noexcept {
    // Left to the destructors, a long chain would overflow the stack.
    while (previous.use_count() == 1) {
        previous = std::exchange(previous->previous, nullptr);
    }
    previous.reset();
}

} // namespace cellarium::runner
