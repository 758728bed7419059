#pragma once

#include "world/world.hpp"

#include <filesystem>
#include <numbers>

namespace cellarium::io {

struct PictureOptions {
    PaintStyle style;
    /// Pixels per cell. What can be turned is 512 times this many pixels wide.
    int scale = 1;
    Projection projection = Projection::Top;
    /// The cell that a slice or the Volume's cut passes through; the middle of the world if empty.
    std::optional<Position> focus;
    double yaw = Viewport().yaw;
    double pitch = Viewport().pitch;
    double turn = 0; ///< What a film adds to the yaw, evenly from its start to its end.
    /// The columns and rows of the projection to show, as far as they lie within the edges. If empty, the
    /// whole world: its edges, or where it has none, its live cells. A Volume is always whole.
    std::optional<Box> area;
    /// In place of `scale`: draw as large as keeps both sides within this many pixels, zoomed out if need be.
    std::optional<int> fit;
    bool hasGrid = false;    ///< Lines between square cells of at least smallestGridScale pixels.
    bool hasCaption = false; ///< A strip below the picture gives the step and the legend.

    static constexpr int maximumScale = 64;
    static constexpr int smallestGridScale = 4;
    static constexpr int smallestFit = 16;
};

/// In pixels.
struct SizeLimit {
    int side;
    std::int64_t area;
    int zoomedOutSide; ///< For what passes the other two even at one pixel per cell.
};

inline constexpr SizeLimit pictureLimit{1'000'000, 1 << 28, 4096};

/// Which pixels a picture has. It takes no painting to find out.
struct Framing {
    Viewport viewport;
    int enlargement = 1; ///< Each pixel of the viewport becomes a square of this side.
    std::string warning; ///< Set where the limit has made it smaller than was asked for.

    /// Each becomes a hexagon instead, whose rows lie `enlargement` apart.
    bool hexagonal = false;
    bool hasGrid = false;
    int captionRows = 0; ///< In pixels, at the bottom.

    [[nodiscard]] int width() const;
    [[nodiscard]] int height() const { return viewport.height * enlargement + captionRows; }
};

/// "top", "front", "side", "volume" or "tilted". Throws a SettingError that lists them.
Projection projectionNamed(std::string_view name);

inline constexpr double radiansPerDegree = std::numbers::pi / 180;

/// What would pass the limit gets a smaller scale, or is zoomed out. Throws a SettingError for bad options.
Framing framingOf(const World& world, const PictureOptions& options, const SizeLimit& limit);
/// The same from World::extent() and World::content(), without a caption.
Framing framingOf(const Extent& extent, const std::optional<Box>& content, const PictureOptions& options,
                  const SizeLimit& limit);

/// The first, with its warning added to these.
Framing framingOf(const World& world, const PictureOptions& options, Warnings& warnings,
                  const SizeLimit& limit = pictureLimit);

/// Paints the picture in bands of a few megabytes, and visits its rows from the top. Throws Cancelled.
void forEachRowOfPicture(const World& world, const Framing& framing, const PaintStyle& style,
                         Progress& progress, FunctionRef<void(std::span<const Pixel>)> visit);
/// The whole picture. Its memory is the caller's to account for.
Image pictureOf(const World& world, const Framing& framing, const PaintStyle& style, Progress& progress);

} // namespace cellarium::io
