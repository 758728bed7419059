// Soup search, from a fresh cellarium-cli.

#include "process_memory.hpp"
#include "reference/golly.hpp"
#include "reference/shell.hpp"
#include "target.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <random>

namespace cellarium::bench {
namespace {

/// The seed is a new one each time.
double soupsPerSecond(int soups, const std::string& flags) {
    const auto result = nlohmann::json::parse(reference::outputOf(
        fmt::format("{} search --seed {} --soups {} {} --json", reference::shellWord(CELLARIUM_CLI),
                    std::random_device()(), soups, flags)));
    return soups / result.at("seconds").get<double>();
}

/// apgsearch 5.2 searches this many soups in the time that bgolly takes for lidka's predecessor.
double apgsearchSoupsPerSecond() {
    constexpr double soups = 1050;
    return soups /
           reference::runGolly(reference::gollyPatterns() / "Life/Methuselahs/lidka-predecessor.rle", 30'000)
               .seconds;
}

/// The two take turns, so that both meet the same noise.
Measurement soupRatio(const std::function<double()>& rate, const std::function<double()>& baseline) {
    std::array<double, 2> best{};
    for (int run = 0; run < 7; ++run) {
        best = {std::max(best[0], rate()), std::max(best[1], baseline())};
    }
    return {best[0] / best[1], fmt::format("{:.0f} against {:.0f} soups a second", best[0], best[1])};
}

const Registration soupTargets([] {
    constexpr int soups = 50'000;
    addTarget("soups/One core against apgsearch", atLeast(2, "×"), [] {
        if (!reference::gollyInstalled()) {
            throw Skipped{"bgolly is not installed"};
        }
        return soupRatio([] { return soupsPerSecond(soups, "--threads 1"); }, apgsearchSoupsPerSecond);
    });
    addTarget("soups/Two threads against one", atLeast(1.9, "×"), [] {
        return soupRatio([] { return soupsPerSecond(2 * soups, "--threads 2"); },
                         [] { return soupsPerSecond(soups, "--threads 1"); });
    });
    addTarget("soups/Peak memory of a million soups on two threads", atMost(200, " MB"), [] {
        return Measurement{peakOfChildDuring([] { soupsPerSecond(1'000'000, "--threads 2"); }) / 1e6, ""};
    });
});

} // namespace
} // namespace cellarium::bench
