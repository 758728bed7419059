#include "io/film_palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace cellarium::io {
namespace {

constexpr std::uint32_t binCount = 1 << 18;

constexpr std::uint32_t binOf(Pixel pixel) {
    return (pixel >> 6 & 0x3f000) | (pixel >> 4 & 0xfc0) | (pixel >> 2 & 0x3f);
}

/// From 0 to 255, so that black and white stay as they are. Channel 0 is blue.
constexpr int channelOfBin(std::uint32_t bin, int channel) {
    const auto level = static_cast<int>(bin >> 6 * channel & 0x3f);
    return level << 2 | level >> 4;
}

/// Some of the bins that hold pixels.
struct BinBox {
    std::span<std::uint32_t> bins;
    std::array<double, 3> means{};
    std::array<double, 3> squaredErrors{};

    BinBox(std::span<std::uint32_t> some, std::span<const std::uint64_t> counts) : bins(some) {
        for (int channel = 0; channel < 3; ++channel) {
            double pixels = 0;
            double sum = 0;
            double squares = 0;
            for (const std::uint32_t bin : bins) {
                const auto count = static_cast<double>(counts[bin]);
                const double value = channelOfBin(bin, channel);
                pixels += count;
                sum += count * value;
                squares += count * value * value;
            }
            means[channel] = sum / pixels;
            squaredErrors[channel] = bins.size() > 1 ? squares - sum * means[channel] : 0;
        }
    }

    [[nodiscard]] double squaredError() const {
        return squaredErrors[0] + squaredErrors[1] + squaredErrors[2];
    }
    [[nodiscard]] Pixel meanColour() const {
        const auto channel = [this](int index) {
            return static_cast<std::uint8_t>(std::lround(means[index]));
        };
        return toPixel({channel(2), channel(1), channel(0)});
    }
};

std::uint8_t nearestToBin(std::uint32_t bin, std::span<const Pixel> colours) {
    int best = INT32_MAX; // The squared distance, and below it the colour's place.
    for (std::size_t place = 0; place < colours.size(); ++place) {
        const auto square = [&](int channel) {
            const int gap =
                static_cast<int>(colours[place] >> 8 * channel & 0xff) - channelOfBin(bin, channel);
            return gap * gap;
        };
        best = std::min(best, (square(0) + square(1) + square(2)) << 8 | static_cast<int>(place));
    }
    return static_cast<std::uint8_t>(best);
}

} // namespace

FilmPalette::FilmPalette(const MemoryAccount& memory)
    : counts_(binCount, memory), nearest_(binCount, memory) {}

void FilmPalette::count(std::span<Pixel> row) {
    const Pixel kept = exact_.hasOverflowed() ? 0xfcfcfc : 0xffffff;
    std::ranges::transform(row, row.begin(), [kept](Pixel pixel) { return (pixel & kept) | toPixel({}); });
    std::vector<std::uint8_t> unused(row.size());
    exact_.number(row, unused.data());
    for (const Pixel pixel : row) {
        ++counts_[binOf(pixel)];
    }
}

const std::vector<Pixel>& FilmPalette::choose(const Progress& progress) {
    if (!exact_.hasOverflowed()) {
        return exact_.colours();
    }
    std::vector<std::uint32_t> bins;
    for (std::uint32_t bin = 0; bin < binCount; ++bin) {
        if (counts_[bin] > 0) {
            bins.push_back(bin);
        }
    }
    std::vector<BinBox> boxes{{bins, counts_}};
    while (boxes.size() < mostColours) {
        progress.throwIfCancelled();
        BinBox& worst = *std::ranges::max_element(boxes, {}, &BinBox::squaredError);
        const auto channel =
            static_cast<int>(std::ranges::max_element(worst.squaredErrors) - worst.squaredErrors.begin());
        const std::span all = worst.bins;
        const std::size_t higher = std::ranges::partition(all, [&](std::uint32_t bin) {
                                       return channelOfBin(bin, channel) < worst.means[channel];
                                   }).size();
        if (higher == 0 || higher == all.size()) {
            break; // Each bin has a box of its own.
        }
        worst = {all.first(all.size() - higher), counts_};
        boxes.emplace_back(all.last(higher), counts_);
    }
    std::ranges::transform(boxes, std::back_inserter(chosen_), &BinBox::meanColour);
    CancelChecker checker(progress);
    for (const std::uint32_t bin : bins) {
        checker.turn();
        nearest_[bin] = nearestToBin(bin, chosen_);
    }
    return chosen_;
}

void FilmPalette::number(std::span<const Pixel> pixels, std::uint8_t* numbers) {
    if (!exact_.number(pixels, numbers)) {
        std::ranges::transform(pixels, numbers,
                               [nearest = nearest_.data()](Pixel pixel) { return nearest[binOf(pixel)]; });
    }
}

} // namespace cellarium::io
