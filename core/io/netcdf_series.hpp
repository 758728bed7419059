#pragma once

#include "io/time_series.hpp"

namespace cellarium::io {

/// NetCDF-4 under the CF conventions: a variable for each of WorldKind::fields, over (time, [z,] y, x),
/// and the settings as attributes. Fields that stepping leaves alone are written once, with no time.
std::unique_ptr<TimeSeries> openNetcdfSeries(const std::filesystem::path& path, const World& world,
                                             const Notes& notes);

} // namespace cellarium::io
