#pragma once

#include "base/rgb.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace cellarium {

/// 0xAARRGGBB, as in Qt's 32-bit formats. Pixels are either opaque or `transparent`.
using Pixel = std::uint32_t;
inline constexpr Pixel transparent = 0;

constexpr Pixel toPixel(Rgb colour) {
    return 0xff000000 | colour.hex();
}

/// Rows of pixels, top first, without padding.
class Image {
public:
    Image() = default;
    Image(int width, int height, Pixel fill = transparent)
        : width_(width), height_(height), pixels_(static_cast<std::size_t>(width) * height, fill) {}

    /// Keeps the memory where it can, and leaves the pixels' values unspecified.
    void resize(int width, int height) {
        width_ = width;
        height_ = height;
        pixels_.resize(static_cast<std::size_t>(width) * height);
    }

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] std::span<Pixel> pixels() { return pixels_; }
    [[nodiscard]] std::span<const Pixel> pixels() const { return pixels_; }
    [[nodiscard]] Pixel* row(int y) { return pixels_.data() + static_cast<std::size_t>(y) * width_; }
    [[nodiscard]] const Pixel* row(int y) const {
        return pixels_.data() + static_cast<std::size_t>(y) * width_;
    }

    bool operator==(const Image&) const = default;

private:
    int width_ = 0;
    int height_ = 0;
    std::vector<Pixel> pixels_;
};

} // namespace cellarium
