#pragma once

#include "image/image.hpp"

namespace cellarium::io {

/// Numbers the colours of pictures in the order in which they come, for formats that have a palette.
class ColourList {
public:
    /// `most` is at most 256.
    explicit ColourList(std::size_t most) : most_(most) {}

    /// Gives each pixel its colour's number, and adds the colours that are new. False, from then on, if there
    /// are too many.
    bool number(std::span<const Pixel> pixels, std::uint8_t* numbers);

    [[nodiscard]] bool hasOverflowed() const { return hasOverflowed_; }
    [[nodiscard]] const std::vector<Pixel>& colours() const { return colours_; }

private:
    static constexpr int slotBits = 12;
    /// Of a hash table, which is so sparse that nearly every colour lies in its own slot.
    struct Slot {
        Pixel colour = 0;
        int number = -1;
    };

    std::size_t most_;
    std::vector<Pixel> colours_;
    std::vector<Slot> slots_ = std::vector<Slot>(1 << slotBits);
    bool hasOverflowed_ = false;
};

} // namespace cellarium::io
