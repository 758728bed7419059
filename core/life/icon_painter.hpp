#pragma once

#include "life/cells/engine.hpp"

namespace cellarium::life {

/// Why the icons in the rule's file cannot be read. Empty if they can, or if it has none.
std::string faultOfIcons(const Rule& rule);

/// Paints each cell as its state's icon, with Viewport::detail pixels a side. False, with nothing painted, if
/// the cells are too small or hexagons, or if the rule has no icons that can be read.
bool paintIcons(const Engine& engine, const Viewport& viewport, Image& image);

} // namespace cellarium::life
