#pragma once

#include <cellarium/error.hpp>

#include <atomic>

namespace cellarium {

/// Thrown by work that was cancelled and has changed nothing.
class Cancelled : public Error {
public:
    Cancelled() : Error("Cancelled") {}
};

/// Shared by long work and whoever watches it. Any thread, or a signal handler, may call any member.
class Progress {
public:
    /// Says how much of the work is done, from 0 to 1.
    void report(double fraction) { fraction_.store(fraction, std::memory_order_relaxed); }
    [[nodiscard]] double fraction() const { return fraction_.load(std::memory_order_relaxed); }

    void cancel() { cancelled_.store(true, std::memory_order_relaxed); }
    [[nodiscard]] bool cancelled() const { return cancelled_.load(std::memory_order_relaxed); }
    void throwIfCancelled() const {
        if (cancelled()) {
            throw Cancelled();
        }
    }

private:
    std::atomic<double> fraction_ = 0;
    std::atomic<bool> cancelled_ = false;
};

} // namespace cellarium
