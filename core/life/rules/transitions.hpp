#pragma once

#include "life/rules/rule.hpp"
#include "life/rules/rule_table.hpp"

#include <random>

namespace cellarium::life {

/// The smallest thing that a rule's notation can switch: a count with its Hensel letter, a bare count among
/// hexagons or von Neumann's four neighbours, or one entry of a MAP.
struct Transition {
    NineCells example = 0; ///< The live cells. The centre is among them in a survival.
    char letter = 0;       ///< 0 where there is none.
    RuleTable entries;     ///< All of a rule's table that it stands for.

    [[nodiscard]] bool isSurvival() const { return (example & nine::centre) != 0; }
    /// Of live neighbours.
    [[nodiscard]] int count() const;
    /// "6i", or "8".
    [[nodiscard]] std::string arrangement() const;
    /// "B6i", or "S8".
    [[nodiscard]] std::string name() const;
};

/// A rule as the set of its transitions, from which others of its family are made: those with the same
/// neighbours and states. The family of a birth/survival rule of eight neighbours is that of all isotropic
/// ones.
class RuleTransitions {
public:
    /// For birth/survival and MAP rules, and their Generations and History forms.
    static std::optional<RuleTransitions> of(const Rule& rule);

    /// All that the family has: births first, and by count and letter.
    [[nodiscard]] std::span<const Transition> all() const { return all_; }
    /// The one that decides on a cell with these live cells around it.
    [[nodiscard]] const Transition& at(NineCells live) const;
    [[nodiscard]] bool has(const Transition& transition) const { return table_[transition.example]; }
    /// Whether the rule has some, but not all, of the births or survivals of this one's count.
    [[nodiscard]] bool tellsApart(const Transition& transition) const;
    [[nodiscard]] bool isMap() const { return isMap_; }
    /// As the rule is written. Under B0 that is not what happens to the cells that are kept: see Rule.
    [[nodiscard]] const RuleTable& table() const { return table_; }

    /// The entries of all transitions that have one of these.
    [[nodiscard]] RuleTable wholeTransitionsOf(const RuleTable& entries) const;
    /// The standard spelling of the rule with this table, which consists of whole transitions. Throws an
    /// Error if the family has none, as with B0 and more than two states.
    [[nodiscard]] std::string textWith(const RuleTable& table) const;

    /// A table from the least to the greatest, each as likely as any other.
    [[nodiscard]] RuleTable randomBetween(const RuleTable& least, const RuleTable& greatest,
                                          std::mt19937_64& random) const;
    /// Nearly all tables make soups explode. These have few births, and so mostly do not.
    [[nodiscard]] RuleTable randomTable(std::mt19937_64& random) const;
    /// One to switch, for a neighbouring rule. It leaves the background alone, and adds no birth by which any
    /// soup explodes.
    [[nodiscard]] const Transition& randomSwitch(std::mt19937_64& random) const;

private:
    RuleTransitions() = default;

    std::span<const Transition> all_;
    RuleTable table_;
    NineCells neighbours_ = nine::moore;
    int states_ = 2;
    bool isMap_ = false;
    bool keepsHistory_ = false;
};

} // namespace cellarium::life
