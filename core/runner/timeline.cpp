#include "runner/timeline.hpp"

#include "base/assert.hpp"
#include "base/text.hpp"

#include <fmt/format.h>
#include <ranges>
#include <utility>

namespace cellarium::runner {

void Timeline::begin(std::string label, std::unique_ptr<World> world, Origin origin,
                     const Progress& progress) {
    // All that can fail comes first.
    auto first = std::make_shared<Event>(std::make_shared<const Origin>(std::move(origin)), world->step(),
                                         eventBytes_);
    UndoSteps wayBack;
    if (world_) {
        wayBack.push_back({std::move(label), Gesture::None, present()});
    }
    first->canBeReplayed = checkpoints_.copy(first, *world, Checkpoints::Kind::Essential, progress);
    progress.throwIfCancelled();

    if (world_ && last_->canBeReplayed) {
        remember(std::move(wayBack));
        checkpoints_.keepSpare(last_, std::move(world_));
    }
    world_ = std::move(world);
    last_ = std::move(first);
    editedNotes_.reset();
    ahead_.clear();
    openedRun_.clear();
    if (!last_->canBeReplayed) { // The earlier worlds may have been in the way.
        forgetThePast();
        secureBeginning(progress);
    }
    trim(progress);
}

Version Timeline::furthestVersion() const {
    return ahead_.empty() ? version()
                          : Version{ahead_.front()->latestEdits, ahead_.front()->step, editedNotes_};
}

std::unique_ptr<World> Timeline::furthestWorld(Progress& progress) {
    if (ahead_.empty()) {
        return world_->snapshot(progress);
    }
    const EventPointer& furthest = ahead_.front();
    // Going back has usually left one behind.
    if (const auto later = checkpoints_.find(furthest, BigInt(1) << 2 * maximumCountBits)) {
        return later->snapshot(progress);
    }
    return rebuild({furthest, furthest->step}, progress);
}

std::vector<EditMark> Timeline::editMarks() const {
    constexpr std::size_t mostMarks = 1000; // About one to a pixel of the window's timeline.
    std::vector<EditMark> marks;
    bool liesAhead = !ahead_.empty();
    for (const Event* event = present().furthest.get(); event->previous && marks.size() < mostMarks;
         event = event->previous.get()) {
        liesAhead = liesAhead && event != last_.get();
        const Event& before = *event->previous;
        if (event->edit.gesture == Gesture::None || event->edit.gesture != before.edit.gesture ||
            (liesAhead && &before == last_.get())) {
            marks.push_back({event->step, event->edit.label, liesAhead});
        }
    }
    std::ranges::reverse(marks);
    return marks;
}

void Timeline::dropEditsAhead(std::string label) {
    if (!ahead_.empty()) {
        remember({{std::move(label), Gesture::None, present()}});
        ahead_.clear();
    }
}

void Timeline::fitToBudget(const Progress& progress) {
    if (!last_->canBeReplayed) {
        forgetThePast();
        secureBeginning(progress);
    }
    trim(progress);
}

void Timeline::edit(Edit edit, Progress& progress) {
    // All that can fail comes first.
    UndoSteps wayBack{{edit.label, edit.gesture, present()}};
    auto event = std::make_shared<Event>(last_, world_->step(), std::move(edit));
    number(*event);
    std::vector<EventPointer> ahead;
    if (event->edit.onlySettings) {
        ahead = editsAheadAfter(event, progress);
    }
    const Instant start = now();
    event->edit.apply(*world_, progress);

    checkpoints_.addWork(now() - start);
    remember(std::move(wayBack));
    ahead_ = std::move(ahead);
    last_ = std::move(event);
    if (last_->canBeReplayed && last_->edit.repeatable) {
        checkpoints_.consider(last_, *world_, progress);
    } else if (last_->canBeReplayed) {
        last_->canBeReplayed = checkpoints_.copy(last_, *world_, Checkpoints::Kind::Essential, progress);
    }
    fitToBudget(progress); // The edit may have made the world small enough to have a past.
}

void Timeline::editNotes(std::string label, Gesture gesture, Notes notes) {
    auto edited = std::make_shared<const Notes>(std::move(notes));
    remember({{std::move(label), gesture, present()}});
    editedNotes_ = std::move(edited);
}

void Timeline::replace(std::string label, Gesture gesture, std::unique_ptr<World> copy, Progress& progress) {
    // All that can fail comes first.
    if (copy->step() < last_->step) {
        throw Error("The copy is older than all that is known of this world");
    }
    UndoSteps wayBack{{label, gesture, present()}};
    auto event = std::make_shared<Event>(
        last_, copy->step(), Edit{.label = std::move(label), .gesture = gesture, .repeatable = false});
    number(*event);
    const bool isKept =
        !event->canBeReplayed || checkpoints_.copy(event, *copy, Checkpoints::Kind::Essential, progress);
    progress.throwIfCancelled();
    if (!isKept) {
        throw BudgetError("The changed world is too large to keep a copy of for Undo",
                          3 * static_cast<double>(copy->memoryUsed()), eventBooking_.account().budget());
    }

    remember(std::move(wayBack));
    if (last_->canBeReplayed) {
        checkpoints_.keepSpare(last_, std::move(world_));
    }
    world_ = std::move(copy);
    last_ = std::move(event);
    ahead_.clear();
    fitToBudget(progress);
}

void Timeline::number(Event& event) {
    ++editCount_;
    event.latestEdits = {editCount_,
                         event.edit.onlySettings ? event.previous->latestEdits.ofCells : editCount_};
}

std::vector<EventPointer> Timeline::editsAheadAfter(EventPointer event, const Progress& progress) {
    std::vector<EventPointer> copies;
    for (const EventPointer& original : ahead_ | std::views::reverse) {
        event = copies.emplace_back(std::make_shared<Event>(event, original->step, original->edit));
        number(*event);
        if (!event->edit.repeatable && !checkpoints_.copy(event, *checkpoints_.find(original, original->step),
                                                          Checkpoints::Kind::Essential, progress)) {
            progress.throwIfCancelled();
            throw LimitError("There is no room to keep the edits that lie ahead. Drop them, or go past them");
        }
    }
    std::ranges::reverse(copies);
    return copies;
}

void Timeline::openRun(std::string label, Gesture gesture) {
    openedRun_ = {{std::move(label), gesture, present()}};
}

void Timeline::advance(const BigInt& steps, Progress& progress) {
    const BigInt first = world_->step();
    const auto recordSteps = [&] {
        if (!openedRun_.empty() && world_->step() != first) {
            remember(std::move(openedRun_));
        }
        trim(progress);
    };
    try {
        advanceThroughEdits(first + steps, progress);
    } catch (const BudgetError& error) {
        recordSteps();
        // The past gives way to the world, unless it holds unsaved edits or is too small to help.
        if (!ahead_.empty() || memoryUsed() < error.budget() / 16) {
            throw;
        }
        forgetThePast();
        trim(progress);
        advanceThroughEdits(first + steps, progress);
    } catch (...) {
        recordSteps();
        throw;
    }
    recordSteps();
}

void Timeline::advanceThroughEdits(const BigInt& target, Progress& progress) {
    while (!ahead_.empty() && ahead_.back()->step <= target) {
        stepTo(*world_, last_, ahead_.back()->step, progress);
        if (world_->step() != ahead_.back()->step) {
            return;
        }
        try {
            Progress replaying = progress.quietPart();
            replay(world_, ahead_.back(), replaying);
        } catch (const Cancelled&) {
            return; // The edit still lies ahead, at the present step.
        } catch (const LimitError&) {
            throw;
        } catch (const Error& error) { // The settings have changed since it was made.
            throw Error(
                fmt::format("The edit {} cannot happen again: {}. Undo the change of settings, or drop "
                            "the edits that lie ahead",
                            excerpt(ahead_.back()->edit.label), error.what()));
        }
        last_ = std::move(ahead_.back());
        ahead_.pop_back();
    }
    stepTo(*world_, last_, target, progress);
}

void Timeline::goBack(const BigInt& step, std::string label, Gesture gesture, Progress& progress) {
    if (step < earliestStep() && last_->canBeReplayed) {
        const std::string& unit = world_->kind().stepName;
        throw Error(fmt::format("This world is known from {} {} on, so it cannot go back to {} {}", unit,
                                grouped(earliestStep()), unit, grouped(step)));
    }
    UndoSteps wayBack{{std::move(label), gesture, present()}};
    moveTo(placeAt(step), progress);
    remember(std::move(wayBack));
    trim(progress);
}

void Timeline::reset(std::string label, Progress& progress, ResetTo where) {
    const Event* edited = last_.get();
    while (edited->edit.onlySettings && edited->previous) {
        edited = edited->previous.get();
    }
    const bool stopsAtEdit = where == ResetTo::LastEdit && edited->step < world_->step();
    UndoSteps wayBack{{std::move(label), Gesture::None, present()}};
    const Place& before = wayBack.front().place;
    Place start = placeAt(stopsAtEdit ? std::max(edited->step, last_->runStart) : last_->runStart);
    if (start.furthest->latestEdits.ofCells == start.last->latestEdits.ofCells) {
        start.furthest = start.last;
    }
    if (start.step != before.step || start.furthest != before.furthest) {
        moveTo(start, progress);
        remember(std::move(wayBack));
        trim(progress);
    }
}

Timeline::Place Timeline::present() const {
    return {last_, world_->step(), ahead_.empty() ? last_ : ahead_.front(), world_->memoryUsed(),
            editedNotes_};
}

Timeline::Place Timeline::placeAt(const BigInt& step) const {
    Place place = present();
    place.step = step;
    while (place.last->step > step && place.last->previous) {
        place.last = place.last->previous;
    }
    return place;
}

bool Timeline::hasRoomFor(const Place& place) const {
    return place.last->canBeReplayed &&
           world_->memoryUsed() + place.worldBytes + checkpoints_.essentialBytes() <=
               eventBooking_.account().budget();
}

std::string Timeline::labelOf(const UndoSteps& steps) const {
    return !steps.empty() && hasRoomFor(steps.back().place) ? steps.back().label : "";
}

void Timeline::remember(UndoSteps step) noexcept {
    const Gesture gesture = step.front().gesture;
    const bool goesOn =
        gesture != Gesture::None && redo_.empty() && !undo_.empty() && undo_.back().gesture == gesture;
    if (!goesOn && step.front().place.last->canBeReplayed) {
        undo_.splice(undo_.end(), step);
    }
    redo_.clear();
    openedRun_.clear();
}

void Timeline::exchange(UndoSteps& from, UndoSteps& to, Progress& progress) {
    if (from.empty()) {
        return;
    }
    UndoSteps wayBack{{from.back().label, Gesture::None, present()}};
    moveTo(from.back().place, progress);
    from.pop_back();
    to.splice(to.end(), wayBack);
    openedRun_.clear();
    trim(progress);
}

void Timeline::moveTo(const Place& place, Progress& progress) {
    std::vector<EventPointer> ahead;
    for (EventPointer event = place.furthest; event != place.last; event = event->previous) {
        CELLARIUM_ASSERT(event); // The last edit made lies on the way to the furthest.
        ahead.push_back(event);
    }
    world_->dropCaches(); // The world that is replayed needs the room for its own.
    std::unique_ptr<World> world = rebuild(place, progress);
    checkpoints_.keepSpare(last_, std::exchange(world_, std::move(world)));
    last_ = place.last;
    editedNotes_ = place.editedNotes;
    ahead_ = std::move(ahead);
}

std::unique_ptr<World> Timeline::rebuild(const Place& place, Progress& progress) {
    if (!place.last->canBeReplayed) {
        const auto bytes = static_cast<double>(world_->memoryUsed());
        throw BudgetError(
            "This world is too large to keep a copy of in the memory budget, so it cannot go back", 3 * bytes,
            eventBooking_.account().budget());
    }
    std::vector<EventPointer> toReplay;
    EventPointer last = place.last;
    std::shared_ptr<const World> checkpoint = checkpoints_.find(last, place.step);
    while (!checkpoint) {
        CELLARIUM_ASSERT(last->previous);
        toReplay.push_back(std::exchange(last, last->previous));
        checkpoint = checkpoints_.find(last, toReplay.back()->step);
    }

    std::unique_ptr<World> world = std::exchange(checkpoint, nullptr)->snapshot(progress);
    const Instant start = now();
    const auto reach = [&](const BigInt& step) {
        stepTo(*world, last, step, progress);
        if (progress.shouldYield()) { // Half of the way is of no use.
            throw Cancelled();
        }
        checkpoints_.trim(eventBytes_.all());
    };
    for (const EventPointer& event : toReplay | std::views::reverse) {
        reach(event->step);
        replay(world, event, progress);
        last = event;
    }
    // Whoever steps back once will do so again: a long replay leaves a checkpoint a little short of its end.
    constexpr int stepsInReserve = 32;
    reach(place.step - stepsInReserve);
    if (now() - start > 2 * frameTime) {
        checkpoints_.copy(last, *world, Checkpoints::Kind::Spare, progress);
    }
    reach(place.step);
    CELLARIUM_ASSERT(last == place.last && world->step() >= place.step);
    return world;
}

void Timeline::stepTo(World& world, const EventPointer& last, const BigInt& step, Progress& progress) {
    if (step > world.step() && !progress.shouldYield()) {
        const Instant start = now();
        world.advance(step - world.step(), progress);
        checkpoints_.addWork(now() - start);
        if (last->canBeReplayed) {
            checkpoints_.consider(last, world, progress);
        }
    }
}

void Timeline::replay(std::unique_ptr<World>& world, const EventPointer& event, Progress& progress) {
    if (event->edit.repeatable) {
        event->edit.apply(*world, progress);
        return;
    }
    const auto result = checkpoints_.find(event, event->step);
    CELLARIUM_ASSERT(result);
    world = result->snapshot(progress);
}

void Timeline::forgetThePast() noexcept {
    undo_.clear();
    redo_.clear();
    openedRun_.clear();
    ahead_.clear();
    last_->makeBeginning(world_->step());
    checkpoints_.clear();
}

bool Timeline::forgetUpToKeptResult() noexcept {
    Event* first = nullptr;
    for (Event* event = last_->previous.get(); event != nullptr; event = event->previous.get()) {
        first = event->edit.repeatable ? first : event;
    }
    if (first == nullptr) {
        return false;
    }
    const auto follows = [first](const Event* event) {
        while (event != nullptr && event != first) {
            event = event->previous.get();
        }
        return event != nullptr;
    };
    const auto startLater = [first](Event* event) {
        for (; event != first; event = event->previous.get()) {
            event->earliestStep = first->step;
            event->runStart = std::max(event->runStart, first->step);
        }
    };
    for (UndoSteps* steps : {&undo_, &redo_, &openedRun_}) {
        const auto lost = std::find_if(steps->rbegin(), steps->rend(),
                                       [&](const UndoStep& step) { return !follows(step.place.last.get()); });
        steps->erase(steps->begin(), lost.base());
        for (const UndoStep& step : *steps) {
            startLater(step.place.furthest.get());
        }
    }
    startLater(last_.get());
    first->makeBeginning(BigInt(first->step));
    first->canBeReplayed = true; // From its result.
    return true;
}

void Timeline::secureBeginning(const Progress& progress) {
    last_->canBeReplayed = checkpoints_.copy(last_, *world_, Checkpoints::Kind::Essential, progress);
}

void Timeline::trim(const Progress& progress) {
    const auto essential = [&] { return checkpoints_.essentialBytes() + eventBytes_.all(); };
    // Earlier worlds may take half of the room, so that the present one keeps enough checkpoints.
    while (undo_.size() > mostUndoSteps || (!undo_.empty() && undo_.front().place.last->origin != origin() &&
                                            essential() > checkpoints_.allowance() / 2)) {
        undo_.pop_front();
    }
    // Edits that lie ahead are unsaved work, which is never dropped unasked.
    while (essential() > checkpoints_.allowance() && ahead_.empty()) {
        if (!forgetUpToKeptResult()) {
            forgetThePast();
            secureBeginning(progress);
            break;
        }
    }
    checkpoints_.trim(eventBytes_.all());
    eventBooking_.record(eventBytes_.own);
}

} // namespace cellarium::runner
