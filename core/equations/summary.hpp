#pragma once

#include "fields/state.hpp"

namespace cellarium::equations {

struct Summary {
    double mean = 0;
    double least = 0;
    double greatest = 0;
};

/// By field. The sums have one order on every Machine.
std::vector<Summary> summariesOf(const fields::State& state, const Machine& machine);

/// Waits until no cell has moved by a millionth of its field's size in 101 steps.
Watch watchForRest();

} // namespace cellarium::equations
