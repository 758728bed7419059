#pragma once

#include "target.hpp"

#include <filesystem>

namespace cellarium::bench {

/// Runs a pattern as fast as possible for some seconds, through the runner and with a picture in each frame.
/// The ratio is that time over the least in which a fixed step gets as far. It also times Pause.
Measurement flatOutAgainstFixedSteps(const std::filesystem::path& file);

} // namespace cellarium::bench
