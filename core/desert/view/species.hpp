#pragma once

#include "desert/noise.hpp"
#include "desert/state.hpp"

#include <array>
#include <tsl/robin_map.h>
#include <vector>

namespace cellarium::desert {

/// A genome that holds at least one part in so many of all life is a species.
inline constexpr int speciesPerWhole = 1000;

struct Species {
    Genome genome = 0;
    double share = 0; ///< Of all life.
    bool operator==(const Species&) const = default;
};

constexpr bool isSpecies(std::int64_t life, std::int64_t allLife) {
    return life * speciesPerWhole >= allLife;
}

/// Those that are equally common go by their genomes.
void sortCommonestFirst(std::vector<Species>& species);

struct GenomeHash {
    std::size_t operator()(Genome genome) const { return mix(genome); }
};

/// In quanta, for each genome that has any. The order of the entries depends on the threads.
using LifeByGenome = tsl::robin_map<Genome, std::int64_t, GenomeHash, std::equal_to<>,
                                    Counted<std::pair<Genome, std::int64_t>>>;

/// Empty for a state without genomes. Throws Cancelled or a BudgetError.
LifeByGenome lifeByGenome(const State& state, const Machine& machine, const Progress& progress = Progress());
std::int64_t totalOf(const LifeByGenome& life);

/// Who lives in a desert. Cells count by the life that they hold; without life, all is 0.
struct Community {
    std::vector<Species> species; ///< The commonest first.
    std::array<double, lifeKindCount> kindShares{};
    std::array<double, geneCount> meanTraits{};
};

/// The sums are exact, so any machine gives the same result.
Community communityOf(const LifeByGenome& life);

} // namespace cellarium::desert
