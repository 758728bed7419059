#pragma once

#include <cstdint>

namespace cellarium::life {

/// The state that never changes and kills its live neighbours.
inline constexpr int wallState = 6;

/// A cell's next state under History or Super. Bit s of `near` tells whether a neighbour has the state s, and
/// `lives` is the two-state rule's verdict on the odd states.
int nextWithHistory(int state, std::uint32_t near, bool lives);

} // namespace cellarium::life
