#pragma once

#include "base/memory.hpp"
#include "base/workers.hpp"
#include "simd/isa.hpp"

namespace cellarium {

/// What a world may use. None of it changes a result.
struct Machine {
    simd::Isa isa = simd::bestIsa();
    Workers workers{};
    std::size_t memoryBudget = defaultMemoryBudget(); ///< In bytes, for one world.
};

} // namespace cellarium
