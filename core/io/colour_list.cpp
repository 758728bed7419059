#include "io/colour_list.hpp"

#include <algorithm>
#include <array>

namespace cellarium::io {
namespace {

/// For Life's usual two or three colours: compares each pixel with all, in a loop that is vectorised. False
/// if a pixel has none of them.
template <std::size_t count>
bool numberByComparing(const std::vector<Pixel>& known, std::span<const Pixel> pixels,
                       std::uint8_t* numbers) {
    std::array<Pixel, count> colours{};
    std::copy_n(known.begin(), count, colours.begin());
    Pixel allKnown = ~Pixel{0};
    for (std::size_t x = 0; x < pixels.size(); ++x) {
        Pixel isKnown = 0;
        Pixel number = 0;
#pragma GCC unroll 4
        for (Pixel index = 0; index < count; ++index) {
            const Pixel matches = pixels[x] == colours[index] ? ~Pixel{0} : 0;
            isKnown |= matches;
            number |= matches & index;
        }
        allKnown &= isKnown;
        numbers[x] = static_cast<std::uint8_t>(number);
    }
    return allKnown != 0;
}

} // namespace

bool ColourList::number(std::span<const Pixel> pixels, std::uint8_t* numbers) {
    constexpr std::array byCount{numberByComparing<1>, numberByComparing<2>, numberByComparing<3>,
                                 numberByComparing<4>};
    if (hasOverflowed_) {
        return false;
    }
    if (!colours_.empty() && colours_.size() <= byCount.size() &&
        byCount[colours_.size() - 1](colours_, pixels, numbers)) {
        return true;
    }
    Slot* const slots = slots_.data();
    for (const Pixel pixel : pixels) {
        std::size_t slot = pixel * 0x9e3779b1 >> (32 - slotBits);
        while (slots[slot].colour != pixel && slots[slot].number >= 0) {
            slot = (slot + 1) % (1 << slotBits);
        }
        if (slots[slot].number < 0) {
            if (colours_.size() == most_) {
                hasOverflowed_ = true;
                return false;
            }
            slots[slot] = {pixel, static_cast<int>(colours_.size())};
            colours_.push_back(pixel);
        }
        *numbers++ = static_cast<std::uint8_t>(slots[slot].number);
    }
    return true;
}

} // namespace cellarium::io
