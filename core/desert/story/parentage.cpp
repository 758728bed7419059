#include "desert/story/parentage.hpp"

#include "desert/table.hpp"

#include <map>
#include <mutex>

namespace cellarium::desert {
namespace {

/// A mutant takes a day or two to become a species, and its parent may die out meanwhile.
constexpr std::int64_t stepsToOutliveParent = 5000;

/// The fewest that lead from one to the other.
int mutationsBetween(Genome one, Genome other) {
    constexpr int mostHueShift = 16;
    int genesChanged = 0;
    for (int gene = 0; gene < geneCount; ++gene) {
        genesChanged += levelOf(one, Gene{gene}) != levelOf(other, Gene{gene}) ? 1 : 0;
    }
    const int hueShifted = std::abs(static_cast<std::int8_t>(hueOf(one) - hueOf(other)));
    return std::max(genesChanged, (hueShifted + mostHueShift - 1) / mostHueShift);
}

/// For a newcomer and another genome, the sides that their living cells share.
using BorderLengths = std::map<std::pair<Genome, Genome>, std::int64_t, std::less<>,
                               Counted<std::pair<const std::pair<Genome, Genome>, std::int64_t>>>;

BorderLengths bordersOf(std::vector<Genome> newcomers, const State& state, const Machine& machine,
                        const Progress& progress) {
    std::ranges::sort(newcomers);
    std::array<bool, 256> isHueOfOne{}; // Rules out most cells at one look.
    for (const Genome genome : newcomers) {
        isHueOfOne[hueOf(genome)] = true;
    }
    const Grid grid{state.genomes.width(), state.genomes.height(), Boundary::Closed};
    const auto lives = [&](int x, int y) { return state.fields.row(y, Field::Life)[x] > 0; };
    BorderLengths borders{BorderLengths::allocator_type(machine.memory)};
    std::mutex adding;
    const auto addBordersOf = [&](Genome genome, int x, int y) {
        for (const auto& [column, row] : {std::pair(grid.column(x - 1), y), std::pair(grid.column(x + 1), y),
                                          std::pair(x, grid.row(y - 1)), std::pair(x, grid.row(y + 1))}) {
            if (const Genome other = state.genomes.row(row)[column]; other != genome && lives(column, row)) {
                const std::scoped_lock lock(adding);
                ++borders[{genome, other}];
            }
        }
    };
    forEachBand(machine.workers, grid.height, [&](int top, int bottom, int) {
        progress.throwIfCancelled();
        for (int y = top; y < bottom; ++y) {
            const Genome* genomes = state.genomes.row(y);
            for (int x = 0; x < grid.width; ++x) {
                if (isHueOfOne[hueOf(genomes[x])] && lives(x, y) &&
                    std::ranges::binary_search(newcomers, genomes[x])) {
                    addBordersOf(genomes[x], x, y);
                }
            }
        }
    });
    return borders;
}

int likeliestParent(Genome child, const std::vector<Branch>& branches, const BorderLengths& borders,
                    std::int64_t step) {
    int parent = Branch::noParent;
    std::tuple<int, std::int64_t, std::int64_t, double> best;
    for (int index = 0; index < std::ssize(branches); ++index) {
        const Branch& branch = branches[index];
        if (step - branch.last > stepsToOutliveParent) {
            continue;
        }
        const auto border = borders.find(std::pair(child, branch.genome));
        const std::int64_t length = border == borders.end() ? 0 : border->second;
        const int mutations = mutationsBetween(branch.genome, child);
        const std::tuple claim(-mutations, length, branch.last, branch.peak);
        // Any two genomes are a few mutations apart, so beyond two it takes a common border.
        if ((mutations <= 2 || length > 0) && (parent == Branch::noParent || claim > best)) {
            parent = index;
            best = claim;
        }
    }
    return parent;
}

} // namespace

std::vector<int> findParents(const std::vector<Genome>& newcomers, const std::vector<Branch>& branches,
                             const State& state, Genome founder, const Machine& machine,
                             const Progress& progress) {
    std::vector<int> parents(newcomers.size(), Branch::noParent);
    if (newcomers.empty() || branches.empty()) {
        return parents;
    }
    const BorderLengths borders = bordersOf(newcomers, state, machine, progress);
    for (std::size_t i = 0; i < newcomers.size(); ++i) {
        if (newcomers[i] % (1 << hueShift) != founder && !isOfABrush(newcomers[i])) {
            parents[i] = likeliestParent(newcomers[i], branches, borders, state.step);
        }
    }
    return parents;
}

} // namespace cellarium::desert
