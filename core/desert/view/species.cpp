#include "desert/view/species.hpp"

#include <numeric>

namespace cellarium::desert {
namespace {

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

} // namespace

void sortCommonestFirst(std::vector<Species>& species) {
    std::ranges::sort(species, {}, [](const Species& one) { return std::pair(-one.share, one.genome); });
}

LifeByGenome lifeByGenome(const State& state, const Machine& machine, const Progress& progress) {
    std::vector tallies(machine.workers.count(), LifeByGenome(LifeByGenome::allocator_type(machine.memory)));
    forEachBand(machine.workers, state.genomes.height(), [&](int top, int bottom, int worker) {
        progress.throwIfCancelled();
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

std::int64_t totalOf(const LifeByGenome& life) {
    return std::accumulate(life.begin(), life.end(), std::int64_t{0},
                           [](std::int64_t sum, const auto& entry) { return sum + entry.second; });
}

Community communityOf(const LifeByGenome& life) {
    const std::int64_t total = totalOf(life);
    std::array<std::int64_t, lifeKindCount> byKind{};
    std::array<std::int64_t, geneCount> levels{};
    for (const auto& [genome, quanta] : life) {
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
    for (const auto& [genome, quanta] : life) {
        if (isSpecies(quanta, total)) {
            community.species.push_back({genome, shareOf(quanta)});
        }
    }
    sortCommonestFirst(community.species);
    return community;
}

} // namespace cellarium::desert
