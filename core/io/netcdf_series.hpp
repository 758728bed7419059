#pragma once

#include "io/time_series.hpp"

namespace cellarium::io {

/// Throws an Error for a world without edges, or a LimitError for one of too many cells.
void requireFitForNetcdf(const World& world);

/// NetCDF-4 under the CF conventions: a variable for each of WorldKind::fields, over (time, [z,] y, x),
/// and the settings as attributes. Fields that stepping leaves alone are written once, with no time.
std::unique_ptr<TimeSeries> openNetcdfSeries(const std::filesystem::path& path, const World& world,
                                             const Notes& notes);

} // namespace cellarium::io
