#pragma once

#include "base/memory.hpp"
#include "base/progress.hpp"

namespace cellarium {

/// For work on data that belongs to no world: where its memory is booked, and what cancels it. A function
/// that takes one may throw a BudgetError or Cancelled.
struct WorkContext {
    const MemoryAccount& memory;
    const Progress& progress;
};

} // namespace cellarium
