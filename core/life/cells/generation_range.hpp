#pragma once

#include <cellarium/big_int.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace cellarium::life {

using Clock = std::chrono::steady_clock;

/// The generations that one call of Engine::advance covers, perhaps in several stretches.
struct GenerationRange {
    BigInt start;
    BigInt end;

    /// For a progress bar. Only work that grows with the number of digits can finish an astronomical
    /// range, so there the digits are counted.
    [[nodiscard]] double fractionAt(const BigInt& generation) const {
        constexpr int astronomicalBits = 34; // Past some 10^10 generations, only leaps that double get there.
        const BigInt length = end - start;
        const BigInt done = generation - start;
        if (length.bitWidth() > astronomicalBits) {
            return done == length ? 1 : (done + 1).bitWidth() / (length.bitWidth() + 2.0);
        }
        return done.toDouble() / std::max(length.toDouble(), 1.0);
    }
};

/// For a stretch of a range in which HashLife must not fall far behind another engine.
struct TimeLimit {
    double seconds = INFINITY;       ///< How far it may fall behind.
    double secondsPerGeneration = 0; ///< Of the other engine.
    double mostSeconds = INFINITY;   ///< For the whole stretch, however well it goes.
    double firstLeap = INFINITY;     ///< The most generations that the first leap should take.
};

} // namespace cellarium::life
