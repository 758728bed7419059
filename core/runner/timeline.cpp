#include "runner/timeline.hpp"

#include "base/text.hpp"

#include <fmt/core.h>
#include <ranges>
#include <utility>

namespace cellarium::runner {

void Timeline::begin(std::string label, std::unique_ptr<World> world, Origin origin) {
    if (world_) {
        remember({std::move(label), Gesture::None, present()});
        checkpoints_.keep(last_, std::move(world_), Checkpoints::Kind::Spare);
    }
    world_ = std::move(world);
    startHistory(std::make_shared<const Origin>(std::move(origin)), {});
    trim();
}

void Timeline::edit(Edit edit, Progress& progress) {
    const Instant start = now();
    if (edit.allOrNothing) {
        edit.apply(*world_, progress);
    } else {
        applyToPresent([&] { edit.apply(*world_, progress); });
    }
    checkpoints_.addWork(now() - start);

    remember({edit.label, edit.gesture, present()});
    ahead_.clear();
    const LatestEdits latest{++editCount_, edit.onlySettings ? last_->latestEdits.ofCells : editCount_};
    last_ = std::make_shared<Event>(last_, world_->step(), std::move(edit));
    last_->latestEdits = latest;
    if (last_->edit.repeatable) {
        checkpoints_.consider(last_, *world_);
    } else {
        checkpoints_.copy(last_, *world_, Checkpoints::Kind::Essential);
    }
    trim();
}

void Timeline::substitute(std::unique_ptr<World> equal) {
    world_ = std::move(equal);
    forgetThePast();
    trim();
}

void Timeline::openRun(std::string label, Gesture gesture) {
    openedRun_ = {std::move(label), gesture, present()};
}

void Timeline::advance(const BigInt& steps, Progress& progress) {
    const BigInt first = world_->step();
    const BigInt target = first + steps;
    const auto book = [&] {
        if (openedRun_ && world_->step() != first) {
            remember(*openedRun_);
        }
        trim();
    };
    try {
        while (!ahead_.empty() && ahead_.back()->step <= target) {
            stepTo(*world_, last_, ahead_.back()->step, progress);
            if (world_->step() != ahead_.back()->step) {
                break;
            }
            Progress uninterrupted; // A step and its edits belong together.
            applyToPresent([&] { replay(world_, ahead_.back(), uninterrupted); });
            last_ = std::move(ahead_.back());
            ahead_.pop_back();
        }
        stepTo(*world_, last_, target, progress);
    } catch (...) {
        book();
        throw;
    }
    book();
}

void Timeline::goBack(const BigInt& step, std::string label, Gesture gesture, Progress& progress) {
    if (step < earliestStep()) {
        const std::string& unit = world_->kind().stepName;
        throw Error(fmt::format("This world is known from {} {} on, so it cannot go back to {} {}", unit,
                                grouped(earliestStep()), unit, grouped(step)));
    }
    Moment before = present();
    moveTo(momentAt(step), progress);
    remember({std::move(label), gesture, std::move(before)});
    trim();
}

void Timeline::reset(std::string label, Progress& progress) {
    Moment before = present();
    Moment start = momentAt(last_->runStart);
    start.furthest = start.last;
    if (start.step != before.step || start.furthest != before.furthest) {
        moveTo(start, progress);
        remember({std::move(label), Gesture::None, std::move(before)});
        trim();
    }
}

Timeline::Moment Timeline::present() const {
    return {last_, world_->step(), ahead_.empty() ? last_ : ahead_.front()};
}

Timeline::Moment Timeline::momentAt(const BigInt& step) const {
    Moment moment = present();
    moment.step = step;
    while (moment.last->step > step) {
        moment.last = moment.last->previous;
    }
    return moment;
}

void Timeline::remember(UndoStep step) {
    const bool goesOn = step.gesture != Gesture::None && redo_.empty() && !undo_.empty() &&
                        undo_.back().gesture == step.gesture;
    if (!goesOn) {
        undo_.push_back(std::move(step));
    }
    redo_.clear();
    openedRun_.reset();
}

void Timeline::exchange(std::deque<UndoStep>& from, std::deque<UndoStep>& to, Progress& progress) {
    if (from.empty()) {
        return;
    }
    UndoStep wayBack{from.back().label, Gesture::None, present()};
    moveTo(from.back().moment, progress);
    from.pop_back();
    to.push_back(std::move(wayBack));
    openedRun_.reset();
    trim();
}

void Timeline::moveTo(const Moment& moment, Progress& progress) {
    std::unique_ptr<World> world = rebuild(moment, progress);
    checkpoints_.keep(last_, std::exchange(world_, std::move(world)), Checkpoints::Kind::Spare);
    last_ = moment.last;
    ahead_.clear();
    for (EventPointer event = moment.furthest; event != last_; event = event->previous) {
        ahead_.push_back(event);
    }
}

std::unique_ptr<World> Timeline::rebuild(const Moment& moment, Progress& progress) {
    std::vector<EventPointer> toReplay;
    EventPointer last = moment.last;
    const World* checkpoint = checkpoints_.find(last, moment.step);
    while (checkpoint == nullptr) {
        if (!last->previous) {
            throw LimitError(
                "This world is too large to keep a copy of in the memory budget, so it cannot go back");
        }
        toReplay.push_back(std::exchange(last, last->previous));
        checkpoint = checkpoints_.find(last, toReplay.back()->step);
    }

    std::unique_ptr<World> world = checkpoint->snapshot();
    const Instant start = now();
    const auto reach = [&](const BigInt& step) {
        stepTo(*world, last, step, progress);
        progress.throwIfCancelled();
        checkpoints_.trim(eventBytes_);
    };
    for (const EventPointer& event : toReplay | std::views::reverse) {
        reach(event->step);
        replay(world, event, progress);
        last = event;
    }
    // Whoever steps back once will do so again: a long replay leaves a checkpoint a little short of its end.
    constexpr int stepsInHand = 32;
    reach(moment.step - stepsInHand);
    if (now() - start > 2 * frameTime) {
        checkpoints_.copy(last, *world, Checkpoints::Kind::Spare);
    }
    reach(moment.step);
    return world;
}

void Timeline::stepTo(World& world, const EventPointer& last, const BigInt& step, Progress& progress) {
    if (step > world.step() && !progress.cancelled()) {
        const Instant start = now();
        world.advance(step - world.step(), progress);
        checkpoints_.addWork(now() - start);
        checkpoints_.consider(last, world);
    }
}

void Timeline::replay(std::unique_ptr<World>& world, const EventPointer& event, Progress& progress) {
    const World* result = event->edit.repeatable ? nullptr : checkpoints_.find(event, event->step);
    if (result != nullptr) {
        world = result->snapshot();
    } else {
        event->edit.apply(*world, progress);
    }
}

void Timeline::applyToPresent(FunctionRef<void()> change) {
    const Moment before = present();
    try {
        change();
    } catch (...) {
        try {
            Progress uninterrupted;
            world_ = rebuild(before, uninterrupted);
        } catch (const LimitError&) {
            // With no copy to return to, the world goes on from what it is now.
            startHistory(origin(), {++editCount_, editCount_});
        }
        throw;
    }
}

void Timeline::startHistory(std::shared_ptr<const Origin> origin, LatestEdits edits) {
    ahead_.clear();
    openedRun_.reset();
    last_ = std::make_shared<Event>(std::move(origin), world_->step(), eventBytes_);
    last_->latestEdits = edits;
    checkpoints_.copy(last_, *world_, Checkpoints::Kind::Essential);
}

void Timeline::forgetThePast() {
    undo_.clear();
    redo_.clear();
    startHistory(origin(), last_->latestEdits);
}

void Timeline::trim() {
    const auto essential = [&] { return checkpoints_.essentialBytes() + eventBytes_; };
    // Earlier worlds may take half of the room, so that the present one keeps enough checkpoints.
    while (undo_.size() > mostUndoSteps || (!undo_.empty() && undo_.front().moment.last->origin != origin() &&
                                            essential() > checkpoints_.allowance() / 2)) {
        undo_.pop_front();
    }
    if (essential() > checkpoints_.allowance()) {
        forgetThePast();
    }
    checkpoints_.trim(eventBytes_);
}

} // namespace cellarium::runner
