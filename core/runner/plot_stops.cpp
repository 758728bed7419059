#include "runner/plot_stops.hpp"

#include "base/progress.hpp"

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
    constexpr double worthwhileGain = 1.15;
    const Stride made{BigInt(1) << std::max(0, (step - last_).bitWidth() - 1), arrived - left_};
    if (left - start_ > unnoticed) {
        // Whether a world leaps can only be seen by trying. So two equal strides are followed by a longer
        // one, and strides go on growing for as long as the longer of the last two was the faster.
        const auto [shorter, longer] = std::ranges::minmax({made, before_}, {}, &Stride::steps);
        const bool triesLeaping =
            made.steps == before_.steps ||
            shorter.time * ratio(longer.steps, shorter.steps) > worthwhileGain * longer.time;
        const Seconds affordable = (left - arrived) * steppingPerReading;
        affordableStride_ = triesLeaping || made.time < affordable ? made.steps * 2
                            : made.time > 2 * affordable           ? made.steps / 2
                                                                   : made.steps;
    }
    before_ = made;
    last_ = step;
    left_ = left;
}

} // namespace cellarium::runner
