// The callers' side of the Runner. What its thread does is in runner_thread.cpp.

#include "runner/runner.hpp"

#include <algorithm>
#include <utility>

namespace cellarium::runner {

Runner::Runner(const WorldKind& kind, std::size_t historyBudget, Listener listener)
    : listener_(std::move(listener)),
      timeline_(historyBudget),
      observer_(kind, timeline_),
      speed_{.steps = kind.defaultStepsPerFrame},
      thread_([this] { serve(); }) {}

Runner::~Runner() {
    {
        const Lock lock(mutex_);
        stopping_ = true;
        if (current_) {
            current_->progress.cancel();
        }
        slicer_.endNow();
        touch();
    }
    thread_.join();
}

void Runner::run() {
    const Lock lock(mutex_);
    if (!running_) {
        running_ = runIsNew_ = paceIsNew_ = true;
        touch();
    }
}

void Runner::pause() {
    const Lock lock(mutex_);
    running_ = false;
    if (!current_) {
        slicer_.endNow();
    }
    touch();
}

bool Runner::running() const {
    const Lock lock(mutex_);
    return running_;
}

void Runner::hold(bool held) {
    const Lock lock(mutex_);
    held_ = held;
    paceIsNew_ = true;
    slicer_.endSoon();
    touch();
}

void Runner::setSpeed(const Speed& speed) {
    const Lock lock(mutex_);
    speed_ = speed;
    paceIsNew_ = true;
    slicer_.endSoon();
    touch();
}

void Runner::setHistoryBudget(std::size_t budget) {
    perform({}, [this, budget](Progress&) { timeline_.setBudget(budget); });
}

void Runner::begin(const std::string& label, std::function<Beginning(Progress&)> make, Completion done) {
    auto work = [this, label, make = std::move(make)](Progress& progress) {
        Beginning beginning = make(progress);
        timeline_.begin(label, std::move(beginning.world), std::move(beginning.origin));
    };
    post({label, Effect::Begins, std::move(work), std::move(done)});
}

void Runner::edit(Edit edit, Completion done) {
    std::string label = edit.label;
    auto work = [this, edit = std::move(edit)](Progress& progress) { timeline_.edit(edit, progress); };
    post({std::move(label), Effect::Edits, std::move(work), std::move(done)});
}

void Runner::query(std::string label, std::function<void(const World&, Progress&)> look, Completion done) {
    auto work = [this, look = std::move(look)](Progress& progress) { look(timeline_.world(), progress); };
    post({std::move(label), Effect::Reads, std::move(work), std::move(done)});
}

void Runner::inspect(std::string label, std::function<void(const Timeline&, Progress&)> look,
                     Completion done) {
    auto work = [this, look = std::move(look)](Progress& progress) { look(timeline_, progress); };
    post({std::move(label), Effect::Reads, std::move(work), std::move(done)});
}

void Runner::glance(std::function<void(const Timeline&)> look, Completion done) {
    const Lock lock(mutex_);
    glances_.push_back({std::move(look), std::move(done)});
    changed_.notify_one();
}

void Runner::substitute(std::string label,
                        std::function<std::unique_ptr<World>(const World&, Progress&)> remake,
                        Completion done) {
    auto work = [this, remake = std::move(remake)](Progress& progress) {
        timeline_.substitute(remake(timeline_.world(), progress));
    };
    post({std::move(label), Effect::Edits, std::move(work), std::move(done)});
}

void Runner::perform(std::string label, std::function<void(Progress&)> work, Completion done) {
    post({std::move(label), Effect::Works, std::move(work), std::move(done)});
}

void Runner::stepBy(const std::string& label, const BigInt& steps) {
    post({label, Effect::Moves, [this, label, steps](Progress& progress) {
              const BigInt step = std::max(timeline_.world().step() + steps, timeline_.earliestStep());
              moveTo(step, label, stepping_, progress);
          }});
}

void Runner::goTo(const std::string& label, const BigInt& step) {
    post({label, Effect::Moves,
          [this, label, step](Progress& progress) { moveTo(step, label, Gesture::None, progress); }});
}

void Runner::record(const std::string& label, Recording recording, Completion done) {
    auto work = [this, label, recording = std::move(recording)](Progress& progress) {
        const BigInt first = timeline_.world().step();
        const BigInt last = first + recording.steps;
        timeline_.openRun(label);
        recording.sample(timeline_.world(), progress);
        try {
            for (BigInt step = first; step < last;) {
                step = std::min(step + recording.every, last);
                travel(step, first, last, progress);
                progress.throwIfCancelled();
                Progress sampling; // Its own, so that the whole does not seem to start over.
                recording.sample(timeline_.world(), sampling);
            }
        } catch (...) {
            recording.finish();
            throw;
        }
        recording.finish();
    };
    post({label, Effect::Moves, std::move(work), std::move(done)});
}

void Runner::reset(const std::string& label) {
    post({label, Effect::Moves, [this, label](Progress& progress) { timeline_.reset(label, progress); }});
}

void Runner::undo(std::string label) {
    post({std::move(label), Effect::Moves, [this](Progress& progress) { timeline_.undo(progress); }});
}

void Runner::redo(std::string label) {
    post({std::move(label), Effect::Moves, [this](Progress& progress) { timeline_.redo(progress); }});
}

std::optional<Activity> Runner::activity() const {
    const Lock lock(mutex_);
    if (!current_) {
        return std::nullopt;
    }
    const double fraction = current_->progress.fraction() + current_->sliceShare * slicer_.fraction();
    return Activity{current_->label, fraction, now() - current_->start, current_->movesInTime};
}

void Runner::cancel() {
    const Lock lock(mutex_);
    if (current_) {
        current_->progress.cancel();
        slicer_.endNow();
    }
    cancelWaitingMoves();
}

void Runner::standStill() {
    const Lock lock(mutex_);
    running_ = false;
    if (current_ && current_->movesInTime) {
        current_->progress.cancel();
    }
    slicer_.endNow();
    cancelWaitingMoves();
    touch();
}

void Runner::cancelWaitingMoves() {
    for (Command& command : commands_) {
        if (command.effect == Effect::Moves) {
            command.work = [](Progress&) { throw Cancelled(); };
        }
    }
}

void Runner::request(FrameRequest request) {
    const Lock lock(mutex_);
    if (request == request_) {
        return;
    }
    if (request.viewports != request_.viewports || request.style != request_.style) {
        slicer_.endSoon();
    }
    request_ = std::move(request);
    touch();
}

std::optional<Frame> Runner::takeFrame() {
    const Lock lock(mutex_);
    changed_.notify_one();
    return std::exchange(frame_, std::nullopt);
}

std::uint64_t Runner::revision() const {
    const Lock lock(mutex_);
    return revision_;
}

void Runner::post(Command command) {
    const Lock lock(mutex_);
    running_ = running_ && command.effect != Effect::Moves;
    commands_.push_back(std::move(command));
    if (!current_) {
        slicer_.endSoon();
    }
    touch();
}

void Runner::touch() {
    ++revision_;
    changed_.notify_one();
}

} // namespace cellarium::runner
