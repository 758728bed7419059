// Life's kernels by instruction set, size and thread count, beside the plain reference.

#include "benchmark/plain_grid.hpp"
#include "benchmark/timing.hpp"
#include "life_worlds.hpp"
#include "target.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

namespace cellarium::bench {
namespace {

/// `seconds` runs a fresh soup, so that it is as active every time.
void addLifeKernel(const std::string& name, std::int64_t side, int generations,
                   const std::function<double()>& seconds) {
    const auto measure = [=](benchmark::State& state) {
        while (state.KeepRunning()) {
            state.SetIterationTime(seconds());
        }
        state.counters["cells/s"] = {static_cast<double>(side * side * generations),
                                     benchmark::Counter::kIsIterationInvariantRate};
    };
    benchmark::RegisterBenchmark(name.c_str(), measure)
        ->UseManualTime()
        ->Iterations(3)
        ->Unit(benchmark::kMillisecond);
}

void addLifeKernels(const char* kernel, const Assignments& changes,
                    std::initializer_list<std::int64_t> sides) {
    constexpr int generations = 200;
    for (const simd::Isa isa : simd::usableIsas()) {
        for (const std::int64_t side : sides) {
            for (int threads = 1; threads <= Workers::hardwareCount(); threads *= 2) {
                addLifeKernel(fmt::format("life/{}/{}/{}/threads:{}", kernel, nameOf(isa), side, threads),
                              side, generations, [=] {
                                  life::LifeWorld world =
                                      lifeSoup(side, side, changes, {isa, Workers(threads)});
                                  return secondsToAdvance(world, generations);
                              });
            }
        }
    }
}

const Registration lifeKernels([] {
    addLifeKernel("life/plain/512", 512, 20, [] {
        PlainGrid plain(lifeSoup(512, 512, {}, {}).engine());
        return secondsFor([&] { plain.advance(20); });
    });
    addLifeKernels("conway", {}, {100, 512, 4096, 16384});
    addLifeKernels("any-rule", {{"rule", "HighLife"}}, {512, 4096});
    addLifeKernels("rainbow", {{"colors", "rainbow"}}, {2048});
    addLifeKernels("hybrid", {{"colors", "hybrid"}, {"fill-colors", "random"}}, {2048});
});

} // namespace
} // namespace cellarium::bench
