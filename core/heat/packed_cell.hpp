#pragma once

#include <cstdint>

/// Constants only, so that kernels may include this.
namespace cellarium::heat {

/// A cell's Properties in one word: its material, whether it is fixed, the material's capacity, and its
/// source in quanta, with the sign.
using PackedCell = std::int32_t;
inline constexpr PackedCell materialBits = 7;
inline constexpr PackedCell fixedBit = 8;
inline constexpr int capacityShift = 4;
inline constexpr PackedCell capacityBits = 7;
inline constexpr int sourceShift = 8;

/// What is known of a whole row, so that most rows need no search for the places where energy comes or goes.
struct RowSummary {
    bool anyFixed;
    bool allFixed;
    bool anySource;
};

} // namespace cellarium::heat
