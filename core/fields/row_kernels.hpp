#pragma once

#include "simd/dispatch.hpp"

#include <cstddef>
#include <cstdint>

/// Loops over a row of a plane that gain much from wide vectors.
namespace cellarium::fields {

/// In quanta. Neither is negative.
struct QuantaMoved {
    std::int64_t added;
    std::int64_t removed;
};

struct RowKernels {
    /// The sum of a hash of each two floats and their place, key + x.
    std::uint64_t (*hashPairs)(const float* high, const float* low, int count, std::uint64_t key);
    /// Stores values from 0 up, rounded to whole quanta and at most `limit` of them.
    QuantaMoved (*writeQuanta)(const float* values, std::size_t count, float quantaPerUnit, float limit,
                               float* cells);
};

} // namespace cellarium::fields

CELLARIUM_DECLARE_KERNELS(cellarium::fields::RowKernels)
