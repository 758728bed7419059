#pragma once

#include "life/analysis/fate.hpp"

namespace cellarium::life {

/// The part of a growing pattern that does the work: a gun, or a puffer's engine.
struct Producer {
    std::int64_t period = 0;
    /// In one period. Empty if the part has no form that repeats, as when it stretches a wick.
    std::optional<Point> displacement;
    Census output; ///< What it leaves in one period.
};

/// For a Fate that grows. The part is what does not repeat when it is run alone for a few generations. Throws
/// Cancelled.
Producer producerOf(const Fate& fate, Separator& separator, Progress& progress);

} // namespace cellarium::life
