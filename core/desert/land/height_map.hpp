#pragma once

#include "base/function_ref.hpp"
#include "world/world.hpp"

namespace cellarium::desert {

/// What a terrain file says beyond the shape of the land. A world keeps it as text, in a hidden setting.
struct Georeference {
    std::optional<ValueRange> heights; ///< Of the lowest and the highest cell, in the file's unit.
    std::optional<MapPlace> place;

    /// Empty if it knows nothing.
    [[nodiscard]] std::string toString() const;
    /// Throws an Error for what toString() has not written.
    static Georeference parse(std::string_view text);
};

/// Real terrain: rows of heights, top first, from 0 at the lowest cell to 1 at the highest.
struct HeightMap {
    int width = 0;
    int height = 0;
    std::vector<float> heights;
    std::vector<bool> outside; ///< For each cell, whether it is no part of the world; empty if all are.
    Georeference georeference;
    Booking booking; ///< Of the heights, once a world holds them.
};

/// Which terrain to read, and how.
struct TerrainRequest {
    std::string path;
    std::optional<Rect> crop; ///< In the file's cells.
    int longestSide = 0;      ///< To resample to; 0 keeps the cells.
    bool gapsAreOutside = false;
    bool operator==(const TerrainRequest&) const = default;

    static TerrainRequest of(const Settings& settings);
};

/// The setting `crop`: "X,Y,W,H", or nothing. Throws an Error.
std::optional<Rect> parseCrop(std::string_view text);

/// Is told the size that the terrain will have, which is an allowed one, and the most cells that reading will
/// hold, before memory is taken for them. It may throw.
using SizeCheck = FunctionRef<void(int width, int height, double cellsRead)>;

/// The file's content decides its format. Throws an Error that names the file and the cause, or Cancelled.
HeightMap readHeightMap(const TerrainRequest& request, SizeCheck checkSize, Progress& progress);

} // namespace cellarium::desert
