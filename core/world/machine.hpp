#pragma once

#include "base/memory.hpp"
#include "base/system_limits.hpp"
#include "base/workers.hpp"
#include "simd/isa.hpp"

namespace cellarium {

/// What a world may use. None of it changes a result.
struct Machine {
    simd::Isa isa = simd::bestIsa();
    Workers workers{};
    MemoryAccount memory{defaultMemoryBudget()}; ///< Copies of a Machine draw on the same.
};

} // namespace cellarium
