#pragma once

#include "base/rgb.hpp"

#include <initializer_list>
#include <vector>

namespace cellarium {

/// Evenly spaced sRGB colours, and straight lines between them.
class Ramp {
public:
    Ramp() = default;
    /// Two or more colours, as 0xRRGGBB.
    Ramp(std::initializer_list<std::uint32_t> hexStops);

    explicit Ramp(std::vector<Rgb> stops) : stops_(std::move(stops)) {}

    /// The position is clamped to 0…1.
    [[nodiscard]] Rgb at(double position) const;
    [[nodiscard]] const std::vector<Rgb>& stops() const { return stops_; }

private:
    std::vector<Rgb> stops_;
};

/// `from` at 0, `to` at 1.
Rgb blend(Rgb from, Rgb to, double share);

} // namespace cellarium
