#pragma once

#include "heat/views/shading.hpp"

namespace cellarium::heat {

/// Draws the body in perspective, in front of the far walls of its box. Air is clear. With `cutAway`, the
/// column between the focus and the eye's corner is left out, and warm air glows on the two cut faces.
void paintVolume(const Shading& shading, const Viewport& viewport, bool cutAway, const Workers& workers,
                 Image& image);

} // namespace cellarium::heat
