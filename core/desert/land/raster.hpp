#pragma once

#include "desert/land/height_map.hpp"

#include <cstdint>
#include <iosfwd>

/// The formats behind readHeightMap. Their errors do not name the file.
namespace cellarium::desert {

/// A file's values as they stand, top row first, with NaN where there are no data.
struct Raster {
    int width = 0;
    int height = 0;
    std::vector<double> values;
};

/// A raster with no values yet. Throws an Error for a size that a desert cannot have.
Raster startRaster(std::int64_t width, std::int64_t height, SizeCheck checkSize);

/// The part of the progress that reading reports. Making the land reports the rest.
inline constexpr double rasterShare = 0.8;

Raster readPngRaster(std::istream& input, SizeCheck checkSize, Progress& progress);
Raster readAsciiGrid(std::istream& input, SizeCheck checkSize, Progress& progress);

} // namespace cellarium::desert
