#pragma once

namespace cellarium::bench {

/// Runs the short benchmark of Help ▸ Benchmark this machine, and prints its bars as SVG.
void printChart();

} // namespace cellarium::bench
