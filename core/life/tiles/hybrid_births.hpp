#pragma once

#include "life/tiles/tile_pass.hpp"

namespace cellarium::life::tiles {

/// After a step of one generation from plane `now`, gives each newborn cell the mean of its parents'
/// colours. One whose colour differs from the last that stood there makes its patch restless.
///
/// Parents were alive and newborns were not, so tiles may do this at once, and in place.
void colourHybridBirths(Tile& tile, const Agenda& agenda, int now);

} // namespace cellarium::life::tiles
