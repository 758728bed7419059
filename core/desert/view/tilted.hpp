#pragma once

#include "desert/view/row_sampler.hpp"
#include "world/world.hpp"

namespace cellarium::desert {

/// Paints Projection::Tilted: a block of the land, without perspective, covered with the picture that
/// `paintTop` gives of the same scene and view. Throws a BudgetError.
void paintTilted(const Scene& scene, View view, const Viewport& viewport,
                 FunctionRef<void(const Viewport&, Image&)> paintTop, Image& image);

} // namespace cellarium::desert
