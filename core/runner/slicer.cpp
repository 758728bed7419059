#include "runner/slicer.hpp"

#include <algorithm>

namespace cellarium::runner {

Slicer::Slicer() : watchdog_([this] { watch(); }) {}

Slicer::~Slicer() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_one();
    watchdog_.join();
}

void Slicer::open(Seconds length) {
    const std::lock_guard lock(mutex_);
    progress_.emplace();
    length_ = std::max(length, earned_);
    opened_ = now();
    deadline_ = opened_ + length_;
    changed_.notify_one();
}

void Slicer::run(FunctionRef<bool(Progress&)> work) {
    try {
        close(work(*progress_));
    } catch (...) {
        close(true);
        throw;
    }
}

void Slicer::close(bool gotAnywhere) {
    const std::lock_guard lock(mutex_);
    progress_.reset();
    const Seconds took = now() - opened_;
    if (gotAnywhere) {
        earned_ = took >= length_ ? earned_ / 2 : std::min(earned_, 4 * took);
    } else if (took >= length_) {
        earned_ = 2 * length_;
    }
}

void Slicer::endSoon() {
    const std::lock_guard lock(mutex_);
    deadline_ = std::min(deadline_, opened_ + 2 * frameTime);
    changed_.notify_one();
}

void Slicer::endNow() {
    const std::lock_guard lock(mutex_);
    if (progress_) {
        progress_->cancel();
    }
}

double Slicer::fraction() const {
    const std::lock_guard lock(mutex_);
    return progress_ ? progress_->fraction() : 0;
}

void Slicer::watch() {
    std::unique_lock lock(mutex_);
    while (!stopping_) {
        if (!progress_ || progress_->cancelled()) {
            changed_.wait(lock);
        } else if (const Instant deadline = deadline_; now() < deadline) {
            changed_.wait_until(lock, deadline);
        } else {
            progress_->cancel();
        }
    }
}

} // namespace cellarium::runner
