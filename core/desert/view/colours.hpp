#pragma once

#include "desert/floats.hpp"
#include "desert/view/view_kernels.hpp"

/// Vectors of colours. For *.kernel.cpp files only.
namespace cellarium::desert {
namespace {

/// Each channel from 0 to 255.
struct Colours {
    Floats red, green, blue;
};

constexpr float channelOf(std::uint32_t hex, int shift) {
    return static_cast<float>(hex >> shift & 0xff);
}

inline Colours coloursOf(std::uint32_t hex) {
    return {channelOf(hex, 16), channelOf(hex, 8), channelOf(hex, 0)};
}

inline Colours blended(const Colours& from, const Colours& to, Floats share) {
    return {from.red + (to.red - from.red) * share, from.green + (to.green - from.green) * share,
            from.blue + (to.blue - from.blue) * share};
}

/// Adds the part of each segment that lies below the position, which needs no table look-up.
template <int Count>
Colours onRamp(const std::uint32_t (&stops)[Count], Floats position) {
    Colours colours = coloursOf(stops[0]);
    for (int stop = 1; stop < Count; ++stop) {
        const Floats share =
            saturated(position * static_cast<float>(Count - 1) - static_cast<float>(stop - 1));
        const auto rise = [&](int shift) {
            return share * (channelOf(stops[stop], shift) - channelOf(stops[stop - 1], shift));
        };
        colours = {colours.red + rise(16), colours.green + rise(8), colours.blue + rise(0)};
    }
    return colours;
}

inline Ints toPixels(const Colours& colours) {
    const auto byte = [](Floats channel) { return xsimd::to_int(atMost(positivePart(channel + 0.5F), 255)); };
    return Ints(~0xffffff) | byte(colours.red) << 16 | byte(colours.green) << 8 | byte(colours.blue);
}

inline Colours coloursOfPixels(Ints pixels) {
    return {xsimd::to_float(pixels >> 16 & Ints(0xff)), xsimd::to_float(pixels >> 8 & Ints(0xff)),
            xsimd::to_float(pixels & Ints(0xff))};
}

inline Colours scaled(const Colours& colours, Floats factor) {
    return {colours.red * factor, colours.green * factor, colours.blue * factor};
}

inline Colours operator+(const Colours& a, const Colours& b) {
    return {a.red + b.red, a.green + b.green, a.blue + b.blue};
}

inline Colours underSky(const Colours& colours, const Scenery& scenery, Floats cloud) {
    return {desert::underSky(colours.red, 0, scenery.night, cloud),
            desert::underSky(colours.green, 1, scenery.night, cloud),
            desert::underSky(colours.blue, 2, scenery.night, cloud)};
}

/// For the vector that starts x pixels into a run.
inline Floats textureAt(const TextureRows& textures, Texture texture, int x) {
    return load(textures.rows[static_cast<int>(texture)] + ((textures.start + x) & (texturePeriod - 1)));
}

/// Sets `count` pixels, and none past them. coloursAt(x) gives the vector that starts at x.
template <class ColoursAt>
void paintVectors(int count, std::uint32_t* pixels, const ColoursAt& coloursAt) {
    auto* out = reinterpret_cast<std::int32_t*>(pixels);
    std::int32_t tail[lanes];
    for (int x = 0; x < count; x += lanes) {
        toPixels(coloursAt(x)).store_unaligned(x + lanes <= count ? out + x : tail);
    }
    const int left = count % lanes;
    __builtin_memcpy(out + count - left, tail, left * sizeof(tail[0]));
}

} // namespace
} // namespace cellarium::desert
