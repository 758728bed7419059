#include "jump.hpp"

#include "base/text.hpp"
#include "benchmark/timing.hpp"
#include "life_worlds.hpp"
#include "process_memory.hpp"
#include "reference/golly.hpp"
#include "reference/shell.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace cellarium::bench {
namespace {

constexpr double longestLoading = 1; ///< Seconds.

Measurement memoryRatio(double bytes, const PeerRun& peer) {
    if (peer.bytes == 0) {
        throw Skipped{"the system does not show bgolly's memory"};
    }
    return {bytes / peer.bytes,
            fmt::format("{} against {}, {}", byteSize(bytes), byteSize(peer.bytes), peer.peer)};
}

} // namespace

Jump::Jump(const std::filesystem::path& file, std::optional<std::string> generations, Peer peer)
    : name_(file.stem().stem().string()), file_(reference::gollyPatterns() / file), peer_(peer) {
    if (generations) {
        name_ += " to " + *generations;
        generations_ = parseCount(*generations);
    }
}

Jump::Jump(int soupSide, std::optional<std::string> generations, Peer peer)
    : Jump(fmt::format("{}² soup", soupSide), std::move(generations), peer) {
    soupSide_ = soupSide;
}

const BigInt& Jump::generations() {
    for (BigInt length = 64; !generations_;) {
        const PeerRun run = timeGolly(length);
        const double seconds = run.seconds;
        if (seconds >= 1 || length >= BigInt(1) << 40) {
            generations_ = length;
            golly_ = run;
        }
        length = length * (seconds < 0.2 ? 4 : 2);
    }
    return *generations_;
}

Measurement Jump::against(const PeerRun& peer) {
    if (automatic().population != peer.population) {
        throw Error(fmt::format("{}: the population differs from that of {}", name_, peer.peer));
    }
    return {peer.seconds / automatic().seconds,
            fmt::format("{} to {}, {}", inMilliseconds(automatic().seconds, peer.seconds),
                        generations().toString(), peer.peer)};
}

Measurement Jump::againstGolly() {
    return against(golly());
}

Measurement Jump::againstBestPeer() {
    if (!bestPeer_) {
        const PeerRun& first = golly();
        bestPeer_ = withFile([&](const auto& file) { return fastestPeer(file, generations(), first); });
    }
    return against(*bestPeer_);
}

Measurement Jump::memoryAgainstGolly() {
    return memoryRatio(automatic().bytes, golly());
}

Measurement Jump::openingAgainstGolly() {
    const PeerRun peer = timeGolly(0);
    const double seconds = time(0, "--threads 1").wholeSeconds;
    return {peer.wholeSeconds / seconds, inMilliseconds(seconds, peer.wholeSeconds) + ", " + peer.peer};
}

Measurement Jump::memoryOfOpeningAgainstGolly() {
    return memoryRatio(time(0, "--threads 1").bytes, timeGolly(0));
}

Measurement Jump::againstBetterEngine() {
    return againstBetterEngineTo(generations());
}

Measurement Jump::againstBetterEngineAtAnyLength() {
    Measurement worst{0};
    for (BigInt length = generations(); length >= 64; length = length >> 2) {
        if (const Measurement measured = againstBetterEngineTo(length); measured.ratio >= worst.ratio) {
            worst = {measured.ratio, fmt::format("{}, to {}", measured.detail, length.toString())};
        }
    }
    return worst;
}

Measurement Jump::againstBetterEngineTo(const BigInt& length) {
    const double seconds = time(length, "--threads 1").slowest;
    const double hashLife = time(length, "--threads 1 --engine hashlife", 2 * seconds).median;
    const double tiles = time(length, "--threads 1 --engine tiles", std::min(seconds, hashLife)).median;
    const double better = std::min(tiles, hashLife);
    return {autoAgainstBetter(seconds, better),
            inMilliseconds(seconds, better) + (tiles < hashLife ? " on tiles" : " on hashlife")};
}

Measurement Jump::twoThreadsAgainstOne() {
    if (Workers::hardwareCount() < 2) {
        throw Skipped{"one core"};
    }
    const Timing one = time(generations(), "--threads 1 --engine hashlife");
    const Timing two = time(generations(), "--threads 2 --engine hashlife");
    if (one.population != two.population) {
        throw Error(name_ + ": the population depends on the threads");
    }
    return {one.seconds / two.seconds, inMilliseconds(two.seconds, one.seconds)};
}

Jump::Timing Jump::time(const BigInt& length, const std::string& flags, double mostSeconds) const {
    if (soupSide_ == 0 && !exists(file_)) {
        throw Skipped{"Golly's patterns are not installed"};
    }
    const std::string command = fmt::format(
        "timeout --foreground -s KILL {} {} life {} --topology open --steps {} {} --json 2>/dev/null",
        mostSeconds + longestLoading, reference::shellWord(CELLARIUM_CLI),
        soupSide_ == 0 ? reference::shellWord(file_.string())
                       : fmt::format("--width {0} --height {0}", soupSide_),
        length.toString(), flags);
    Timing timing;
    std::vector<double> runs;
    while (std::ssize(runs) < std::max(runsFor(timing.wholeSeconds), 2)) {
        std::string output;
        double whole = 0;
        const double bytes =
            peakOfChildDuring([&] { whole = secondsFor([&] { output = reference::outputOf(command); }); });
        const auto summary = nlohmann::json::parse(output, nullptr, false);
        if (!summary.contains("seconds")) {
            return {};
        }
        const nlohmann::json& population = summary.at("population");
        timing.population =
            parseCount(population.is_string() ? population.get<std::string>() : population.dump());
        timing.bytes = std::max(timing.bytes, bytes);
        timing.wholeSeconds = std::min(timing.wholeSeconds, whole);
        runs.push_back(summary.at("seconds").get<double>());
    }
    std::ranges::sort(runs);
    timing.seconds = runs.front();
    timing.median = runs[(runs.size() - 1) / 2];
    timing.slowest = runs.back();
    return timing;
}

PeerRun Jump::withFile(const std::function<PeerRun(const std::filesystem::path&)>& use) const {
    if (soupSide_ != 0) {
        return use(TemporaryRle(lifeSoup(soupSide_, soupSide_, {{"topology", "open"}}, {})).path());
    }
    if (!exists(file_)) {
        throw Skipped{"Golly's patterns are not installed"};
    }
    return use(file_);
}

PeerRun Jump::timeGolly(const BigInt& length) const {
    return withFile([&](const auto& file) {
        return fastestGolly(file, length, peer_ == Peer::HashLife ? "HashLife" : "QuickLife", "-M 4000");
    });
}

const Jump::Timing& Jump::automatic() {
    return automatic_ ? *automatic_ : automatic_.emplace(time(generations(), "--threads 1"));
}

const PeerRun& Jump::golly() {
    const BigInt& length = generations(); // Finding it may time Golly.
    return golly_ ? *golly_ : golly_.emplace(timeGolly(length));
}

void addJumpRows(const char* area, const Jumps& jumps, const char* comparisonName, const Goal& goal,
                 const Comparison& compare) {
    for (const auto& jump : jumps) {
        addTarget(fmt::format("{}/{}, {}", area, jump->name(), comparisonName), goal,
                  [=] { return compare(*jump); });
    }
}

void addWorstRow(const std::string& name, const Jumps& jumps, const Goal& goal, const Comparison& compare) {
    addTarget(name, goal, [=] {
        std::vector<Measurement> all;
        for (const auto& jump : jumps) {
            const Measurement measured = compare(*jump);
            all.push_back({measured.ratio, jump->name() + ": " + measured.detail});
        }
        const auto [lowest, highest] = std::ranges::minmax(all, {}, &Measurement::ratio);
        return goal.side == Goal::Side::AtLeast ? lowest : highest;
    });
}

void addMeanRow(const std::string& name, const Jumps& jumps, const Goal& goal, const Comparison& compare) {
    addTarget(name, goal, [=] {
        double logSum = 0;
        for (const auto& jump : jumps) {
            logSum += std::log(compare(*jump).ratio);
        }
        return Measurement{std::exp(logSum / static_cast<double>(jumps.size())),
                           fmt::format("{} patterns", jumps.size())};
    });
}

} // namespace cellarium::bench
