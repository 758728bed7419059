#pragma once

#include "desert/view/species.hpp"

#include <optional>

namespace cellarium::desert {

/// A genome that has been a species at some census.
struct Branch {
    static constexpr int noParent = -1;

    Genome genome = 0;
    int parent = noParent;  ///< The index of an earlier branch.
    std::int64_t first = 0; ///< The step of the first census that found it to be a species,
    std::int64_t last = 0;  ///< and of the last that found any of it alive.
    double peak = 0;        ///< Its greatest share of all life.
    bool operator==(const Branch&) const = default;
};

/// The shares of the commonest branches at one census.
struct ShareSample {
    std::int64_t step = 0;
    std::vector<Species> shares; ///< The commonest first.
    bool operator==(const ShareSample&) const = default;
};

/// Which species came from which, and how each has fared. Its size is bounded, however long the run.
struct Descent {
    /// More than there can be species at once. Beyond it, the branch that has mattered least gives its
    /// children to its parent, and is forgotten.
    static constexpr std::size_t mostBranches = 1024;
    /// Beyond it, every other sample is dropped, and later ones are taken half as often.
    static constexpr std::size_t mostSamples = 256;
    static constexpr std::size_t mostSharesInSample = 64;

    /// Takes a census, which is later than all before it. Throws Cancelled or a BudgetError, and is then of
    /// no use.
    void add(const State& state, const LifeByGenome& life, const std::vector<Species>& species,
             Genome founder, const Machine& machine, const Progress& progress);

    bool operator==(const Descent&) const = default;
    [[nodiscard]] const Branch* find(Genome genome) const;
    [[nodiscard]] bool isAlive(const Branch& branch) const { return branch.last == samples.back().step; }

    std::vector<Branch> branches;     ///< The earliest first.
    std::vector<ShareSample> samples; ///< At even spaces, but for the last, which is of the latest census.
    std::int64_t sampleInterval = 1;  ///< Those but the last are at least so many steps apart.
};

/// The tree in Newick's notation. Every species is a tip, and lengths are in steps.
std::string newickOf(const Descent& descent);

} // namespace cellarium::desert
