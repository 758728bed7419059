#include "target.hpp"

#include "benchmark/timing.hpp"

#include <algorithm>
#include <benchmark/benchmark.h>
#include <fmt/format.h>

namespace cellarium::bench {
namespace {

std::string tableCells(const Goal& goal, const Measurement& measured) {
    const double scale = goal.unit == "%" ? 100 : 1;
    const bool floor = goal.side == Goal::Side::AtLeast;
    const bool met = floor ? measured.ratio >= goal.value : measured.ratio <= goal.value;
    const double shown = measured.ratio * scale;
    return fmt::format("{} {:g}{} | {:.{}f}{}{} | {}", floor ? "≥" : "≤", goal.value * scale, goal.unit,
                       shown, shown < 10 ? 2 : 1, goal.unit, met ? "" : " (short)", measured.detail);
}

} // namespace

Measurement rateRatio(double rate, double baseline) {
    return {rate / baseline,
            fmt::format("{:.3g} against {:.3g} billion cells/s", rate / 1e9, baseline / 1e9)};
}

std::string inMilliseconds(double seconds, double baseline) {
    return fmt::format("{:.5g} against {:.5g} ms", seconds * 1e3, baseline * 1e3);
}

void addTarget(const std::string& name, Goal goal, std::function<Measurement()> measure) {
    const auto run = [goal = std::move(goal), measure = std::move(measure)](benchmark::State& state) {
        while (state.KeepRunning()) {
            try {
                state.SetLabel(tableCells(goal, measure()));
            } catch (const Skipped& skipped) {
                state.SetLabel("| skipped | " + skipped.reason);
            } catch (const std::exception& error) {
                state.SkipWithError(error.what());
            }
        }
    };
    benchmark::RegisterBenchmark(("target/" + name).c_str(), run)->Iterations(1);
}

double bestOf(int runs, const std::function<double()>& seconds) {
    double best = seconds();
    for (int run = 1; run < runs; ++run) {
        best = std::min(best, seconds());
    }
    return best;
}

std::pair<double, double> bestInTurns(int turns, const std::function<double()>& first,
                                      const std::function<double()>& second) {
    std::pair best{first(), second()};
    for (int turn = 1; turn < turns; ++turn) {
        best.first = std::min(best.first, first());
        best.second = std::min(best.second, second());
    }
    return best;
}

double secondsToAdvance(World& world, const BigInt& steps) {
    Progress progress;
    return secondsFor([&] { world.advance(steps, progress); });
}

} // namespace cellarium::bench
