#pragma once

#include "life_worlds.hpp"
#include "target.hpp"

namespace cellarium::bench {

/// A random fill of Life, and how far to run it.
struct Soup {
    std::int64_t width;
    std::int64_t height;
    int generations;
    Assignments changes;

    [[nodiscard]] double updates() const { return static_cast<double>(width * height) * generations; }

    [[nodiscard]] life::LifeWorld make(simd::Isa isa = simd::bestIsa(), int threads = 1) const {
        return lifeSoup(width, height, changes, {isa, Workers(threads)});
    }

    /// Cells a second, from a fresh world each time.
    [[nodiscard]] double rate(simd::Isa isa = simd::bestIsa(), int threads = 1) const {
        return updates() / bestOf(updates() > 1e11  ? 1
                                  : updates() > 1e9 ? 3
                                                    : 9,
                                  [&] {
                                      life::LifeWorld world = make(isa, threads);
                                      return secondsToAdvance(world, generations);
                                  });
    }
};

} // namespace cellarium::bench
