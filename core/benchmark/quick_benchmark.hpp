#pragma once

#include "world/world_kind.hpp"

namespace cellarium {

struct BenchmarkBar {
    std::string label; ///< "plain reference", or an instruction set's name.
    int threads = 1;
    double cellsPerSecond = 0;
};

/// WorldKind::kernels or, if that is empty, one for the world that the window opens on.
std::vector<KernelSpec> kernelsOf(const WorldKind& kind);

/// Times the same steps of one world on each instruction set, with one thread and with more, in about a
/// second. For Life's first kernel, the first bar is the plain reference. Nothing else should be running.
/// Throws Error or Cancelled.
std::vector<BenchmarkBar> runQuickBenchmark(const WorldKind& kind, const KernelSpec& kernel,
                                            Progress& progress);

} // namespace cellarium
