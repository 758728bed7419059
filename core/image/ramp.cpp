#include "image/ramp.hpp"

#include <algorithm>
#include <cmath>

namespace cellarium {

Ramp::Ramp(std::initializer_list<std::uint32_t> hexStops) : stops_(hexStops.size()) {
    std::ranges::transform(hexStops, stops_.begin(), Rgb::fromHex);
}

Rgb Ramp::at(double position) const {
    const double scaled = std::clamp(position, 0.0, 1.0) * static_cast<double>(stops_.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(scaled), stops_.size() - 2);
    return blend(stops_[below], stops_[below + 1], scaled - static_cast<double>(below));
}

Rgb blend(Rgb from, Rgb to, double share) {
    const auto channel = [share](int a, int b) {
        return static_cast<std::uint8_t>(std::lround(a + (b - a) * share));
    };
    return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

} // namespace cellarium
