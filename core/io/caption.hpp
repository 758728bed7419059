#pragma once

#include "world/world.hpp"

/// The strip below a picture that gives its step and its legend.
namespace cellarium::io {

/// In pixels, below a picture of this width. It does not depend on the step or the range.
int captionHeight(const World& world, const PaintStyle& style, int width);

/// What does not fit the image is cut off. The style's range has been fitted.
void paintCaption(const World& world, const PaintStyle& style, Image& image);

} // namespace cellarium::io
