#include "flat_out.hpp"

#include "benchmark/timing.hpp"
#include "life_worlds.hpp"
#include "runner/runner.hpp"

#include <cmath>
#include <fmt/format.h>

namespace cellarium::bench {
namespace {

constexpr double longestRunSeconds = 8;

struct WatchedRun {
    BigInt step;        ///< The furthest that a frame showed.
    double seconds = 0; ///< Until then.
    double pausingSeconds = 0;
};

/// It ends early on reaching `goal`.
WatchedRun watch(const std::filesystem::path& file, const runner::Speed& speed,
                 const std::optional<BigInt>& goal) {
    const Machine machine{.workers = Workers(1)};
    runner::Runner runner(life::kind(), machine.memory,
                          {.deliver = [](const std::function<void()>& call) { call(); },
                           .frameReady = [] {},
                           .failed = [](const std::exception_ptr&) {}});
    const auto nextFrame = [&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        return runner.takeFrame();
    };
    const auto settle = [&] {
        for (auto frame = nextFrame(); !frame || frame->revision != runner.revision(); frame = nextFrame()) {
        }
    };
    auto world = std::make_unique<life::LifeWorld>(lifeFile(file, {}, machine));
    runner.post(runner::beginJob("Open", [&](Progress&) { return runner::Beginning{std::move(world), {}}; }));
    runner.request({.viewports = {{-640, -360, 8, 1280, 720}}});
    runner.setSpeed(speed);
    settle();

    WatchedRun run;
    const runner::Instant start = runner::now();
    const auto elapsed = [&] { return (runner::now() - start).count(); };
    runner.run();
    while (elapsed() < longestRunSeconds && (!goal || run.step < *goal)) {
        if (const auto frame = nextFrame(); frame && frame->step > run.step) {
            run = {frame->step, elapsed()};
        }
    }
    run.pausingSeconds = secondsFor([&] {
        runner.pause();
        settle();
    });
    return run;
}

} // namespace

Measurement flatOutAgainstFixedSteps(const std::filesystem::path& file) {
    const WatchedRun flatOut = watch(file, {.unlimited = true}, std::nullopt);
    const int longestPower =
        std::min(std::ilogb(std::max(flatOut.step.toDouble(), 64.0)) - 2, runner::fastestPower);
    std::pair best(longestRunSeconds, 0);
    for (const int power : {longestPower - 4, longestPower - 2, longestPower}) {
        const WatchedRun fixed = watch(file, {.steps = BigInt(1) << power}, flatOut.step);
        if (fixed.step >= flatOut.step) {
            best = std::min(best, {fixed.seconds, power});
        }
    }
    return {flatOut.seconds / best.first,
            fmt::format("{} generations in {:.2f} s, against {}; Pause takes {:.0f} ms",
                        flatOut.step.toString(), flatOut.seconds,
                        best.first < longestRunSeconds
                            ? fmt::format("{:.2f} s at 2^{}", best.first, best.second)
                            : fmt::format("over {} s", longestRunSeconds),
                        flatOut.pausingSeconds * 1e3)};
}

} // namespace cellarium::bench
