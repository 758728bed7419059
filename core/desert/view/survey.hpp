#pragma once

#include "desert/state.hpp"
#include "desert/view/view_kernels.hpp"

namespace cellarium::desert {

/// Counts every cell afresh, so that the ledger can be checked against it. Water includes the lakes.
Survey survey(const State& state, const Machine& machine, const Progress& progress = Progress());
/// Those that are not outside.
double cellsInWorld(const Grid& grid, const Survey& totals);
/// As State::holdings.
std::vector<std::int64_t> holdingsOf(const Survey& totals);

/// The fields and land of `count` cells from (x, y) rightwards.
CellRun runAt(const State& state, int x, int y, int count);

} // namespace cellarium::desert
