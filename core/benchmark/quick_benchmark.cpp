#include "benchmark/quick_benchmark.hpp"

#include "benchmark/plain_grid.hpp"
#include "benchmark/timing.hpp"
#include "life/life_world.hpp"

#include <set>

namespace cellarium {
namespace {

double plainRate() {
    constexpr int side = 512;
    constexpr int generations = 20;
    Settings settings(life::kind().settings);
    settings.assign({{"width", std::to_string(side)}, {"height", std::to_string(side)}});
    Progress unwatched;
    PlainGrid plain(life::LifeWorld(settings, {}, unwatched).engine());
    return side * side * generations / secondsFor([&] { plain.advance(generations); });
}

/// On a copy, once it has taken its working memory.
double secondsForSteps(const World& start, const Machine& machine, std::int64_t steps,
                       const Progress& progress) {
    Progress stepping = progress.unyieldingPart();
    const std::unique_ptr<World> world = start.copyOnto(machine, stepping);
    world->advance(2, stepping);
    const double seconds = secondsFor([&] { world->advance(steps, stepping); });
    progress.throwIfCancelled();
    return seconds;
}

} // namespace

std::vector<KernelSpec> kernelsOf(const WorldKind& kind) {
    return kind.kernels.empty() ? std::vector<KernelSpec>{{"Step", kind.summary, kind.openingSettings}}
                                : kind.kernels;
}

std::vector<BenchmarkBar> runQuickBenchmark(const WorldKind& kind, const KernelSpec& kernel,
                                            Progress& progress) {
    Settings settings(kind.settings);
    settings.assign(kernel.settings);
    Progress creating = progress.part(0, 0.1);
    const std::unique_ptr<World> start = kind.create(settings, {}, creating);
    const Box edges = start->extent().edges.value();
    const double cells = (edges.width * edges.height * start->extent().depth).toDouble();

    // Long enough for the clock and for the longest passes, and short enough for SSE2, which is far slower.
    constexpr double leastSeconds = 0.008;
    std::int64_t steps = 8;
    while (secondsForSteps(*start, {.workers = Workers(1)}, steps, progress) < leastSeconds &&
           steps < 1 << 20) {
        steps *= 2;
    }

    std::vector<BenchmarkBar> bars;
    if (&kind == &life::kind() && kernel.name == kind.kernels.front().name) {
        bars.push_back({"plain reference", 1, plainRate()});
    }
    const int cores = Workers::hardwareCount();
    const std::set threadCounts{1, std::min(2, cores), cores};
    const auto isas = simd::usableIsas();
    const auto count = static_cast<double>(bars.size() + isas.size() * threadCounts.size());
    for (const simd::Isa isa : isas) {
        for (const int threads : threadCounts) {
            const Machine machine{isa, Workers(threads)};
            // The better of two: other work only ever adds time.
            const double seconds = std::min(secondsForSteps(*start, machine, steps, progress),
                                            secondsForSteps(*start, machine, steps, progress));
            bars.push_back({std::string(nameOf(isa)), threads, cells * static_cast<double>(steps) / seconds});
            progress.report(0.1 + 0.9 * static_cast<double>(bars.size()) / count);
        }
    }
    return bars;
}

} // namespace cellarium
