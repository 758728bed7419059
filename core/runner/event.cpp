#include "runner/event.hpp"

#include <utility>

namespace cellarium::runner {

Event::Event(std::shared_ptr<const Origin> worldOrigin, BigInt firstStep, std::size_t& ledger)
    : step(std::move(firstStep)),
      origin(std::move(worldOrigin)),
      earliestStep(step),
      runStart(step),
      ledger_(&ledger) {
    *ledger_ += bytes();
}

Event::Event(std::shared_ptr<Event> before, BigInt atStep, Edit change)
    : previous(std::move(before)),
      step(std::move(atStep)),
      edit(std::move(change)),
      origin(previous->origin),
      earliestStep(previous->earliestStep),
      runStart(edit.startsRun ? step : previous->runStart),
      lastGesture(edit.gesture != Gesture::None ? edit.gesture : previous->lastGesture),
      ledger_(previous->ledger_) {
    *ledger_ += bytes();
}

Event::~Event() {
    *ledger_ -= bytes();
    // Left to the destructors, a long chain would overflow the stack.
    while (previous.use_count() == 1) {
        previous = std::exchange(previous->previous, nullptr);
    }
}

std::size_t Event::bytes() const {
    constexpr std::size_t usualClosure = 320;
    return sizeof(Event) + usualClosure + edit.bytes;
}

} // namespace cellarium::runner
