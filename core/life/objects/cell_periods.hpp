#pragma once

#include "life/objects/cycle.hpp"

namespace cellarium::life {

/// The least period of each cell that a still life or an oscillator ever has alive.
struct CellPeriods {
    CellList cells;
    std::vector<std::int64_t> periods; ///< One for each cell.

    /// How many cells have each period.
    [[nodiscard]] std::map<std::int64_t, std::int64_t> counts() const;
};

/// The cycle stays in its place and holds its phases. Throws Cancelled or a BudgetError.
CellPeriods cellPeriodsOf(const Cycle& cycle, WorkContext context);

} // namespace cellarium::life
