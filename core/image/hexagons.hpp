#pragma once

#include "base/geometry.hpp"
#include "image/image.hpp"

#include <numbers>

/// A picture's pixels as hexagons, each row half a hexagon left of the one above.
///
/// A place is a column and a row with fractions; the middle of the pixel (x, y) is (x + ½, y + ½). On the
/// screen, it lies (column − row/2)·hexagonWidth across and `row` down, in units of the rows' spacing.
namespace cellarium {

inline constexpr double hexagonWidth = 2 / std::numbers::sqrt3;

/// The pixel whose hexagon covers a place.
Point hexagonAt(double column, double row);

struct HexagonScan {
    double column; ///< The place under the middle of the line's first pixel.
    double row;
    double spacing;        ///< Of the rows, in pixels of the line.
    bool outlined = false; ///< With thin lines between the hexagons.
};

/// Draws one line across the screen. Where there is no hexagon, it is transparent.
void drawHexagons(const Image& picture, const HexagonScan& scan, std::span<Pixel> line);

} // namespace cellarium
