#pragma once

#include "simd/dispatch.hpp"

namespace cellarium::bench {

/// Models as one would write them by hand, for the compiler to vectorise. Each takes one step on a torus.
/// `before` and `after` have side × side floats for each field, one field after the other.
struct HandWritten {
    using Step = void (*)(const float* before, float* after, int side);
    Step grayScott;
    Step rietkerk;
    Step brusselator;
};

} // namespace cellarium::bench

CELLARIUM_DECLARE_KERNELS(cellarium::bench::HandWritten)
