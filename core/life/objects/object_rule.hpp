#pragma once

#include "life/objects/figure.hpp"

namespace cellarium::life {

/// What the analysis needs to know of a rule of any family.
class ObjectRule {
public:
    /// A History or Super rule runs withoutTrail().
    explicit ObjectRule(const Rule& rule);
    /// Each thread keeps its last one, since making it takes longer than most work on a small pattern.
    static std::shared_ptr<const ObjectRule> shared(const Rule& rule);

    [[nodiscard]] const Rule& rule() const { return rule_; }
    /// Lists are always of an even generation, so a period is a multiple of this: 2 under B0, and
    /// otherwise 1.
    [[nodiscard]] int phases() const { return phases_; }
    /// Cells that are further apart than this, across or down, have no neighbour in common.
    [[nodiscard]] std::int64_t contactDistance() const { return std::int64_t{2} * rule_.range(); }

    /// Rules of two states and Generations rules have. Others may give their states a direction.
    [[nodiscard]] bool hasApgcodes() const;
    /// Those of orientationsOf() in which the rule is the same. Without apgcodes, only the first is sure.
    [[nodiscard]] const std::vector<Transform>& symmetries() const { return symmetries_; }

    /// In the plane. The range must be 1.
    [[nodiscard]] Figure next(const Figure& figure, std::int64_t generation) const;

    /// Whether a table of the 512 neighbourhoods says all about a rule. The members below need that.
    static bool fitsTable(const Rule& rule) { return rule.states() == 2 && rule.range() == 1; }
    [[nodiscard]] bool hasTable() const { return fitsTable(rule_); }
    [[nodiscard]] const RuleTable& tableAt(std::int64_t generation) const {
        return tables_[generation % phases_];
    }
    [[nodiscard]] bool lives(NineCells live, std::int64_t generation) const {
        return tableAt(generation)[live];
    }
    [[nodiscard]] CellList next(const CellList& cells, std::int64_t generation) const;

private:
    Rule rule_;
    int phases_;
    std::array<RuleTable, 2>
        tables_; ///< By phase: where state 1 arises. Also for Generations rules of range 1.
    std::vector<Transform> symmetries_;
};

} // namespace cellarium::life
