#pragma once

#include "base/function_ref.hpp"
#include "base/memory.hpp"
#include "base/progress.hpp"

#include <string>
#include <vector>

namespace cellarium::desert {

/// Real terrain: rows of heights, top first, from 0 at the lowest cell to 1 at the highest.
struct HeightMap {
    int width = 0;
    int height = 0;
    std::vector<float> heights;
    Booking booking; ///< Of the heights, once a world holds them.
};

/// Is told a file's width and height, which are allowed ones, before memory is taken for it. It may throw.
using SizeCheck = FunctionRef<void(int width, int height)>;

/// Reads a PNG or an ESRI ASCII grid, whatever the file's name. Cells without data are filled in from
/// their surroundings. Throws an Error that names the file and the cause, or Cancelled.
HeightMap readHeightMap(const std::string& path, SizeCheck checkSize, Progress& progress);

} // namespace cellarium::desert
