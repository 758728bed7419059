#pragma once

#include <bit>
#include <cstdint>

namespace cellarium {

/// The bits from `first` up to `end`, as far as they lie in a word.
constexpr std::uint64_t bitsBetween(std::int64_t first, std::int64_t end) {
    const auto below = [](std::int64_t bit) {
        return bit >= 64 ? ~std::uint64_t{0} : bit <= 0 ? 0 : (std::uint64_t{1} << bit) - 1;
    };
    return below(end) & ~below(first);
}

/// One past the highest set bit.
constexpr int endOfBits(std::uint64_t bits) {
    return 64 - std::countl_zero(bits);
}

/// Calls visit(i) for each set bit i, from the lowest.
template <class Visit>
void forEachBit(std::uint64_t bits, Visit visit) {
    for (; bits != 0; bits &= bits - 1) {
        visit(std::countr_zero(bits));
    }
}

} // namespace cellarium
