#pragma once

#include "base/function_ref.hpp"

/// The memory of processes, in bytes, as Linux counts it.
namespace cellarium::bench {

/// What this process has in memory now.
double residentBytes();

/// How far this process grows during the work.
double peakGrowthDuring(FunctionRef<void()> work);

/// The peak of the program that the work starts and waits for, as last seen before it ends. 0 if it was
/// never seen.
double peakOfChildDuring(FunctionRef<void()> work);

} // namespace cellarium::bench
