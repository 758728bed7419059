#include "desert/view/species.hpp"

#include "base/assert.hpp"
#include "desert/noise.hpp"

#include <tsl/robin_map.h>

namespace cellarium::desert {
namespace {

struct GenomeHash {
    std::size_t operator()(Genome genome) const { return mix(genome); }
};

/// In quanta.
using LifeByGenome = tsl::robin_map<Genome, std::int64_t, GenomeHash, std::equal_to<>,
                                    Counted<std::pair<Genome, std::int64_t>>>;

/// Neighbours mostly share their genome, so the table is asked once for each run of them.
void tallyRow(const State& state, int y, LifeByGenome& tally) {
    const Genome* genomes = state.genomes.row(y);
    const float* life = state.fields.row(y, Field::Life);
    for (int x = 0; x < state.genomes.width();) {
        const Genome genome = genomes[x];
        std::int64_t quanta = 0;
        for (; x < state.genomes.width() && genomes[x] == genome; ++x) {
            quanta += static_cast<std::int32_t>(life[x] * quantaPerUnit);
        }
        if (quanta > 0) {
            tally[genome] += quanta;
        }
    }
}

LifeByGenome tallyOf(const State& state, const Machine& machine) {
    std::vector tallies(machine.workers.count(), LifeByGenome(LifeByGenome::allocator_type(machine.memory)));
    forEachBand(machine.workers, state.genomes.height(), [&](int top, int bottom, int worker) {
        for (int y = top; y < bottom; ++y) {
            tallyRow(state, y, tallies[worker]);
        }
    });
    for (; tallies.size() > 1; tallies.pop_back()) {
        for (const auto& [genome, quanta] : tallies.back()) {
            tallies.front()[genome] += quanta;
        }
    }
    return std::move(tallies.front());
}

} // namespace

Community communityOf(const State& state, const Machine& machine) {
    CELLARIUM_ASSERT(!state.genomes.empty());
    const LifeByGenome tally = tallyOf(state, machine);
    std::int64_t total = 0;
    std::array<std::int64_t, lifeKindCount> byKind{};
    std::array<std::int64_t, geneCount> levels{};
    for (const auto& [genome, quanta] : tally) {
        total += quanta;
        byKind[static_cast<int>(kindOf(genome))] += quanta;
        for (int gene = 0; gene < geneCount; ++gene) {
            levels[gene] += quanta * levelOf(genome, Gene{gene});
        }
    }
    const auto shareOf = [total](std::int64_t quanta) {
        return total == 0 ? 0 : static_cast<double>(quanta) / static_cast<double>(total);
    };
    Community community;
    std::ranges::transform(byKind, community.kindShares.begin(), shareOf);
    std::ranges::transform(levels, community.meanTraits.begin(),
                           [&](std::int64_t sum) { return shareOf(sum) / fullGene; });
    for (const auto& [genome, quanta] : tally) {
        if (quanta * speciesPerWhole >= total) {
            community.species.push_back({genome, shareOf(quanta)});
        }
    }
    std::ranges::sort(community.species, {},
                      [](const Species& one) { return std::pair(-one.share, one.genome); });
    return community;
}

} // namespace cellarium::desert
