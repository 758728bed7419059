#pragma once

#include "peers.hpp"
#include "target.hpp"

#include <cmath>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

namespace cellarium::bench {

/// The automatic engine may take 1.3 times as long as the better fixed one, and 3 ms more.
inline Goal autoGoal() {
    return atMost(1.3, "×");
}
/// The ratio for that goal. The 3 ms cannot bring it below 1.
inline double autoAgainstBetter(double seconds, double better) {
    return std::max(seconds - 0.003, std::min(seconds, better)) / better;
}

/// An Open world and a number of generations. Each timing is the `seconds` of a fresh cellarium-cli. Rows
/// share the timings, each taken when it is first needed.
class Jump {
public:
    /// The algorithm of Golly's that suits the pattern.
    enum class Peer { HashLife, QuickLife };

    /// A relative path is one of Golly's patterns. Without `generations`, it goes to the first power of two
    /// that takes Golly a second.
    Jump(const std::filesystem::path& file, std::optional<std::string> generations,
         Peer peer = Peer::HashLife);
    Jump(int soupSide, std::optional<std::string> generations, Peer peer = Peer::HashLife);

    [[nodiscard]] const std::string& name() const { return name_; }

    /// The time of the fastest bgolly, with memory to spare, over that of the default engine.
    Measurement againstGolly();
    /// The same for the fastest of all peers and their algorithms.
    Measurement againstBestPeer();
    Measurement memoryAgainstGolly();
    /// Of the whole process, for no generations.
    Measurement openingAgainstGolly();
    Measurement memoryOfOpeningAgainstGolly();
    /// autoAgainstBetter, for the slowest of the default engine's runs and the median of the fixed one's.
    Measurement againstBetterEngine();
    /// The worst of that, over the whole jump and every quarter of the one before, down to 2^6.
    Measurement againstBetterEngineAtAnyLength();
    Measurement twoThreadsAgainstOne();

private:
    struct Timing {
        double seconds = INFINITY; ///< Of the best run.
        double median = INFINITY;
        double slowest = INFINITY;
        double wholeSeconds = INFINITY; ///< With starting and loading.
        double bytes = 0;
        BigInt population;
    };

    const BigInt& generations();
    Measurement againstBetterEngineTo(const BigInt& length);
    Measurement against(const PeerRun& peer);
    /// Of a few runs; of more, when they are short. One that fails, or passes `mostSeconds`, takes for ever.
    [[nodiscard]] Timing time(const BigInt& length, const std::string& flags, double mostSeconds = 120) const;
    /// Calls `use` with a file of the pattern.
    PeerRun withFile(const std::function<PeerRun(const std::filesystem::path&)>& use) const;
    [[nodiscard]] PeerRun timeGolly(const BigInt& length) const;
    const Timing& automatic();
    const PeerRun& golly();

    std::string name_;
    std::filesystem::path file_;
    int soupSide_ = 0;
    Peer peer_;
    std::optional<BigInt> generations_;
    std::optional<Timing> automatic_;
    std::optional<PeerRun> golly_;
    std::optional<PeerRun> bestPeer_;
};

using Jumps = std::vector<std::shared_ptr<Jump>>;
using Comparison = std::function<Measurement(Jump&)>;

/// A row for each jump, named "area/jump, comparison".
void addJumpRows(const char* area, const Jumps& jumps, const char* comparisonName, const Goal& goal,
                 const Comparison& compare);

/// One row for the jump that is furthest from the goal.
void addWorstRow(const std::string& name, const Jumps& jumps, const Goal& goal, const Comparison& compare);

/// One row for the geometric mean.
void addMeanRow(const std::string& name, const Jumps& jumps, const Goal& goal, const Comparison& compare);

} // namespace cellarium::bench
