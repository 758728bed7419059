#pragma once

#include "desert/view/view_kernels.hpp"

namespace cellarium::desert {

/// Zeros after each line of a sprite, so that it can be read in whole vectors.
inline constexpr int spritePadding = 16;

/// A small picture in two colours that are chosen later. Each row of pixels is three lines of floats: how
/// much of the background it hides, how much of the main colour it adds, and how much of the accent.
struct Sprite {
    int left; ///< Of its first pixel, from the foot.
    int top;
    int width;
    int height;
    const float* lines; ///< `width + spritePadding` apart.
};

/// A sprite in its colours, whose channels go from 0 to 255.
struct Stamp {
    const Sprite* sprite;
    float main[3];
    float accent[3];
};

/// The pixels that one thread may draw on: columns and rows of an image, up to but not including the ends.
struct PixelWindow {
    std::uint32_t* pixels; ///< The image's first.
    int stride;
    int left;
    int top;
    int right;
    int bottom;
};

/// A value between two cells follows from the four around it.
inline constexpr int splineTaps = 4;
/// The floats from one tap's weights to the next.
inline constexpr int mostSplineSteps = 64;

/// One row of pixels of smooth ground.
struct GroundRow {
    /// The four rows of cells around it. Each is a widened line for every SurfaceValue that is smoothed.
    const float* cells[splineTaps];
    std::ptrdiff_t lineStride;
    float weights[splineTaps];
    TextureRows textures;
    float roughness; ///< From 0 to 1: how much ripples and crags show.
    int count;
};

struct CloseUpKernels {
    /// Writes `steps` values for each of `count` gaps, of which the first lies between cells[1] and cells[2].
    /// It may write a vector past them.
    void (*widen)(const float* cells, int count, int steps, const float* weights, float* line);
    void (*paintGround)(const GroundRow& row, const Scenery& scenery, std::uint32_t* pixels);
    /// With its foot on the pixel (x, y).
    void (*stamp)(const Stamp& stamp, int x, int y, const PixelWindow& window);
};

} // namespace cellarium::desert

CELLARIUM_DECLARE_KERNELS(cellarium::desert::CloseUpKernels)
