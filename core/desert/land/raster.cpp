#include "desert/land/raster.hpp"

#include <cmath>

namespace cellarium::desert {
namespace {

/// The old cells that one new cell takes in, along one axis.
struct Taps {
    int first;
    std::vector<double> weights;
};

/// A triangle as wide as two cells, old or new, whichever are larger. It stays symmetric at the ends, so that
/// a slope stays straight.
std::vector<Taps> tapsFor(int oldCount, int newCount) {
    const double scale = static_cast<double>(oldCount) / newCount;
    std::vector<Taps> all;
    for (int cell = 0; cell < newCount; ++cell) {
        const double middle = std::clamp((cell + 0.5) * scale - 0.5, 0.0, oldCount - 1.0);
        const double reach = std::max(std::min({scale, middle + 1, oldCount - middle}), 1.0);
        Taps taps{std::max(static_cast<int>(std::floor(middle - reach)) + 1, 0)};
        for (int old = taps.first; old < middle + reach && old < oldCount; ++old) {
            taps.weights.push_back(1 - std::abs(old - middle) / reach);
        }
        all.push_back(std::move(taps));
    }
    return all;
}

double weightedMean(const Raster& raster, const Taps& across, const Taps& down) {
    double sum = 0;
    double known = 0;
    double all = 0;
    for (std::size_t j = 0; j < down.weights.size(); ++j) {
        const double* row = &raster.values[(down.first + j) * raster.width + across.first];
        for (std::size_t i = 0; i < across.weights.size(); ++i) {
            const double weight = down.weights[j] * across.weights[i];
            all += weight;
            if (!std::isnan(row[i])) {
                sum += weight * row[i];
                known += weight;
            }
        }
    }
    return 2 * known >= all && std::isfinite(sum) ? sum / known : NAN;
}

} // namespace

Raster emptyRaster(std::int64_t width, std::int64_t height) {
    Raster raster{static_cast<int>(width), static_cast<int>(height)};
    raster.values.reserve(width * height);
    return raster;
}

std::optional<MapPlace> placeOfPart(std::optional<MapPlace> whole, const Rect& part) {
    if (whole) {
        whole->west += static_cast<double>(part.x) * whole->cellWidth;
        whole->north -= static_cast<double>(part.y) * whole->cellHeight;
    }
    return whole;
}

Raster cropped(Raster raster, const Rect& part, const Progress& progress) {
    if (part.width == raster.width && part.height == raster.height) {
        return raster;
    }
    for (std::int64_t y = 0; y < part.height; ++y) {
        progress.throwIfCancelled();
        for (std::int64_t x = 0; x < part.width; ++x) {
            raster.values[y * part.width + x] = raster.values[(part.y + y) * raster.width + part.x + x];
        }
    }
    raster.width = static_cast<int>(part.width);
    raster.height = static_cast<int>(part.height);
    raster.values.resize(part.width * part.height);
    raster.place = placeOfPart(raster.place, part);
    return raster;
}

Raster resampled(Raster raster, int width, int height, const Progress& progress) {
    if (width == raster.width && height == raster.height) {
        return raster;
    }
    Raster result = emptyRaster(width, height);
    result.hasRealHeights = raster.hasRealHeights;
    result.place = raster.place;
    if (result.place) {
        result.place->cellWidth *= static_cast<double>(raster.width) / width;
        result.place->cellHeight *= static_cast<double>(raster.height) / height;
    }
    const std::vector<Taps> columns = tapsFor(raster.width, width);
    CancelChecker checker(progress, 16);
    for (const Taps& down : tapsFor(raster.height, height)) {
        for (const Taps& across : columns) {
            checker.turn();
            result.values.push_back(weightedMean(raster, across, down));
        }
    }
    return result;
}

} // namespace cellarium::desert
