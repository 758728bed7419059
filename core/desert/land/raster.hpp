#pragma once

#include "desert/land/height_map.hpp"

#include <filesystem>
#include <iosfwd>

/// The formats behind readHeightMap. Their errors do not name the file.
namespace cellarium::desert {

/// A file's values as they stand, top row first, with NaN where there are no data.
struct Raster {
    int width = 0;
    int height = 0;
    std::vector<double> values;
    bool hasRealHeights = true; ///< False for the brightness of a picture.
    std::optional<MapPlace> place;
};

/// Is told a file's size before any value is read, and answers which cells are wanted. It throws for a size
/// that will not do. `readsAll` says that the reader holds all cells for a while.
using WindowChoice = FunctionRef<Rect(std::int64_t width, std::int64_t height, bool readsAll)>;

/// A raster with room for its values, and none yet.
Raster emptyRaster(std::int64_t width, std::int64_t height);
/// The place of a part of a raster.
std::optional<MapPlace> placeOfPart(std::optional<MapPlace> whole, const Rect& part);
Raster cropped(Raster raster, const Rect& part, const Progress& progress);
/// Each new cell is a mean of the old ones around it, weighted by nearness. It has no data if most of the
/// weight has none.
Raster resampled(Raster raster, int width, int height, const Progress& progress);

/// The part of the progress that reading reports. Making the land reports the rest.
inline constexpr double rasterShare = 0.8;

Raster readPngRaster(std::istream& input, WindowChoice choose, Progress& progress);
Raster readAsciiGrid(std::istream& input, WindowChoice choose, Progress& progress);
/// Any other format. `head` is the file's first bytes.
Raster readThroughGdal(const std::filesystem::path& path, std::string_view head, WindowChoice choose,
                       Progress& progress);

} // namespace cellarium::desert
