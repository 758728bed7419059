// Plain loops, which the compiler vectorises.

#include "base/hash.hpp"
#include "fields/row_kernels.hpp"

namespace cellarium::fields {
namespace {

[[gnu::flatten]] std::uint64_t hashPairs(const float* high, const float* low, int count, std::uint64_t key) {
    std::uint64_t sum = 0;
    for (int x = 0; x < count; ++x) {
        const std::uint64_t pair = std::uint64_t{__builtin_bit_cast(std::uint32_t, high[x])} << 32 |
                                   __builtin_bit_cast(std::uint32_t, low[x]);
        sum += scramble(scramble(key + x) ^ pair);
    }
    return sum;
}

QuantaMoved writeQuanta(const float* values, std::size_t count, float quantaPerUnit, float limit,
                        float* cells) {
    constexpr float rounder = 1 << 23; // A float of this size has no fraction.
    constexpr std::size_t batch = 256; // So many changes, each below 2^23, fit 32 bits.
    const float quantum = 1 / quantaPerUnit;
    const auto most = static_cast<std::int32_t>(limit);
    QuantaMoved moved{};
    for (std::size_t start = 0; start < count; start += batch) {
        const std::size_t end = start + batch < count ? start + batch : count;
        std::int32_t added = 0;
        std::int32_t net = 0;
        for (std::size_t x = start; x < end; ++x) {
            const auto wanted = static_cast<std::int32_t>(values[x] * quantaPerUnit + rounder - rounder);
            const std::int32_t quanta = wanted < most ? wanted : most;
            const std::int32_t change = quanta - static_cast<std::int32_t>(cells[x] * quantaPerUnit);
            added += change > 0 ? change : 0;
            net += change;
            cells[x] = static_cast<float>(quanta) * quantum;
        }
        moved = {moved.added + added, moved.removed + added - net};
    }
    return moved;
}

constexpr RowKernels rowKernels{hashPairs, writeQuanta};

} // namespace
} // namespace cellarium::fields

CELLARIUM_DEFINE_KERNELS(cellarium::fields::RowKernels, {cellarium::fields::rowKernels})
