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

/// The first cell, by z, then y, then x, in which one of these planes is infinite or NaN.
std::optional<fields::Triple> firstNotFinite(const fields::Planes<float>& planes, int plane,
                                             fields::Triple size, simd::Isa isa);

/// Waits until no cell has moved by a millionth of its field's size in 101 steps.
Watch watchForRest();

} // namespace cellarium::equations
