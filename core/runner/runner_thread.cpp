// What the Runner's thread does.

#include "runner/runner.hpp"

#include <algorithm>
#include <utility>

namespace cellarium::runner {

void Runner::serve() {
    Lock lock(mutex_);
    while (!stopping_) {
        const bool paints = wantsFrame() && !frame_;
        const bool steps = running_ && !held_ && timeline_.hasWorld();
        if (std::exchange(paceIsNew_, false)) {
            pacer_.start(speed_, now());
        }
        if (paints && now() >= nextFrame_) {
            publish(lock);
        } else if (!glances_.empty()) {
            allowGlances(lock);
        } else if (!commands_.empty()) {
            carryOut(lock);
        } else if (steps && now() >= pacer_.due()) {
            runSlice(lock);
        } else if (paints || steps) {
            changed_.wait_until(
                lock, std::min(paints ? nextFrame_ : pacer_.due(), steps ? pacer_.due() : nextFrame_));
        } else {
            changed_.wait(lock);
        }
    }
}

void Runner::carryOut(Lock& lock) {
    Command command = std::move(commands_.front());
    commands_.pop_front();
    current_ = std::make_unique<Current>();
    current_->label = command.label;
    current_->movesInTime = command.effect == Effect::Moves;
    Progress& progress = current_->progress;
    lock.unlock();

    const bool needsWorld = command.effect != Effect::Works && command.effect != Effect::Begins;
    const bool succeeded = (timeline_.hasWorld() || !needsWorld) && attempt([&] { command.work(progress); });
    worldChanged_ = worldChanged_ || (command.effect != Effect::Works && command.effect != Effect::Reads);
    if (command.done) {
        command.done(succeeded);
    }
    command = {}; // What it holds may be slow to free.

    lock.lock();
    current_.reset();
    ++revision_;
}

void Runner::allowGlances(Lock& lock) {
    const std::vector<Glance> glances = std::exchange(glances_, {});
    lock.unlock();
    for (const Glance& glance : glances) {
        glance.done(timeline_.hasWorld() && attempt([&] { glance.look(timeline_); }));
    }
    lock.lock();
}

void Runner::runSlice(Lock& lock) {
    const bool runIsNew = std::exchange(runIsNew_, false);
    const Seconds watching = samplingTime_ + paintingTime_;
    slicer_.open(std::max(Seconds(0.1), 12 * watching));
    lock.unlock();

    if (worldChanged_) {
        sample();
    }
    const bool succeeded = attempt([&] {
        const Instant start = now();
        if (runIsNew) {
            timeline_.openRun("Run");
        }
        const BigInt made = advanceInOpenSlice(pacer_.take(start, watching));
        pacer_.finish(made, now() - start, now());
    });
    sample(); // Now, so that the plots miss nothing while the window is too busy for frames.

    lock.lock();
    running_ = running_ && succeeded;
    ++revision_;
}

void Runner::sample() {
    const Instant start = now();
    attempt([&] { observer_.sample(); });
    worldChanged_ = false;
    samplingTime_ = now() - start;
}

void Runner::publish(Lock& lock) {
    const FrameRequest request = request_;
    const double rate = running_ && !held_ ? pacer_.rate() : 0;
    const bool settled = commands_.empty() && !current_;
    const std::uint64_t revision = revision_;
    lock.unlock();

    if (worldChanged_) {
        sample();
    }
    const Instant start = now();
    std::optional<Frame> frame;
    attempt([&] { frame = observer_.frame(request); });
    paintingTime_ = now() - start;
    // A little under a frame, so that a frame that came late does not hold up the next.
    nextFrame_ = start + std::max(0.75 * frameTime, 1.5 * paintingTime_);

    lock.lock();
    shownRevision_ = revision;
    if (frame) {
        frame->rate = rate;
        frame->revision = settled ? revision : 0;
        frame_ = std::move(frame);
        lock.unlock();
        listener_.frameReady();
        lock.lock();
    }
}

bool Runner::attempt(FunctionRef<void()> work) {
    const auto meetLimit = [this](const std::string& message) {
        if (running()) { // A needless pause would ask for a frame, and painting may be what has failed.
            pause();
        }
        listener_.failed(message);
    };
    try {
        work();
        return true;
    } catch (const Cancelled&) {
        return false;
    } catch (const std::bad_alloc&) {
        meetLimit("There is not enough memory for that");
    } catch (const LimitError& error) {
        meetLimit(error.what());
    } catch (const std::exception& error) {
        listener_.failed(error.what());
    }
    return false;
}

BigInt Runner::advanceInOpenSlice(const BigInt& steps) {
    const BigInt first = timeline_.world().step();
    slicer_.run([&](Progress& progress) {
        timeline_.advance(steps, progress);
        return timeline_.world().step() != first;
    });
    return timeline_.world().step() - first;
}

void Runner::moveTo(const BigInt& step, const std::string& label, Gesture gesture, Progress& progress) {
    if (worldChanged_) {
        sample();
    }
    const BigInt first = timeline_.world().step();
    if (step < first) {
        timeline_.goBack(step, label, gesture, progress);
    } else {
        timeline_.openRun(label, gesture);
        travel(step, first, step, progress);
    }
}

void Runner::travel(const BigInt& stop, const BigInt& first, const BigInt& last, Progress& progress) {
    const auto shareOf = [whole = last - first](const BigInt& part) {
        const int excess = std::max(0, whole.bitWidth() - 64); // Counts may pass the range of double.
        return (part >> excess).toDouble() / (whole >> excess).toDouble();
    };
    Lock lock(mutex_);
    while (timeline_.world().step() < stop && !progress.cancelled()) {
        const BigInt left = stop - timeline_.world().step();
        current_->sliceShare = shareOf(left);
        // The longer the wait has been, the less a frame is worth an interruption.
        slicer_.open(std::clamp((now() - current_->start) / 4, Seconds(0.2), Seconds(2)));
        lock.unlock();

        advanceInOpenSlice(left);
        progress.report(shareOf(timeline_.world().step() - first));
        worldChanged_ = true;

        lock.lock();
        allowGlances(lock);
        if (!frame_ && now() >= nextFrame_ && timeline_.world().step() < last) {
            publish(lock);
        }
    }
}

} // namespace cellarium::runner
