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
#include <fmt/format.h>
#include <fstream>

namespace cellarium::desert {
namespace {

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
    map.georeference = {raster.hasRealHeights ? std::optional(ValueRange{lowest, highest}) : std::nullopt,
                        raster.place};
    std::ranges::transform(raster.values, map.heights.begin(), [&](double value) {
        checker.turn();
        return static_cast<float>((value / 2 - lowest / 2) / halfRange);
    });
    return map;
}

/// Closes each gap from its rim inwards: a ring of cells takes the mean of their known neighbours.
/// So a hole in a mountain does not become a pit, and a sea lies level with its shore. Cells that are outside
/// the world take the least in place of the mean, so that they hold no water back.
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
        float least = 1;
        forNeighbours(cell, [&](int neighbour) {
            if (!std::isnan(map.heights[neighbour])) {
                sum += map.heights[neighbour];
                ++count;
                least = std::min(least, map.heights[neighbour]);
            }
        });
        return count == 0 ? NAN : map.outside.empty() ? static_cast<float>(sum / count) : least;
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

/// Takes nothing from the input, which may be a pipe.
std::string headOf(std::istream& input) {
    std::string head(256, '\0');
    input.peek();
    head.resize(input.readsome(head.data(), std::ssize(head)));
    for (std::size_t i = 0; i < head.size(); ++i) {
        input.unget();
    }
    return head;
}

/// An ESRI grid keeps its coordinate system in a file beside it.
std::string coordinateSystemBeside(std::filesystem::path grid) {
    std::string text(1 << 14, '\0');
    text.resize(std::ifstream(grid.replace_extension(".prj")).read(text.data(), std::ssize(text)).gcount());
    return text.find('[') == std::string::npos ? "" : std::string(trimmed(text)); // Older ones are not WKT.
}

Raster readRaster(const std::string& path, WindowChoice choose, Progress& progress) {
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
        throw Error("it is a folder, not a terrain file");
    }
    std::ifstream input(path, std::ios::binary);
    if (!input) {
        throw Error(fmt::format("cannot open the terrain file: {}", std::strerror(errno)));
    }
    const std::string head = headOf(input);
    if (head.starts_with("\x89") && !head.starts_with("\x89HDF")) {
        return readPngRaster(input, choose, progress);
    }
    const bool isBinary = std::ranges::any_of(head, [](unsigned char byte) { return byte < '\t'; });
    if ((isBinary || lowerCase(path).ends_with(".hgt")) && std::filesystem::is_regular_file(path)) {
        return readThroughGdal(path, head, choose, progress);
    }
    Raster raster = readAsciiGrid(input, choose, progress);
    if (raster.place) {
        raster.place->system = coordinateSystemBeside(path);
    }
    return raster;
}

void requireSides(std::int64_t width, std::int64_t height, int least, std::string_view remedy) {
    if (std::min(width, height) < least || std::max(width, height) > largestSide) {
        throw Error(fmt::format("the terrain is {} × {} cells, but each side must be from {} to {}{}",
                                grouped(width), grouped(height), smallestSide, grouped(largestSide), remedy));
    }
}

Rect wantedPart(const TerrainRequest& request, std::int64_t width, std::int64_t height) {
    const Rect part = request.crop.value_or(Rect{0, 0, width, height});
    if (part.right() > width || part.bottom() > height) {
        throw Error(fmt::format(
            "the crop reaches to column {} and row {}, but the terrain is only {} × {} cells",
            grouped(part.right() - 1), grouped(part.bottom() - 1), grouped(width), grouped(height)));
    }
    return part;
}

} // namespace

std::optional<Rect> parseCrop(std::string_view text) {
    if (trimmed(text).empty()) {
        return std::nullopt;
    }
    std::vector<std::int64_t> numbers;
    for (const std::string_view part : split(text, ',')) {
        numbers.push_back(parseWhole(part).value_or(-1));
    }
    if (numbers.size() != 4 || std::ranges::min(numbers) < 0 || std::ranges::max(numbers) > INT32_MAX ||
        std::min(numbers[2], numbers[3]) == 0) {
        throw Error(
            fmt::format("crop must be X,Y,W,H in whole cells, as in 0,0,512,512, not {}", excerpt(text)));
    }
    return Rect{numbers[0], numbers[1], numbers[2], numbers[3]};
}

TerrainRequest TerrainRequest::of(const Settings& settings) {
    return {settings.text("terrain"), parseCrop(settings.text("crop")),
            static_cast<int>(settings[SettingKey<std::int64_t>{"resample"}]),
            settings.text("no-data") == "outside"};
}

HeightMap readHeightMap(const TerrainRequest& request, SizeCheck checkSize, Progress& progress) {
    Point size;
    const auto choose = [&](std::int64_t width, std::int64_t height, bool readsAll) {
        if (readsAll) {
            requireSides(width, height, 1, "");
        }
        const Rect part = wantedPart(request, width, height);
        const std::int64_t longest = std::max(part.width, part.height);
        const auto scaled = [&](std::int64_t side) {
            return request.longestSide == 0 ? side : (side * request.longestSide + longest / 2) / longest;
        };
        size = {scaled(part.width), scaled(part.height)};
        requireSides(size.x, size.y, smallestSide, "; the settings crop and resample change its size");
        checkSize(static_cast<int>(size.x), static_cast<int>(size.y),
                  static_cast<double>(readsAll ? width * height : part.width * part.height));
        return part;
    };
    return namingSource(request.path, [&] {
        Raster raster = withoutStrayMarkers(readRaster(request.path, choose, progress), progress);
        HeightMap map = scaledToUnit(
            resampled(std::move(raster), static_cast<int>(size.x), static_cast<int>(size.y), progress),
            progress);
        if (request.gapsAreOutside) {
            map.outside.resize(map.heights.size());
            std::transform(map.heights.begin(), map.heights.end(), map.outside.begin(),
                           [](float height) { return std::isnan(height); });
        }
        fillGaps(map, progress);
        return map;
    });
}

} // namespace cellarium::desert
