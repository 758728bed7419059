#pragma once

#include "world/world_kind.hpp"

namespace cellarium::equations {

/// Waits until no cell has moved by a millionth of its field's size in 101 steps, and all rates are small. It
/// throws a LimitError once rounding has stopped every cell while a rate is not.
Watch watchForRest();

} // namespace cellarium::equations
