#include "gui/desert/descent_layout.hpp"

#include <map>
#include <numeric>
#include <ranges>

namespace cellarium::gui {
namespace {

using desert::Branch;
using desert::Descent;

/// By branch.
std::vector<bool> branchesToShow(const Descent& descent, std::optional<desert::Genome> chosen) {
    constexpr std::size_t mostOfThePast = 28;
    constexpr std::size_t mostOfThePresent = 8;
    std::map<desert::Genome, double> areas;
    for (const desert::ShareSample& sample : descent.samples) {
        for (const desert::Species& species : sample.shares) {
            areas[species.genome] += species.share;
        }
    }
    std::vector<desert::Species> ranked;
    ranked.reserve(areas.size());
    for (const auto& [genome, area] : areas) {
        ranked.push_back({genome, area});
    }
    desert::sortCommonestFirst(ranked);
    ranked.resize(std::min(ranked.size(), mostOfThePast));
    const std::vector<desert::Species>& now = descent.samples.back().shares;
    std::copy_n(now.begin(), std::min(now.size(), mostOfThePresent), std::back_inserter(ranked));

    std::vector<bool> shown;
    shown.reserve(descent.branches.size());
    for (const Branch& branch : descent.branches) {
        shown.push_back(branch.genome == chosen ||
                        std::ranges::count(ranked, branch.genome, &desert::Species::genome) > 0);
    }
    return shown;
}

/// From the sample before it arose to the one after it died out, so that it comes to a point at both ends.
Spindle spindleOf(const Branch& branch, const std::vector<desert::ShareSample>& samples) {
    auto sample = std::ranges::lower_bound(samples, branch.first, {}, &desert::ShareSample::step);
    sample -= sample == samples.begin() ? 0 : 1;
    Spindle spindle{.branch = branch, .firstSample = static_cast<std::size_t>(sample - samples.begin())};
    for (bool hasEnded = false; sample != samples.end() && !hasEnded; ++sample) {
        const auto found = std::ranges::find(sample->shares, branch.genome, &desert::Species::genome);
        spindle.shares.push_back(found == sample->shares.end() ? 0 : found->share);
        hasEnded = sample->step > branch.last;
    }
    return spindle;
}

/// From top to bottom. A child lies on the side to which its hue has shifted, and the later that it arose,
/// the nearer: then the line to its parent passes only where its younger siblings are still to come.
void addInOrder(const std::vector<Spindle>& spindles, int parent, std::vector<int>& order) {
    std::vector<int> below;
    for (int child = parent + 1; child < std::ssize(spindles); ++child) {
        if (spindles[child].parent != parent) {
            continue;
        }
        const auto hueAt = [&](int index) { return desert::hueOf(spindles[index].branch.genome); };
        if (parent == Branch::noParent || static_cast<std::int8_t>(hueAt(child) - hueAt(parent)) < 0) {
            addInOrder(spindles, child, order);
        } else {
            below.push_back(child);
        }
    }
    if (parent != Branch::noParent) {
        order.push_back(parent);
    }
    for (const int child : below | std::views::reverse) {
        addInOrder(spindles, child, order);
    }
}

/// Lets the spindles fall against an edge in this order. Returns how far from it the middle of each comes to
/// rest.
std::vector<double> stacked(const std::vector<Spindle>& spindles, const std::vector<int>& order,
                            std::size_t sampleCount) {
    constexpr double gap = 0.04;
    std::vector<double> filled(sampleCount);
    std::vector<double> middles(spindles.size());
    for (const int index : order) {
        const Spindle& spindle = spindles[index];
        const std::span reach = std::span(filled).subspan(spindle.firstSample, spindle.shares.size());
        for (std::size_t i = 0; i < reach.size(); ++i) {
            middles[index] = std::max(middles[index], reach[i] + (spindle.shares[i] + gap) / 2);
        }
        for (std::size_t i = 0; i < reach.size(); ++i) {
            reach[i] = middles[index] + (spindle.shares[i] + gap) / 2;
        }
    }
    middles.push_back(std::ranges::max(filled)); // The far edge comes last.
    return middles;
}

} // namespace

DescentLayout layOut(const Descent& descent, std::optional<desert::Genome> chosen) {
    if (descent.branches.empty()) {
        return {};
    }
    const std::vector<bool> shown = branchesToShow(descent, chosen);
    DescentLayout layout;
    std::vector<Spindle>& spindles = layout.spindles;
    std::vector<int> standsFor; // By branch: its spindle, or else its nearest ancestor's.
    for (const Branch& branch : descent.branches) {
        const int parent = branch.parent == Branch::noParent ? Branch::noParent : standsFor[branch.parent];
        if (!shown[standsFor.size()]) {
            standsFor.push_back(parent);
            continue;
        }
        standsFor.push_back(static_cast<int>(spindles.size()));
        Spindle& spindle = spindles.emplace_back(spindleOf(branch, descent.samples));
        spindle.parent = parent;
        if (parent != Branch::noParent) { // An ancestor that has died out goes on as a line, up to the fork.
            std::vector<double>& line = spindles[parent].shares;
            line.resize(std::max(line.size(), spindle.firstSample - spindles[parent].firstSample + 1));
        }
    }

    // Halfway between the two ways of stacking them, there is still room for each, and the tree is centred.
    std::vector<int> order;
    addInOrder(spindles, Branch::noParent, order);
    const std::vector<double> fromTop = stacked(spindles, order, descent.samples.size());
    std::ranges::reverse(order);
    const std::vector<double> fromBottom = stacked(spindles, order, descent.samples.size());
    layout.height = fromTop.back();
    for (std::size_t i = 0; i < spindles.size(); ++i) {
        spindles[i].middle = std::midpoint(fromTop[i], layout.height - fromBottom[i]);
    }
    return layout;
}

} // namespace cellarium::gui
