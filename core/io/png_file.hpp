#pragma once

#include "io/picture.hpp"

#include <filesystem>

namespace cellarium::io {

/// Writes the picture as it is painted, through an OutputFile. Throws Error or Cancelled.
void savePng(const std::filesystem::path& path, const World& world, const Framing& framing,
             const PaintStyle& style, Progress& progress);

} // namespace cellarium::io
