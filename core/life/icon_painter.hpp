#pragma once

#include "life/cells/engine.hpp"

namespace cellarium::life {

/// Paints each cell as its state's icon, with Viewport::detail pixels a side. False, with nothing painted, if
/// the cells are too small or hexagons, or if the rule has no icons that can be read.
bool paintIcons(const Engine& engine, const Viewport& viewport, Image& image);

} // namespace cellarium::life
