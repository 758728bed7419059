#pragma once

#include "base/memory.hpp"
#include "base/progress.hpp"
#include "io/colour_list.hpp"

namespace cellarium::io {

/// One palette for all frames of a GIF. It is exact if they have no more than mostColours.
///
/// Otherwise colours are counted in bins, by the top six bits of each channel. The bins are parted into
/// boxes, each time by cutting the box with the largest squared error at its mean, along its widest channel
/// (after Heckbert, "Color image quantization for frame buffer display", 1982).
class FilmPalette {
public:
    /// A GIF's last colour is for the pixels that a frame leaves as they were.
    static constexpr std::size_t mostColours = 255;

    explicit FilmPalette(const MemoryAccount& memory);

    /// Counts the colours of a frame's row, which it makes opaque. It may clear bits that cannot matter any
    /// more, so that the frame compresses better.
    void count(std::span<Pixel> row);

    /// Call once, after the last frame. Throws Cancelled.
    const std::vector<Pixel>& choose(const Progress& progress);
    /// Then gives pixels that were counted the number of the nearest of those colours.
    void number(std::span<const Pixel> pixels, std::uint8_t* numbers);

private:
    ColourList exact_{mostColours};
    CountedVector<std::uint64_t> counts_; ///< By bin.
    std::vector<Pixel> chosen_;
    CountedVector<std::uint8_t> nearest_; ///< By bin: a place in chosen_.
};

} // namespace cellarium::io
