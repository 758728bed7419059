#pragma once

#include "world/file_format.hpp"

namespace cellarium::desert {

/// The files that hold a desert's heights alone: a GeoTIFF, and two kinds of 16-bit height map.
std::vector<FileFormat> landFormats();

} // namespace cellarium::desert
