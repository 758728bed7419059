#pragma once

#include "life/grid.hpp"
#include "life/rule.hpp"

namespace cellarium::life {

/// A rule as pattern files spell it, which says more than who is born and who survives.
struct RuleText {
    Rule rule;
    Grid grid;            ///< From a suffix such as ":T30,20".
    bool history = false; ///< LifeHistory or LifeSuper: the cells have many states, and odd ones are alive.

    /// Throws an Error that names the rule or the shape of the grid.
    static RuleText parse(std::string_view text);
};

/// "B3/S23", "B36/S23:T30,20"
std::string ruleWithBounds(const Rule& rule, const Grid& grid);

} // namespace cellarium::life
