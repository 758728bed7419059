#pragma once

#include "world/world.hpp"

#include <filesystem>

namespace cellarium::io {

struct PictureOptions {
    PaintStyle style;
    /// Pixels per cell. A Volume is 512 times this many pixels a side.
    int scale = 1;
    Projection projection = Projection::Top;
    /// The cell that a slice or the Volume's cut passes through; the middle of the world if empty.
    std::optional<Position> focus;
    double yaw = Viewport().yaw;
    double pitch = Viewport().pitch;

    static constexpr int maximumScale = 64;
};

/// "top", "front", "side" or "volume". Throws a SettingError that lists them.
Projection projectionNamed(std::string_view name);

/// The whole world: its edges, or where it has none, its live cells. A picture that would pass 2^28 pixels,
/// or a million a side, is drawn at a smaller scale or zoomed out, with a warning.
Image pictureOf(const World& world, const PictureOptions& options, std::vector<std::string>& warnings);

/// As PNG, through an OutputFile.
void savePng(const std::filesystem::path& path, const Image& image);

} // namespace cellarium::io
