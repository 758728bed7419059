#pragma once

#include "base/function_ref.hpp"
#include "world/world.hpp"

#include <filesystem>

/// Reading grids of numbers from other programs' files: see docs/maps.md. Errors do not name the file.
namespace cellarium::fields {

/// Values by rows, with north at the top and west on the left, and with NaN where one is missing.
struct Map {
    int width = 0;
    int height = 0;
    std::vector<double> values;
    Booking booking; ///< Of the values.
    std::optional<MapPlace> place;
    std::string unit;          ///< Of the values, as the file spells it; often empty.
    bool isBrightness = false; ///< The values are those of a picture, and have no unit.
    Warnings warnings;
};

/// What every format's reader is given.
struct MapReading {
    /// Is told the file's size before any value is read, and answers which cells are wanted, counted from the
    /// north-west corner. It throws for a size that will not do.
    FunctionRef<Rect(std::int64_t width, std::int64_t height)> choosePart;
    MemoryAccount memory;
    Progress& progress;
    std::string quantity; ///< For readMap(): the variable to take from a NetCDF file that has several.
};

/// The heights in a file of any format. Throws Error or Cancelled.
Map readHeights(const std::filesystem::path& path, const MapReading& reading);
/// The same for any other quantity. That may have peaks and cliffs, so a value that the file does not declare
/// missing counts as such only if it is far below 0 and all the others.
Map readMap(const std::filesystem::path& path, const MapReading& reading);

/// Each new cell is a mean of the old ones around it, weighted by nearness. It is missing if most of the
/// weight is.
Map resampled(Map map, int width, int height, const Progress& progress);

struct GroundSize {
    double width = 0;
    double height = 0;
};

/// That of the map's middle cell, in the unit of its heights; empty if the map has no place. `relief` is
/// its highest value less its lowest.
std::optional<GroundSize> groundSizeOfCell(const Map& map, double relief);

} // namespace cellarium::fields
