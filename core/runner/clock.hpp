#pragma once

#include <chrono>

namespace cellarium::runner {

using Seconds = std::chrono::duration<double>;
using Instant = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

inline Instant now() {
    return std::chrono::steady_clock::now();
}

/// The unit of pace: a span of wall clock, not a repaint.
inline constexpr Seconds frameTime{1.0 / 60};

} // namespace cellarium::runner
