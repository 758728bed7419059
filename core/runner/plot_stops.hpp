#pragma once

#include "runner/clock.hpp"

#include <cellarium/big_int.hpp>

namespace cellarium::runner {

/// Says where a jump stops so that the plots get a reading: about once for each of their pixels, or less
/// often where that would slow it, because readings take long or because the world is faster in long leaps.
/// It reads no clock.
class PlotStops {
public:
    /// For a jump that starts at this step and time, from a world whose readings have been taken.
    PlotStops(BigInt step, Instant time) : last_(std::move(step)), start_(time), left_(time) {}

    /// The next stop, for a plot that will be so many steps long.
    [[nodiscard]] BigInt next(const BigInt& plotLength) const;
    /// The jump came to this step at the first time, and its readings were taken by the second.
    void stopped(const BigInt& step, Instant arrived, Instant left);

private:
    struct Stride {
        BigInt steps = 1; ///< Rounded down to a power of two.
        Seconds time{};
    };

    BigInt last_;
    Stride before_;
    BigInt affordableStride_ = 1;
    Instant start_;
    Instant left_;
};

} // namespace cellarium::runner
