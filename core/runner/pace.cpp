#include "runner/pace.hpp"

#include <algorithm>
#include <cmath>

namespace cellarium::runner {

std::vector<Speed> speedsFor(const WorldKind& kind) {
    constexpr int mostStepsPerFrame = 24;
    std::vector<Speed> speeds;
    for (const int frames : {60, 30, 12, 6, 4, 2}) {
        speeds.push_back({.frames = frames});
    }
    const BigInt fastest = kind.doublesSpeed ? BigInt(1) << fastestPower : BigInt(mostStepsPerFrame);
    for (BigInt steps = 1; steps <= fastest; steps += kind.doublesSpeed ? steps : BigInt(1)) {
        speeds.push_back({.steps = steps});
    }
    speeds.push_back({.unlimited = true});
    return speeds;
}

void Pacer::start(const Speed& speed, Instant time) {
    *this = {};
    speed_ = speed;
    due_ = time;
}

BigInt Pacer::take(Instant time, Seconds watching) {
    // Flat out, steps matter more than frames.
    sliceTime_ = std::max(frameTime, 2 * watching) * (speed_.unlimited ? 2 : 1);
    if (unfinished_ > 0) {
        return taken_ = unfinished_;
    }
    if (speed_.unlimited) {
        due_ = time + frameTime;
        return taken_ = BigInt(1) << unlimitedPower_;
    }
    constexpr Seconds longestDebt{0.1};
    const Seconds period = frameTime * speed_.frames;
    due_ = std::max(due_, time - longestDebt);
    const double owed = std::floor((time - due_) / period) + 1;
    const double affordable = sliceTime_.count() / std::max(secondsPerStep_ * speed_.steps.toDouble(), 1e-9);
    const auto periods = static_cast<int>(std::max(1.0, std::min(owed, affordable)));
    due_ += period * periods;
    return taken_ = speed_.steps * periods;
}

void Pacer::finish(const BigInt& made, Seconds stepping, Instant time) {
    if (speed_.unlimited) {
        const int change =
            stepping < sliceTime_ ? (made == taken_ ? 1 : 0) : (stepping > 2.5 * sliceTime_ ? -1 : 0);
        unlimitedPower_ = std::clamp(unlimitedPower_ + change, 0, fastestPower);
    } else {
        unfinished_ = taken_ - made;
    }
    if (made == 0) {
        return;
    }
    secondsPerStep_ = stepping.count() / made.toDouble();

    // The count runs from the end of one batch to the end of another, so that slow speeds come out exact.
    constexpr Seconds countingTime{0.75};
    if (countedFrom_ == Instant{}) {
        countedFrom_ = time;
        return;
    }
    counted_ += made.toDouble();
    if (time - countedFrom_ >= countingTime) {
        rate_ = counted_ / (time - countedFrom_).count();
        counted_ = 0;
        countedFrom_ = time;
    }
}

} // namespace cellarium::runner
