#pragma once

#include "world/world.hpp"

namespace cellarium::desert {

/// The desert's description. Its worlds are DesertWorlds.
const WorldKind& kind();

} // namespace cellarium::desert
