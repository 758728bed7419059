#pragma once

#include "desert/parameters.hpp"
#include "simd/isa.hpp"

#include <vector>

namespace cellarium::desert {

/// The sun and the storms of one step. They depend on the settings and the step number alone.
class Weather {
public:
    Weather(const Parameters& parameters, std::int64_t step, simd::Isa isa);
    Weather(Weather&&) = default;
    Weather& operator=(Weather&&) = default;

    /// Valid as long as this is.
    [[nodiscard]] const Sky& sky() const { return sky_; }
    /// From 0 to 1.
    [[nodiscard]] float stormAt(int x, int y) const;

private:
    std::vector<float> tables_;
    Sky sky_;
};

} // namespace cellarium::desert
