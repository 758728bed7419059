#include "runner/plot_stops.hpp"

#include <algorithm>

namespace cellarium::runner {

BigInt PlotStops::next(const BigInt& plotLength) const {
    // Strides are powers of two, which suit HashLife's leaps and the passes of other worlds. A plot gets 128
    // to 256 of them. One of millions of steps gets 32 to 64, since HashLife gains from longer leaps.
    constexpr int bitsOfALongPlot = 24;
    const int bits = plotLength.bitWidth();
    const BigInt stride = BigInt(1) << std::max(0, bits - (bits < bitsOfALongPlot ? 8 : 6));
    return last_ + std::max(stride, affordableStride_);
}

void PlotStops::stopped(const BigInt& step, Instant arrived, Instant left) {
    constexpr Seconds unnoticed{0.02};
    constexpr int steppingPerReading = 40; // In time.
    constexpr int stepsInAPass = 16;       // Some worlds take so many at once faster than singly.
    const BigInt made = BigInt(1) << std::max(0, (step - last_).bitWidth() - 1);
    const double share = (left - arrived) * steppingPerReading / (arrived - left_);
    if (left - start_ > unnoticed) {
        affordableStride_ = std::max<BigInt>(share > 1     ? made * 2
                                             : share < 0.5 ? made / 2
                                                           : made,
                                             stepsInAPass);
    }
    last_ = step;
    left_ = left;
}

} // namespace cellarium::runner
