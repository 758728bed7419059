#pragma once

#include "desert/state.hpp"

#include <array>
#include <vector>

namespace cellarium::desert {

/// A genome that holds at least one part in so many of all life is a species.
inline constexpr int speciesPerWhole = 1000;

struct Species {
    Genome genome = 0;
    double share = 0; ///< Of all life.
};

/// Who lives in a desert. Cells count by the life that they hold; without life, all is 0.
struct Community {
    std::vector<Species> species; ///< The commonest first.
    std::array<double, lifeKindCount> kindShares{};
    std::array<double, geneCount> meanTraits{};
};

/// The state has genomes. The sums are exact, so any machine gives the same result.
Community communityOf(const State& state, const Machine& machine);

} // namespace cellarium::desert
