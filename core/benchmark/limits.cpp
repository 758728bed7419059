#include "benchmark/limits.hpp"

#include "benchmark/limit_kernels.hpp"
#include "benchmark/timing.hpp"

#include <algorithm>

namespace cellarium {
namespace {

/// The best of several short runs: interruptions only ever make one slower.
double lanesPerSecond(double (*kernel)(std::int64_t)) {
    double best = 0;
    for (int run = 0; run < 10; ++run) {
        double lanes = 0;
        const double seconds = secondsFor([&] { lanes = kernel(1'500'000); });
        best = std::max(best, lanes / seconds);
    }
    return best;
}

} // namespace

double logicLimit(simd::Isa isa) {
    return lanesPerSecond(simd::kernelsFor<LimitKernels>(isa).logic) / (isa == simd::Isa::Avx512 ? 8 : 19);
}

double floatLimit(simd::Isa isa, int operationsPerCell) {
    return lanesPerSecond(simd::kernelsFor<LimitKernels>(isa).floats) / operationsPerCell;
}

} // namespace cellarium
