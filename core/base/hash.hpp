#pragma once

#include <cstdint>

namespace cellarium {

/// A bijection that spreads every input bit over the result (the SplitMix64 finaliser). Random values
/// come from hashing a seed and a place, so they do not depend on the order of work.
constexpr std::uint64_t scramble(std::uint64_t x) {
    x += 0x9e3779b97f4a7c15;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

} // namespace cellarium
