#pragma once

/// Fixed patterns that give the landscape its grain, as plain data that kernels may use too.
namespace cellarium::desert {

enum class Texture {
    Grain,      ///< From 0 to 1, and unrelated from pixel to pixel.
    Crowns,     ///< Round bushes from above: 0 in the middle of each, and up to 1 between them.
    CrownLight, ///< From -1 on their shaded side to 1 on the lit one.
    Ripples,    ///< From -1 to 1, in wavy lines.
    Crags,      ///< From about -1 to 1: the light on broken stone.
};
inline constexpr int textureCount = 5;

/// A texture repeats after this many pixels, across and down. It is a power of two.
inline constexpr int texturePeriod = 256;
/// Each row repeats its start, so that a whole vector can be loaded from any place in the period.
inline constexpr int textureRowLength = texturePeriod + 16;

/// One row of every texture, and the place in them of a run's first pixel.
struct TextureRows {
    const float* rows[textureCount]{};
    int start = 0;
};

/// For a run that starts this many pixels from the world's top left corner, so that textures move with the
/// land.
TextureRows texturesAt(int x, int y);

} // namespace cellarium::desert
