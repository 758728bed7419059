#pragma once

#include <cellarium/big_int.hpp>
#include <cellarium/error.hpp>

#include <functional>
#include <stop_token>

namespace cellarium {

/// What a simulation may use of the machine. None of it changes a result.
struct Resources {
    int threads = 0;             ///< 0 is all cores that the process may use.
    std::string isa{};           ///< "sse2", "avx2", "avx512" or "neon"; empty is the best there is.
    std::size_t memoryBytes = 0; ///< 0 is half of the memory that the process may use.
};

/// x grows rightwards, y downwards and z upwards. In a flat world z is 0.
struct Coordinates {
    BigInt x{};
    BigInt y{};
    BigInt z{};
    bool operator==(const Coordinates&) const = default;
};

/// The cells from `first` on, so many along each axis.
struct Region {
    Coordinates first{};
    BigInt width{};
    BigInt height{};
    BigInt depth = 1;
    bool operator==(const Region&) const = default;
};

/// For watching and stopping a long call, which then throws Cancelled.
struct Control {
    std::stop_token stop{};
    /// Is told how much is done, from 0 to 1, on the caller's thread and at most 20 times a second. It must
    /// not throw, or use what is being worked on.
    std::function<void(double)> onProgress{};
};

} // namespace cellarium
