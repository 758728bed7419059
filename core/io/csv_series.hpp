#pragma once

#include "io/time_series.hpp"

namespace cellarium::io {

/// One row a sample: the step, then World::statistics under their keys, at full precision.
std::unique_ptr<TimeSeries> openCsvSeries(const std::filesystem::path& path, const World& world);

} // namespace cellarium::io
