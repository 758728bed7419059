#pragma once

#include "life/life_world.hpp"

namespace cellarium::life {

/// Runs a copy of a world, to find the generation from which only still lifes, oscillators and escaping ships
/// are left.
///
/// That is where the count of cells in each state begins to repeat for good. A repeat is trusted if it still
/// holds after every ship has had the time to cross the pattern many times over.
class SettlingSearch {
public:
    struct Settled {
        BigInt generation;
        std::int64_t period; ///< Of the counts. It divides the period of the cells.
    };

    /// Any member may throw a LimitError or Cancelled.
    SettlingSearch(const World& world, Progress& progress);

    /// Runs on for a quarter of the way so far, and looks for a repeat in the later half of it all.
    [[nodiscard]] std::optional<Settled> searchOn(Progress& progress);
    /// The generations that the copy has run.
    [[nodiscard]] std::int64_t searched() const { return std::ssize(counts_) - 1; }

private:
    [[nodiscard]] bool repeatsForGood(std::int64_t period, Progress& progress) const;

    std::unique_ptr<World> copy_;
    BigInt first_;
    CountedVector<std::uint64_t> counts_; ///< For each generation from first_, a hash of them.
};

/// As WorldKind::watchForSteadiness.
Watch watchForSettling();

} // namespace cellarium::life
