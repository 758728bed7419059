#pragma once

#include "image/image.hpp"
#include "image/ramp.hpp"

#include <algorithm>

namespace cellarium::life {

/// How cells appear on the white canvas or the dark one.
struct Palette {
    bool dark = false;

    /// A square with any live cell is at least this strong, so a lone glider shows at every zoom.
    static constexpr double faintest = 0.55;

    [[nodiscard]] constexpr Rgb background() const { return Rgb::fromHex(dark ? 0x14161a : 0xffffff); }
    [[nodiscard]] constexpr Rgb shown(Rgb cell) const {
        return dark && cell == Rgb{} ? Rgb{255, 255, 255} : cell;
    }
    /// How strongly a square shows, when a share above 0 of its cells is alive. Half alive is full strength.
    static constexpr double strength(double share) {
        return faintest + (1 - faintest) * std::min(2 * share, 1.0);
    }
    [[nodiscard]] Pixel square(Rgb cell, double share) const {
        return toPixel(blend(background(), shown(cell), strength(share)));
    }
};

} // namespace cellarium::life
