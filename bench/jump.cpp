#include "jump.hpp"

#include "base/text.hpp"
#include "life_worlds.hpp"
#include "process_memory.hpp"
#include "reference/golly.hpp"
#include "reference/shell.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace cellarium::bench {
namespace {

constexpr double longestLoading = 1; ///< Seconds.

int runsFor(double seconds) {
    return seconds < 0.05 ? 7 : seconds < 0.5 ? 3 : 2;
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
        const double seconds = timeGolly(length).seconds;
        if (seconds >= 1 || length >= BigInt(1) << 40) {
            generations_ = length;
        }
        length = length * (seconds < 0.2 ? 4 : 2);
    }
    return *generations_;
}

Measurement Jump::againstGolly() {
    const double baseline = golly().seconds;
    if (automatic().population != golly().population) {
        throw Error(name_ + ": the population differs from bgolly's");
    }
    return {baseline / automatic().seconds,
            fmt::format("{} to {}", inMilliseconds(automatic().seconds, baseline), generations().toString())};
}

Measurement Jump::memoryAgainstGolly() {
    const double baseline = golly().bytes;
    if (baseline == 0) {
        throw Skipped{"the system does not show bgolly's memory"};
    }
    return {automatic().bytes / baseline, byteSize(automatic().bytes) + " against " + byteSize(baseline)};
}

Measurement Jump::againstBetterEngine() {
    return againstBetterEngineTo(generations());
}

Measurement Jump::againstBetterEngineAtAnyLength() {
    Measurement worst{0};
    for (BigInt length = generations(); length >= 64; length = length >> 3) {
        if (const Measurement measured = againstBetterEngineTo(length); measured.ratio >= worst.ratio) {
            worst = {measured.ratio, fmt::format("{}, to {}", measured.detail, length.toString())};
        }
    }
    return worst;
}

Measurement Jump::againstBetterEngineTo(const BigInt& length) {
    constexpr double allowedSeconds = 0.005;
    const double seconds = time(length, "--threads 1").seconds;
    const double hashLife = time(length, "--threads 1 --engine hashlife", 2 * seconds).seconds;
    const double tiles = time(length, "--threads 1 --engine tiles", std::min(2 * seconds, hashLife)).seconds;
    const double better = std::min(tiles, hashLife);
    return {std::max(seconds - allowedSeconds, std::min(seconds, better)) / better,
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
        throw Skipped{"Golly is not installed"};
    }
    const std::string command = fmt::format(
        "timeout --foreground -s KILL {} {} life {} --topology open --steps {} {} --json 2>/dev/null",
        mostSeconds + longestLoading, reference::shellWord(CELLARIUM_CLI),
        soupSide_ == 0 ? reference::shellWord(file_.string())
                       : fmt::format("--width {0} --height {0}", soupSide_),
        length.toString(), flags);
    Timing best;
    for (int run = 0; run < runsFor(best.seconds); ++run) {
        std::string output;
        best.bytes = std::max(best.bytes, peakOfChildDuring([&] { output = reference::outputOf(command); }));
        const auto summary = nlohmann::json::parse(output, nullptr, false);
        if (!summary.contains("seconds")) {
            break;
        }
        const nlohmann::json& population = summary.at("population");
        best.population =
            parseCount(population.is_string() ? population.get<std::string>() : population.dump());
        best.seconds = std::min(best.seconds, summary.at("seconds").get<double>());
    }
    return best;
}

Jump::Timing Jump::timeGolly(const BigInt& length) const {
    if (!reference::gollyInstalled()) {
        throw Skipped{"bgolly is not installed"};
    }
    std::optional<TemporaryRle> soup;
    if (soupSide_ != 0) {
        soup.emplace(lifeSoup(soupSide_, soupSide_, {{"topology", "open"}}, {}));
    }
    reference::GollyRun run{};
    const double bytes = peakOfChildDuring([&] {
        run = reference::runGolly(soup ? soup->path() : file_, length,
                                  peer_ == Peer::HashLife ? "-a HashLife -M 4000" : "-a QuickLife");
    });
    return {run.seconds, bytes, run.population};
}

const Jump::Timing& Jump::automatic() {
    return automatic_ ? *automatic_ : automatic_.emplace(time(generations(), "--threads 1"));
}

const Jump::Timing& Jump::golly() {
    if (!golly_) {
        Timing best = timeGolly(generations());
        for (int run = 1; run < runsFor(best.seconds) && best.seconds < 3; ++run) {
            best.seconds = std::min(best.seconds, timeGolly(generations()).seconds);
        }
        golly_ = best;
    }
    return *golly_;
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
