#pragma once

#include "world/world_kind.hpp"

namespace cellarium::heat {

/// A world is steady when no cell has changed by 10^-5 since the last look, and its energy by at most 0.1% of
/// the power that passes through. The looks are 100 steps apart, and later a hundredth of the world's age: a
/// world that takes long to settle changes little in 100 steps, however far it still has to go.
Watch watchForBalance();

} // namespace cellarium::heat
