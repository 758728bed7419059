#pragma once

#include "base/progress.hpp"

#include <string>
#include <vector>

namespace cellarium {

struct BenchmarkBar {
    std::string label; ///< "plain reference", or an instruction set's name.
    int threads = 1;
    double cellsPerSecond = 0;
};

/// Times a Life soup on each instruction set, with one thread and with more, in a second or two.
/// The first bar is the plain reference. Nothing else should be running. Throws Cancelled.
std::vector<BenchmarkBar> runQuickBenchmark(Progress& progress);

} // namespace cellarium
