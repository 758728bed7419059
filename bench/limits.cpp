#include "benchmark/limits.hpp"

#include "target.hpp"

#include <benchmark/benchmark.h>

namespace cellarium::bench {
namespace {

const Registration machineLimits([] {
    for (const simd::Isa isa : simd::usableIsas()) {
        const auto measure = [isa](benchmark::State& state) {
            while (state.KeepRunning()) {
                state.counters["Life cells/s"] = logicLimit(isa);
                state.counters["desert cells/s"] = floatLimit(isa, desertOperationsPerCell);
                state.counters["heat cells/s"] = floatLimit(isa, heatOperationsPerCell);
            }
        };
        benchmark::RegisterBenchmark(("limits/" + std::string(nameOf(isa))).c_str(), measure)->Iterations(1);
    }
});

} // namespace
} // namespace cellarium::bench
