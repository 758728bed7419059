#pragma once

#include "life/life_world.hpp"

namespace cellarium::life {

/// Runs a copy of a world, to find the generation from which only still lifes, oscillators and escaping ships
/// are left, or from which it grows regularly.
///
/// That is where the count of cells in each state begins to repeat for good, or to gain the same in each
/// period. Either is trusted if it still holds after every ship has had the time to cross the pattern many
/// times over.
class SettlingSearch {
public:
    struct Regularity {
        BigInt generation;   ///< From which it holds.
        std::int64_t period; ///< Of the counts. It divides the period of the cells.
        bool grows = false;
        /// A copy that has run far on, so that the ships have left the rest behind.
        std::shared_ptr<World> farOn;
    };
    /// The longest period of growth that is looked for, as in Catagolue.
    static constexpr std::int64_t longestGrowthPeriod = 4799;

    /// Any member may throw a LimitError or Cancelled.
    SettlingSearch(const World& world, Progress& progress);

    /// Runs on for a quarter of the way so far, or until the population passes a limit.
    void runOn(const Progress& progress, std::uint64_t mostCells = UINT64_MAX);
    // These two look at the later half of the run so far.
    [[nodiscard]] std::optional<Regularity> settling(Progress& progress) const;
    [[nodiscard]] std::optional<Regularity> growth(Progress& progress) const;

    /// The copy, and the generations that it has run.
    [[nodiscard]] const World& world() const { return *copy_; }
    [[nodiscard]] std::int64_t searched() const { return std::ssize(counts_) - 1; }
    /// For each generation, the population. With more than two states, each has a weight of its own.
    [[nodiscard]] std::span<const std::uint64_t> counts() const { return counts_; }

private:
    /// Whether the counts gain the same from this generation over a period as over the next.
    [[nodiscard]] bool gainsEvenly(std::int64_t from, std::int64_t period) const;
    /// Null if it does not hold that far.
    [[nodiscard]] std::shared_ptr<World> confirmedFarOn(std::int64_t period, Progress& progress) const;

    std::unique_ptr<World> copy_;
    BigInt first_;
    CountedVector<std::uint64_t> counts_;
};

/// Throws Cancelled in place of returning early.
void advanceWhole(World& world, const BigInt& generations, const Progress& progress);

/// As WorldKind::watchForSteadiness.
Watch watchForSettling();

} // namespace cellarium::life
