#include "desert/land/height_map.hpp"

#include "base/naming_source.hpp"
#include "base/text.hpp"
#include "desert/land/raster.hpp"
#include "desert/model.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fmt/core.h>
#include <fstream>

namespace cellarium::desert {
namespace {

constexpr int firstByteOfPng = 0x89;

/// Files often hold a usual marker for missing data without declaring it. One such cell would count as a pit
/// so deep that all real land looks flat. It is taken for a marker unless other values are that low too.
Raster withoutStrayMarkers(Raster raster, const Progress& progress) {
    constexpr double belowAllSeaFloor = -12'000;
    CancelChecker checker(progress, 1 << 14);
    const auto isMarker = [&](double value) {
        checker.turn();
        return value == -32768 || value == -32767 || value == -99999 || std::abs(value / FLT_MAX + 1) < 1e-4;
    };
    if (std::ranges::none_of(raster.values,
                             [&](double value) { return !isMarker(value) && value < belowAllSeaFloor; })) {
        std::ranges::replace_if(raster.values, isMarker, NAN);
    }
    return raster;
}

HeightMap scaledToUnit(const Raster& raster, const Progress& progress) {
    CancelChecker checker(progress, 1 << 14);
    double lowest = NAN;
    double highest = NAN;
    for (const double value : raster.values) {
        checker.turn();
        lowest = std::fmin(lowest, value);
        highest = std::fmax(highest, value);
    }
    if (std::isnan(lowest)) {
        throw Error("no cell has an elevation: all are marked as having no data");
    }
    const double halfRange = highest > lowest ? highest / 2 - lowest / 2 : 1; // Halves cannot overflow.
    HeightMap map{raster.width, raster.height, std::vector<float>(raster.values.size())};
    std::ranges::transform(raster.values, map.heights.begin(), [&](double value) {
        checker.turn();
        return static_cast<float>((value / 2 - lowest / 2) / halfRange);
    });
    return map;
}

/// Closes each gap from its rim inwards: a ring of cells takes the mean of their known neighbours.
/// So a hole in a mountain does not become a pit, and a sea lies level with its shore.
void fillGaps(HeightMap& map, const Progress& progress) {
    const auto forNeighbours = [&](int cell, const auto& visit) {
        const int x = cell % map.width;
        const int y = cell / map.width;
        for (int row = std::max(y - 1, 0); row <= std::min(y + 1, map.height - 1); ++row) {
            for (int column = std::max(x - 1, 0); column <= std::min(x + 1, map.width - 1); ++column) {
                visit(row * map.width + column);
            }
        }
    };
    const auto meanAround = [&](int cell) {
        double sum = 0;
        int count = 0;
        forNeighbours(cell, [&](int neighbour) {
            if (!std::isnan(map.heights[neighbour])) {
                sum += map.heights[neighbour];
                ++count;
            }
        });
        return count > 0 ? static_cast<float>(sum / count) : NAN;
    };

    CancelChecker checker(progress, 1 << 14);
    std::vector<bool> queued(map.heights.size());
    std::vector<int> ring;
    for (int cell = 0; cell < map.width * map.height; ++cell) {
        checker.turn();
        if (std::isnan(map.heights[cell]) && !std::isnan(meanAround(cell))) {
            ring.push_back(cell);
            queued[cell] = true;
        }
    }
    while (!ring.empty()) {
        progress.throwIfCancelled();
        std::vector<float> means(ring.size());
        std::ranges::transform(ring, means.begin(), meanAround);
        std::vector<int> inner;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            map.heights[ring[i]] = means[i];
            forNeighbours(ring[i], [&](int neighbour) {
                if (std::isnan(map.heights[neighbour]) && !queued[neighbour]) {
                    inner.push_back(neighbour);
                    queued[neighbour] = true;
                }
            });
        }
        ring = std::move(inner);
    }
}

Raster readRaster(const std::string& path, SizeCheck checkSize, Progress& progress) {
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
        throw Error("it is a folder, not a terrain file");
    }
    std::ifstream input(path, std::ios::binary);
    if (!input) {
        throw Error(fmt::format("cannot open the terrain file: {}", std::strerror(errno)));
    }
    return input.peek() == firstByteOfPng ? readPngRaster(input, checkSize, progress)
                                          : readAsciiGrid(input, checkSize, progress);
}

} // namespace

Raster startRaster(std::int64_t width, std::int64_t height, SizeCheck checkSize) {
    if (std::min(width, height) < smallestSide || std::max(width, height) > largestSide) {
        throw Error(fmt::format("the terrain is {} × {} cells, but each side must be from {} to {}",
                                grouped(width), grouped(height), smallestSide, grouped(largestSide)));
    }
    Raster raster{static_cast<int>(width), static_cast<int>(height)};
    checkSize(raster.width, raster.height);
    raster.values.reserve(width * height);
    return raster;
}

HeightMap readHeightMap(const std::string& path, SizeCheck checkSize, Progress& progress) {
    return namingSource(path, [&] {
        HeightMap map =
            scaledToUnit(withoutStrayMarkers(readRaster(path, checkSize, progress), progress), progress);
        fillGaps(map, progress);
        return map;
    });
}

} // namespace cellarium::desert
