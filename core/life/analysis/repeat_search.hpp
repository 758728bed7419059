#pragma once

#include "life/analysis/identify.hpp"

namespace cellarium::life {

/// Runs the pattern until it dies out or a whole generation comes again, in place or moved. That works in any
/// rule and grid. The result has no speed, name or census.
Identity searchForRepeat(const Pattern& pattern, const Machine& machine, Progress& progress,
                         const IdentifyLimits& limits);

} // namespace cellarium::life
