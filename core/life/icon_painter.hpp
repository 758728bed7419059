#pragma once

#include "life/cells/engine.hpp"

namespace cellarium::life {

/// Paints each cell as its state's icon, with Viewport::detail pixels a side. False, with nothing painted, if
/// the rule has no icons, or if the cells are too small, hexagons, or of one state but of several colours.
bool paintIcons(const Engine& engine, const Viewport& viewport, Palette palette, Image& image);

} // namespace cellarium::life
