#pragma once

#include <cellarium/error.hpp>

#include <algorithm>
#include <atomic>
#include <functional>

#include <cellarium/big_int.hpp>

namespace cellarium {

/// Shared by long work and whoever watches it. Any thread, or a signal handler, may call any member.
///
/// The watcher can make two requests:
///
/// - **Cancel:** stop now. Stepping throws away the step under way and returns at the last whole one. Any
///   other work throws Cancelled.
/// - **Yield:** stepping returns at a whole step, and keeps what it has worked out. Any other work goes on.
///
/// Inner work gets a part of its caller's Progress, never a new one, so that both requests reach it:
///
///     Progress reading = progress.part(0, 0.8);
///     read(file, reading);
class Progress {
public:
    Progress() = default;
    /// `onLook` is called, on the thread that looks, each time that work asks whether it is cancelled.
    explicit Progress(std::function<void()> onLook) : onLook_(std::move(onLook)) {}

    /// A child, whose reports cover the range from `from` to `to` of this one. It hears this one's requests,
    /// and those made to itself. It must not outlive this one.
    [[nodiscard]] Progress part(double from, double to) { return {this, this, from, to}; }
    /// A child whose reports go no further.
    [[nodiscard]] Progress quietPart() const { return {this, nullptr, 0, 0}; }
    /// A quiet child that hears only Cancel, for stepping that is of no use half done.
    [[nodiscard]] Progress unyieldingPart() const { return {this, nullptr, 0, 0, false}; }

    /// Says how much of the work is done, from 0 to 1.
    void report(double fraction) {
        fraction_.store(fraction, std::memory_order_relaxed);
        if (reportsTo_ != nullptr) {
            reportsTo_->report(from_ + (to_ - from_) * fraction);
        }
    }
    [[nodiscard]] double fraction() const { return fraction_.load(std::memory_order_relaxed); }

    void cancel() { cancelled_.store(true, std::memory_order_relaxed); }
    [[nodiscard]] bool cancelled() const {
        if (onLook_) {
            onLook_();
        }
        return cancelled_.load(std::memory_order_relaxed) || (parent_ != nullptr && parent_->cancelled());
    }
    void throwIfCancelled() const {
        if (cancelled()) {
            throw Cancelled();
        }
    }

    void askToYield() { yielding_.store(true, std::memory_order_relaxed); }
    /// Whether stepping should return, for either request.
    [[nodiscard]] bool shouldYield() const { return cancelled() || askedToYield(); }

private:
    Progress(const Progress* parent, Progress* reportsTo, double from, double to, bool hearsYield = true)
        : parent_(parent), reportsTo_(reportsTo), from_(from), to_(to), hearsYield_(hearsYield) {}

    [[nodiscard]] bool askedToYield() const {
        return yielding_.load(std::memory_order_relaxed) ||
               (hearsYield_ && parent_ != nullptr && parent_->askedToYield());
    }

    const Progress* parent_ = nullptr;
    Progress* reportsTo_ = nullptr;
    double from_ = 0;
    double to_ = 1;
    bool hearsYield_ = true;
    std::function<void()> onLook_;
    std::atomic<double> fraction_ = 0;
    std::atomic<bool> cancelled_ = false;
    std::atomic<bool> yielding_ = false;
};

/// part / whole, for counts that may pass the range of double. The whole is above 0.
inline double ratio(const BigInt& part, const BigInt& whole) {
    const int excess = std::max(0, whole.bitWidth() - 64);
    return (part >> excess).toDouble() / (whole >> excess).toDouble();
}

/// For loops whose turns are too short to look at the Progress in each. One thread per checker.
class CancelChecker {
public:
    explicit CancelChecker(const Progress& progress, unsigned turnsPerLook = 256)
        : progress_(progress), turnsPerLook_(turnsPerLook) {}

    /// Call once a turn. Throws Cancelled.
    void turn() {
        if (++turns_ == turnsPerLook_) {
            turns_ = 0;
            progress_.throwIfCancelled();
        }
    }
    /// A comparison that counts as a turn, with which a long sort can be cancelled.
    [[nodiscard]] auto less() {
        return [this](const auto& a, const auto& b) {
            turn();
            return std::less()(a, b);
        };
    }

private:
    const Progress& progress_;
    unsigned turnsPerLook_;
    unsigned turns_ = 0;
};

} // namespace cellarium
