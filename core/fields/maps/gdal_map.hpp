#pragma once

#include "fields/maps/gdal_access.hpp"
#include "fields/maps/map.hpp"

namespace cellarium::fields {

/// A file, by GDAL's names.
struct GdalFile {
    std::string name;    ///< It has the format's ending, and the files beside it go by it.
    std::string content; ///< Where its bytes are, which is elsewhere if they are gzipped.
};

/// A driver is built into GDAL or, from version 3.8, may be a plug-in. One that is neither opens nothing.
void registerGdalDriver(const char* driver);

/// The name of the driver that knows the file's format; empty if none of those that we allow does.
std::string driverFor(const GdalUse& gdal, const GdalFile& file);
Map readWithDriver(const GdalUse& gdal, const GdalFile& file, const std::string& driver,
                   const MapReading& reading);

/// As WKT, from the parameters of a NetCDF variable's grid mapping; empty if GDAL cannot tell.
std::string systemOfGridMapping(const std::filesystem::path& path, const std::string& variable);

/// The names of a variable or band that holds heights, with the best first.
inline constexpr std::array heightNames{"real_height", "elevation", "height", "z",    "dem",
                                        "topo",        "altitude",  "orog",   "band1"};

} // namespace cellarium::fields
