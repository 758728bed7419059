#include "desert/story/descent.hpp"

#include "base/assert.hpp"
#include "desert/story/names.hpp"
#include "desert/story/parentage.hpp"

#include <fmt/format.h>
#include <span>

namespace cellarium::desert {
namespace {

/// The extinct go before the living, and the rare before those that once were common.
void forgetLeastBranch(std::vector<Branch>& branches, std::int64_t step,
                       const std::vector<Species>& species) {
    const auto worth = [&](const Branch& branch) {
        const bool isAlive = branch.last == step;
        return std::tuple(isAlive && std::ranges::count(species, branch.genome, &Species::genome) > 0,
                          isAlive, branch.peak);
    };
    const auto least = std::ranges::min_element(branches, {}, worth);
    const auto index = static_cast<int>(least - branches.begin());
    for (Branch& later : std::span(least + 1, branches.end())) {
        later.parent = later.parent == index ? least->parent : later.parent - (later.parent > index ? 1 : 0);
    }
    branches.erase(least);
}

void addSample(Descent& descent, ShareSample sample) {
    std::vector<ShareSample>& samples = descent.samples;
    if (samples.size() >= 2 &&
        samples.back().step - samples[samples.size() - 2].step < descent.sampleInterval) {
        samples.pop_back(); // It was kept only for being the latest.
    }
    if (samples.size() == Descent::mostSamples) {
        for (std::size_t kept = 1; kept < Descent::mostSamples / 2; ++kept) {
            samples[kept] = std::move(samples[2 * kept]);
        }
        samples.resize(Descent::mostSamples / 2);
        descent.sampleInterval = samples[1].step - samples[0].step;
    }
    samples.push_back(std::move(sample));
}

/// A species goes on when another splits from it, but Newick names only the ends of lines. So a species' line
/// forks once for each of its children, and its name stands at the end. A child that became a species only
/// after its parent had died out forks at that end.
class NewickWriter {
public:
    explicit NewickWriter(const std::vector<Branch>& branches)
        : branches_(branches), children_(branches.size()) {
        for (int index = 0; index < std::ssize(branches); ++index) {
            (branches[index].parent == Branch::noParent ? roots_ : children_[branches[index].parent])
                .push_back(index);
        }
    }

    /// Lines that arose apart are joined at step 0.
    [[nodiscard]] std::string tree() const {
        std::string text;
        for (const int root : roots_) {
            text += (text.empty() ? "(" : ",") + lineOf(root, 0);
        }
        return text + (text.empty() ? ";\n" : ");\n");
    }

private:
    [[nodiscard]] std::string lineOf(int index, std::int64_t start) const {
        const std::vector<int>& children = children_[index];
        const auto stepAfterForks = [&](std::size_t count) {
            return count == 0 ? start : std::min(branches_[children[count - 1]].first, branches_[index].last);
        };
        std::string text = std::string(children.size(), '(') + nameOf(branches_[index].genome);
        std::ranges::replace(text, ' ', '_');
        text += fmt::format(":{}", branches_[index].last - stepAfterForks(children.size()));
        for (std::size_t count = children.size(); count > 0; --count) {
            text += fmt::format(",{}):{}", lineOf(children[count - 1], stepAfterForks(count)),
                                stepAfterForks(count) - stepAfterForks(count - 1));
        }
        return text;
    }

    const std::vector<Branch>& branches_;
    std::vector<std::vector<int>> children_; ///< The earliest first.
    std::vector<int> roots_;
};

} // namespace

const Branch* Descent::find(Genome genome) const {
    const auto branch = std::ranges::find(branches, genome, &Branch::genome);
    return branch == branches.end() ? nullptr : &*branch;
}

void Descent::add(const State& state, const LifeByGenome& life, const std::vector<Species>& species,
                  Genome founder, const Machine& machine, const Progress& progress) {
    CELLARIUM_ASSERT(samples.empty() || samples.back().step < state.step);
    std::vector<Genome> newcomers;
    for (const Species& one : species) {
        if (find(one.genome) == nullptr) {
            newcomers.push_back(one.genome);
        }
    }
    const std::vector<int> parents = findParents(newcomers, branches, state, founder, machine, progress);
    for (std::size_t i = 0; i < newcomers.size(); ++i) {
        branches.push_back({newcomers[i], parents[i], state.step, state.step});
    }

    const std::int64_t total = totalOf(life);
    ShareSample sample{state.step};
    for (Branch& branch : branches) {
        const auto found = life.find(branch.genome);
        const std::int64_t quanta = found == life.end() ? 0 : found->second;
        // Mutation may make an extinct genome again. It counts once it is a species again.
        if (quanta > 0 && (isSpecies(quanta, total) || isAlive(branch))) {
            const double share = static_cast<double>(quanta) / static_cast<double>(total);
            branch.last = state.step;
            branch.peak = std::max(branch.peak, share);
            sample.shares.push_back({branch.genome, share});
        }
    }
    sortCommonestFirst(sample.shares);
    sample.shares.resize(std::min(sample.shares.size(), mostSharesInSample));
    addSample(*this, std::move(sample));
    while (branches.size() > mostBranches) {
        forgetLeastBranch(branches, state.step, species);
    }
}

std::string newickOf(const Descent& descent) {
    return NewickWriter(descent.branches).tree();
}

} // namespace cellarium::desert
