#pragma once

#include "life/objects/fate.hpp"

namespace cellarium::life {

/// The least and the greatest rule of a family (see RuleTransitions) in which a pattern runs the same, cell
/// for cell, from its first generation on and for ever. It does so in just those rules that lie between the
/// two. B0 stays as it is, and with it S8 where B0 is on, because they say what the background does.
struct RuleRange {
    /// The sum of the populations that are looked at, at most. Decaying cells count eightfold.
    static constexpr std::int64_t mostCells = 1 << 23;

    std::string minimum;
    std::string maximum;
    int freeTransitions = 0; ///< The range has 2 to the power of this many rules.
};

// These two give nothing for a rule without RuleTransitions, or past the limit. They may throw Cancelled.

/// For a pattern that has died out, or comes again after the period in surroundings that are the same.
std::optional<RuleRange> ruleRangeOfRepeat(const Pattern& pattern, const Fate& fate, std::int64_t period,
                                           const RunContext& context, const Progress& progress);
/// For a pattern in the plane that has turned into a settled scene, whose objects need no common period.
std::optional<RuleRange> ruleRangeOfAsh(const Pattern& pattern, const Fate& fate, const RunContext& context,
                                        const Progress& progress);

} // namespace cellarium::life
