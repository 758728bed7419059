#pragma once

#include "world/world.hpp"

#include <filesystem>

namespace cellarium::io {

/// Gives the world the fields that a NetCDF file has, from its last time. The others stay as they are. After
/// an Error, which names the file and the cause, or Cancelled, the world may have taken some of them.
Warnings readInitialFields(const std::filesystem::path& path, World& world, Progress& progress);

} // namespace cellarium::io
