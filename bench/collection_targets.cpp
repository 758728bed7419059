// The automatic engine against the better fixed one, on all of Golly's patterns and at every length.

#include "io/document.hpp"
#include "jump.hpp"
#include "life/hashlife/hash_engine.hpp"
#include "life/life_world.hpp"
#include "life/tiles/tile_engine.hpp"
#include "reference/golly.hpp"

#include <ctime>
#include <fmt/format.h>
#include <set>

namespace cellarium::bench {
namespace {

/// Null for what is no pattern, or one that this engine cannot run.
std::unique_ptr<life::Engine> openOnEngine(const std::filesystem::path& file, const char* engine) {
    const Machine machine{.workers = Workers(1), .memory = MemoryAccount(std::size_t{2} << 30)};
    Progress progress;
    try {
        const auto world = io::openFile(file, {machine, &life::kind(), {{"engine", engine}}}, progress).world;
        return dynamic_cast<life::LifeWorld&>(*world).engine().copyOnto(machine, progress);
    } catch (const Error&) {
        return nullptr;
    }
}

/// Processor time, since one wait for a core among thousands of short runs would decide the worst. Tiles are
/// given up after `mostSeconds`, and have then taken for ever.
double secondsOnCopy(const life::Engine& engine, const BigInt& length, double mostSeconds = 0) {
    Progress progress;
    const auto copy = engine.copyOnto(engine.machine(), progress);
    const std::clock_t start = std::clock();
    const auto seconds = [start] { return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC; };
    const BigInt end = copy->generation() + length;
    if (auto* tiles = dynamic_cast<life::TileEngine*>(copy.get())) {
        while (tiles->generation() < end && seconds() < mostSeconds) {
            const std::chrono::microseconds left(std::lround((mostSeconds - seconds()) * 1e6));
            tiles->advanceUntil(end - tiles->generation(), life::Clock::now() + left, progress);
        }
    } else {
        copy->advance(length, progress);
    }
    return copy->generation() == end ? seconds() : INFINITY;
}

/// One run at each power of four from 2^6 to 2^26, until a run takes a twentieth of a second.
void addRunsOfPattern(const std::filesystem::path& file, std::vector<Measurement>& runs) {
    const auto hashLife = openOnEngine(file, "hashlife");
    const auto automatic = hashLife ? openOnEngine(file, "auto") : nullptr;
    auto tiles = automatic ? openOnEngine(file, "tiles") : nullptr;
    double better = 0;
    for (int power = 6; automatic && power <= 26 && better < 0.05; power += 2) {
        const BigInt length = BigInt(1) << power;
        const double seconds = secondsOnCopy(*automatic, length);
        const double onHashLife = secondsOnCopy(*hashLife, length);
        better = tiles ? std::min(secondsOnCopy(*tiles, length, onHashLife), onHashLife) : onHashLife;
        runs.push_back(
            {autoAgainstBetter(seconds, better), fmt::format("{} to 2^{}: {}", file.filename().string(),
                                                             power, inMilliseconds(seconds, better))});
    }
}

const std::vector<Measurement>& collectionRuns() {
    if (!exists(reference::gollyPatterns())) {
        throw Skipped{"Golly's patterns are not installed"};
    }
    static const std::vector<Measurement> runs = [] {
        std::vector<Measurement> all;
        for (const std::filesystem::path& file : std::set<std::filesystem::path>(
                 std::filesystem::recursive_directory_iterator(reference::gollyPatterns()), {})) {
            if (is_regular_file(file)) {
                addRunsOfPattern(file, all);
            }
        }
        return all;
    }();
    return runs;
}

const Registration collectionTargets([] {
    const std::string name = "auto/Less 3 ms, against the better engine, on all of Golly's patterns, ";
    addTarget(name + "worst run", autoGoal(),
              [] { return std::ranges::max(collectionRuns(), {}, &Measurement::ratio); });
    addTarget(name + "runs within 1.3×", atLeast(1, "%"), [] {
        const auto within = std::ranges::count_if(
            collectionRuns(), [](const Measurement& run) { return run.ratio <= autoGoal().value; });
        return Measurement{static_cast<double>(within) / static_cast<double>(collectionRuns().size()),
                           fmt::format("{} of {}", within, collectionRuns().size())};
    });
});

} // namespace
} // namespace cellarium::bench
