#pragma once

#include "equations/language/formula.hpp"
#include "simd/isa.hpp"

/// exp and its like, from SLEEF, which is loaded when one is first needed. Its functions that are marked
/// "cinz" use no fused arithmetic, and give the same bits at every width and on every processor.
namespace cellarium::equations {

/// For uniform values. `second` is for those that take two arguments.
double elementary(Elementary function, double first, double second);

/// The address of the function for one vector of floats. They are right within one unit in the last place,
/// or 3.5 where SLEEF has a quicker one of that accuracy.
void* vectorFunction(Elementary function, simd::Isa isa);

/// The floats in one vector.
int lanesOf(simd::Isa isa);

} // namespace cellarium::equations
