// What the Runner's thread does.
//
// The loop. serve() does one thing at a time, and then chooses again, in this order: paint a frame that is
// due, do the urgent jobs, do the next job, take a slice of the run. It holds the mutex while it chooses, and
// never while it touches the world, so a caller waits only for a few assignments. Frames come first so that a
// queue of brush strokes shows as it is painted. They cannot starve the rest, because each frame sets the
// earliest time of the next by what it has cost.
//
// Frames. There is room for one finished frame, and no other is painted until the window has taken it. A busy
// window thus gets fewer frames, and no backlog builds. The readings are still sampled after every slice, so
// the plots miss nothing. A jump is sampled at its PlotStops too.
//
// Revisions. Every call that could change a frame, and the end of every job and slice, raises revision_. A
// frame is painted from the request as it was at one revision, with the mutex released. If something changes
// meanwhile, revision_ has moved on, and wantsFrame() asks for another. A frame carries its revision only if
// no job was waiting, so "frame.revision == revision()" means that it shows everything that was posted.
//
// Slices. A run is not asked for fewer steps in order to keep the window lively, because HashLife is fast
// only when it is asked for many at once. The TimeSlicer asks it to yield at a whole step when the slice's
// time is up, or sooner when the user posts something. A slice is opened while the mutex is held, so a job
// that arrives just afterwards finds it open and can shorten it.

#include "base/assert.hpp"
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
        } else if (!urgentJobs_.empty()) {
            carryOutUrgentJobs(lock);
        } else if (!jobs_.empty()) {
            carryOutNext(lock);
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

void Runner::carryOutNext(Lock& lock) {
    CELLARIUM_ASSERT(lock.owns_lock() && !current_);
    PostedJob posted = std::move(jobs_.front());
    jobs_.pop_front();
    const Access access = posted.job.access;
    current_ = std::make_unique<Current>();
    current_->label = posted.job.label;
    current_->movesInTime = access == Access::MovesInTime;
    Progress& progress = current_->progress;
    lock.unlock();

    if (access == Access::MovesInTime && worldChanged_) {
        sample(); // So that the plots have the state that it starts from.
    }
    carryOut(std::move(posted), progress);
    if (access != Access::None && access != Access::Reads) {
        worldChanged_ = true;
        pacer_.forgetCosts();
    }

    lock.lock();
    current_.reset();
    ++revision_;
}

void Runner::carryOut(PostedJob posted, Progress& progress) {
    const auto advanceTo = [this](const BigInt& step, Progress& part) { advanceShowingFrames(step, part); };
    const auto statistics = [this] {
        if (worldChanged_) {
            sample();
        }
        return observer_.statistics();
    };
    JobContext context{timeline_, progress, advanceTo, means_, statistics};
    const bool needsWorld = posted.job.access != Access::None && posted.job.access != Access::Begins;
    const bool succeeded =
        (timeline_.hasWorld() || !needsWorld) && attempt([&] { posted.job.work(context); });
    if (posted.done) {
        listener_.deliver([done = std::move(posted.done), succeeded] { done(succeeded); });
    }
}

void Runner::carryOutUrgentJobs(Lock& lock) {
    std::vector<PostedJob> urgent = std::exchange(urgentJobs_, {});
    lock.unlock();
    for (PostedJob& posted : urgent) {
        Progress progress = lifetime_.quietPart();
        carryOut(std::move(posted), progress);
    }
    lock.lock();
}

void Runner::runSlice(Lock& lock) {
    CELLARIUM_ASSERT(lock.owns_lock() && !current_ && runProgress_ == nullptr);
    const bool runIsNew = std::exchange(runIsNew_, false);
    const Seconds frameCost = samplingTime_ + paintingTime_;
    const BigInt steps = pacer_.take(now(), frameCost);
    awaited_ = {awaited_ ? awaited_->since : now(), steps};
    Progress progress;
    runProgress_ = &progress;
    // The pacer aims at far less time than this. The limit only cuts steps that prove slower than it
    // expected, and
    // is long enough that the frames between such cuts take a twelfth of the time at most.
    slicer_.open(std::max(Seconds(0.1), 12 * frameCost), progress);
    lock.unlock();

    if (worldChanged_) {
        sample();
    }
    BigInt made;
    const bool succeeded = attempt([&] {
        const Instant start = now();
        if (runIsNew) {
            timeline_.openRun("Run");
        }
        made = advanceInOpenSlice(steps, progress);
        pacer_.finish(made, now() - start, now());
    });
    sample(); // Now, so that the plots miss nothing while the window is too busy for frames.

    lock.lock();
    runProgress_ = nullptr;
    running_ = running_ && succeeded;
    if (made > 0 || !running_) {
        awaited_.reset();
    }
    ++revision_;
}

void Runner::sample() {
    const Instant start = now();
    attempt([&] { observer_.sample(); });
    worldChanged_ = false;
    samplingTime_ = now() - start;
}

void Runner::publish(Lock& lock) {
    CELLARIUM_ASSERT(lock.owns_lock() && !frame_);
    const FrameRequest request = request_;
    const double rate = running_ && !held_ ? pacer_.rate() : 0;
    const bool settled = jobs_.empty() && !current_;
    const std::uint64_t revision = revision_;
    lock.unlock();

    if (worldChanged_) {
        sample();
    }
    const Instant start = now();
    std::optional<Frame> frame;
    attempt([&] { frame = observer_.frame(request); });
    paintingTime_ = now() - start;
    // A little under a frame, so that a frame that came late does not hold up the next. Slow painting leaves
    // a
    // third of the time to other work.
    nextFrame_ = start + std::max(0.75 * frameTime, 1.5 * paintingTime_);

    lock.lock();
    shownRevision_ = revision;
    if (frame) {
        frame->rate = rate;
        frame->revision = settled ? revision : 0;
        frame_ = std::move(frame);
        lock.unlock();
        listener_.deliver(listener_.frameReady);
        lock.lock();
    }
}

bool Runner::attempt(FunctionRef<void()> work) {
    std::exception_ptr failure;
    bool metLimit = true;
    try {
        work();
        return true;
    } catch (const Cancelled&) {
        return false;
    } catch (const std::bad_alloc&) {
        failure = std::make_exception_ptr(outOfMemory());
    } catch (const LimitError&) {
        failure = std::current_exception();
    } catch (const std::exception&) {
        failure = std::current_exception();
        metLimit = false;
    }
    // A needless pause would ask for a frame, and painting may be what has failed.
    if (metLimit && running()) {
        pause();
    }
    listener_.deliver([this, failure] { listener_.failed(failure); });
    return false;
}

BigInt Runner::advanceInOpenSlice(const BigInt& steps, Progress& slice) {
    const BigInt first = timeline_.world().step();
    slicer_.run([&] {
        means_.advance(steps, slice);
        return timeline_.world().step() != first;
    });
    return timeline_.world().step() - first;
}

void Runner::jumpInOpenSlice(const BigInt& step, Progress& slice) {
    const BigInt first = timeline_.world().step();
    if (!current_->plotStops) {
        current_->plotStops.emplace(first, now());
    }
    PlotStops& stops = *current_->plotStops;
    const BigInt plotLength = step - timeline_.earliestStep();
    const BigInt length = std::max<BigInt>(step - first, 1);
    slicer_.run([&] {
        do {
            const BigInt from = timeline_.world().step();
            if (from >= stops.next(plotLength)) {
                const Instant arrived = now();
                sample();
                stops.stopped(from, arrived, now());
            }
            const BigInt to = std::min(stops.next(plotLength), step);
            Progress stride = slice.part(ratio(from - first, length), ratio(to - first, length));
            worldChanged_ = true;
            means_.advance(to - from, stride);
        } while (timeline_.world().step() < step && !slice.shouldYield());
        return timeline_.world().step() != first;
    });
}

void Runner::advanceShowingFrames(const BigInt& step, Progress& progress) {
    const BigInt first = timeline_.world().step();
    const auto fractionDone = [&] {
        return step > first ? ratio(timeline_.world().step() - first, step - first) : 1.0;
    };
    Lock lock(mutex_);
    CELLARIUM_ASSERT(current_); // An urgent job must not move in time.
                                // At least once, for edits that lie ahead at the present step.
    do {
        Progress slice = progress.part(fractionDone(), 1);
        // The longer the wait has been, the less a frame is worth an interruption.
        slicer_.open(std::clamp((now() - current_->start) / 4, Seconds(0.2), Seconds(2)), slice);
        lock.unlock();
        jumpInOpenSlice(step, slice);
        progress.report(fractionDone());
        lock.lock();
        carryOutUrgentJobs(lock);
        if (!frame_ && now() >= nextFrame_ && !progress.cancelled()) {
            publish(lock);
        }
    } while (timeline_.world().step() < step && !progress.cancelled());
}

} // namespace cellarium::runner
