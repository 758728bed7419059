#pragma once

#include "target.hpp"

#include <cmath>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

namespace cellarium::bench {

/// An Open world and a number of generations. Each timing is the `seconds` of a fresh cellarium-cli. Rows
/// share the timings, each taken when it is first needed.
class Jump {
public:
    enum class Peer { HashLife, QuickLife };

    /// A relative path is one of Golly's patterns. Without `generations`, it goes to the first power of two
    /// that takes the peer a second.
    Jump(const std::filesystem::path& file, std::optional<std::string> generations,
         Peer peer = Peer::HashLife);
    Jump(int soupSide, std::optional<std::string> generations, Peer peer = Peer::HashLife);

    [[nodiscard]] const std::string& name() const { return name_; }

    /// The time of bgolly, with memory to spare, over that of the default engine.
    Measurement againstGolly();
    Measurement memoryAgainstGolly();
    /// The default engine's time, less 5 ms, over that of the better fixed engine.
    Measurement againstBetterEngine();
    /// The worst of that, over the whole jump and every eighth part of the one before, down to 2^6.
    Measurement againstBetterEngineAtAnyLength();
    Measurement twoThreadsAgainstOne();

private:
    struct Timing {
        double seconds = INFINITY;
        double bytes = 0;
        BigInt population;
    };

    const BigInt& generations();
    Measurement againstBetterEngineTo(const BigInt& length);
    /// The best of a few runs; of more, when they are short. One that fails, or passes `mostSeconds`, takes
    /// for ever.
    [[nodiscard]] Timing time(const BigInt& length, const std::string& flags, double mostSeconds = 120) const;
    [[nodiscard]] Timing timeGolly(const BigInt& length) const;
    const Timing& automatic();
    const Timing& golly();

    std::string name_;
    std::filesystem::path file_;
    int soupSide_ = 0;
    Peer peer_;
    std::optional<BigInt> generations_;
    std::optional<Timing> automatic_;
    std::optional<Timing> golly_;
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
