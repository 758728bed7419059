#pragma once

#include "desert/state.hpp"

namespace cellarium::desert {

/// A lake that has filled its basin, and runs over.
struct Spill {
    int x = 0; ///< Of the lowest place on the basin's rim.
    int y = 0;
    double depth = 0;       ///< Of the basin below that.
    std::int64_t cells = 0; ///< That the lake covers.
};

/// All of a basin at least 2 deep and 25 cells large, the largest first. Throws Cancelled or a BudgetError.
std::vector<Spill> findSpills(const State& state, const Parameters& parameters, const MemoryAccount& memory,
                              const Progress& progress);

} // namespace cellarium::desert
