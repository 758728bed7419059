#include "benchmark/quick_benchmark.hpp"

#include "benchmark/plain_grid.hpp"
#include "benchmark/timing.hpp"
#include "life/life_world.hpp"

#include <set>

namespace cellarium {
namespace {

life::LifeWorld squareSoup(int side, const Machine& machine) {
    Settings settings(life::kind().settings);
    settings.assign({{"width", std::to_string(side)}, {"height", std::to_string(side)}});
    Progress unwatched;
    return {settings, machine, unwatched};
}

double plainRate() {
    constexpr int side = 512;
    constexpr int generations = 40;
    PlainGrid plain(squareSoup(side, {}).engine());
    return side * side * generations / secondsFor([&] { plain.advance(generations); });
}

/// The best of several short rounds, between which it can be cancelled.
double tileRate(const Machine& machine, const Progress& progress) {
    constexpr int generations = 93;
    const int side = machine.workers.count() > 4 ? 8192 : 4096;
    life::LifeWorld world = squareSoup(side, machine);
    double best = 0;
    for (int round = 0; round < 6; ++round) {
        progress.throwIfCancelled();
        Progress unwatched;
        best = std::max(best, 1.0 * side * side * generations /
                                  secondsFor([&] { world.advance(generations, unwatched); }));
    }
    return best;
}

} // namespace

std::vector<BenchmarkBar> runQuickBenchmark(Progress& progress) {
    const int cores = Workers::hardwareCount();
    const std::set threadCounts{1, std::min(2, cores), cores};
    const auto isas = simd::usableIsas();
    std::vector<BenchmarkBar> bars{{"plain reference", 1, plainRate()}};
    for (const simd::Isa isa : isas) {
        for (const int threads : threadCounts) {
            progress.report(static_cast<double>(bars.size()) /
                            static_cast<double>(1 + isas.size() * threadCounts.size()));
            bars.push_back({std::string(nameOf(isa)), threads, tileRate({isa, Workers(threads)}, progress)});
        }
    }
    return bars;
}

} // namespace cellarium
