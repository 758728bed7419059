#pragma once

#include "fields/maps/map.hpp"

#include <iosfwd>

/// Writing one field of a flat world as a map for other programs, with north at the top. Both functions throw
/// Error or Cancelled.
namespace cellarium::fields {

/// The field's own values, as float32. NaN is declared as missing.
void writeGeoTiff(std::ostream& output, const World& world, std::size_t field, const MapPlace& place,
                  Progress& progress);

enum class HeightMapForm {
    Png, ///< Grey.
    Raw, ///< No header, and the low byte first.
};

/// The field in 16 bits, stretched so that its least value is 0 and its greatest 65,535. Returns those two. A
/// missing value is 0.
ValueRange writeHeightMap(std::ostream& output, const World& world, std::size_t field, HeightMapForm form,
                          Progress& progress);

} // namespace cellarium::fields
