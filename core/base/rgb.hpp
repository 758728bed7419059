#pragma once

#include <cstdint>

namespace cellarium {

/// An sRGB colour.
struct Rgb {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    bool operator==(const Rgb&) const = default;

    /// From 0xRRGGBB. Higher bits are ignored.
    static constexpr Rgb fromHex(std::uint32_t hex) {
        return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
                static_cast<std::uint8_t>(hex)};
    }
    [[nodiscard]] constexpr std::uint32_t hex() const {
        return static_cast<std::uint32_t>(red << 16 | green << 8 | blue);
    }
};

} // namespace cellarium
