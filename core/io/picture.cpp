#include "io/picture.hpp"

#include "base/text.hpp"
#include "image/squares.hpp"
#include "io/output_file.hpp"
#include "world/names.hpp"
#include "world/slice_edges.hpp"

#include <bit>
#include <cerrno>
#include <fmt/core.h>
#include <png.h>

namespace cellarium::io {
namespace {

constexpr int volumeSide = 512;
constexpr int largestVolumeScale = 8; ///< Painting cannot be cancelled, and costs by pixels.
constexpr int emptyWorldSide = 64;

Box cellsToShow(const Extent& extent, const std::optional<Box>& content, const PictureOptions& options) {
    const std::optional<Box> edges = edgesOfSlice(extent, options.projection);
    if (!options.area) {
        return edges.value_or(content.value_or(Box{0, 0, emptyWorldSide, emptyWorldSide}));
    }
    Box cells = options.area->intersected(edges.value_or(*options.area));
    if (cells.empty()) {
        throw SettingError("the area to show holds no cell of the world");
    }
    return cells;
}

Position middleOf(const Extent& extent) {
    const Box area = extent.edges.value_or(Box());
    return {area.x + area.width / 2, area.y + area.height / 2, extent.depth / 2};
}

BigInt longestSideOf(const Box& box) {
    return std::max(box.width, box.height);
}

/// The least level that leaves no more than `side` squares a side.
int zoomOutLevel(const Box& cells, int side) {
    int level = ((longestSideOf(cells) - 1) / side).bitWidth();
    while (longestSideOf(squaresAround(cells, level)) > side) {
        ++level;
    }
    return level;
}

bool isWithin(const SizeLimit& limit, const Box& cells, int scale) {
    return longestSideOf(cells) * scale <= limit.side &&
           cells.width * cells.height * scale * scale <= limit.area;
}

/// A picture is enlarged or zoomed out, never both.
struct Zoom {
    int scale = 1;
    int level = 0;
    bool operator==(const Zoom&) const = default;
};

Zoom wantedZoom(const Box& cells, const PictureOptions& options) {
    if (!options.fit) {
        return {options.scale};
    }
    const BigInt scale =
        std::clamp<BigInt>(*options.fit / longestSideOf(cells), 1, PictureOptions::maximumScale);
    return {static_cast<int>(*scale.toInt64()), zoomOutLevel(cells, *options.fit)};
}

Zoom limitedZoom(const Box& cells, Zoom zoom, const SizeLimit& limit) {
    const Box squares = squaresAround(cells, zoom.level);
    while (zoom.scale > 1 && !isWithin(limit, squares, zoom.scale)) {
        --zoom.scale;
    }
    if (!isWithin(limit, squares, zoom.scale)) {
        zoom.level = zoomOutLevel(cells, limit.zoomedOutSide);
    }
    return zoom;
}

std::string shrinkageWarning(Zoom wanted, Zoom taken) {
    if (taken == wanted) {
        return {};
    }
    if (taken.level > 0) {
        return fmt::format("The picture is zoomed out to fit: one pixel stands for {0} × {0} cells.",
                           taken.level < 20 ? grouped(1 << taken.level) : fmt::format("2^{}", taken.level));
    }
    return fmt::format("The picture would be too large at scale {}, so its scale is {}.", wanted.scale,
                       taken.scale);
}

Framing frameVolume(const PictureOptions& options, const SizeLimit& limit) {
    const int largest =
        volumeSide * limitedZoom({0, 0, volumeSide, volumeSide}, {largestVolumeScale}, limit).scale;
    const int wanted = options.fit.value_or(volumeSide * options.scale);
    const int side = std::min(wanted, largest);
    return {.viewport = {.width = side, .height = side},
            .warning = side == wanted ? ""
                                      : fmt::format("The volume is drawn at its largest, {} pixels a side.",
                                                    grouped(side))};
}

Framing frameSlice(const Box& cells, const PictureOptions& options, const SizeLimit& limit) {
    const Zoom wanted = wantedZoom(cells, options);
    const Zoom zoom = limitedZoom(cells, wanted, limit);
    const Box squares = squaresAround(cells, zoom.level);
    return {.viewport = {.left = squares.x,
                         .top = squares.y,
                         .level = zoom.level,
                         .width = static_cast<int>(*squares.width.toInt64()),
                         .height = static_cast<int>(*squares.height.toInt64())},
            .enlargement = zoom.scale,
            .warning = shrinkageWarning(wanted, zoom)};
}

Image enlarged(const Image& image, int scale) {
    Image large(image.width() * scale, image.height() * scale);
    for (int y = 0; y < large.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            std::fill_n(large.row(y) + x * scale, scale, image.row(y / scale)[x]);
        }
    }
    return large;
}

} // namespace

Projection projectionNamed(std::string_view name) {
    return static_cast<Projection>(
        indexByName<Choice>("projection", {{"top"}, {"front"}, {"side"}, {"volume"}}, name));
}

Framing framingOf(const Extent& extent, const std::optional<Box>& content, const PictureOptions& options,
                  const SizeLimit& limit) {
    if (options.scale < 1 || options.scale > PictureOptions::maximumScale) {
        throw SettingError(
            fmt::format("scale must be from 1 to {}, not {}", PictureOptions::maximumScale, options.scale));
    }
    if (options.fit && *options.fit < PictureOptions::smallestFit) {
        throw SettingError(
            fmt::format("fit must be {} or more, not {}", PictureOptions::smallestFit, *options.fit));
    }
    Framing framing = options.projection == Projection::Volume
                          ? frameVolume(options, limit)
                          : frameSlice(cellsToShow(extent, content, options), options, limit);
    framing.viewport.projection = options.projection;
    framing.viewport.focus = options.focus.value_or(middleOf(extent));
    framing.viewport.yaw = options.yaw;
    framing.viewport.pitch = options.pitch;
    return framing;
}

Framing framingOf(const World& world, const PictureOptions& options, const SizeLimit& limit) {
    if (options.projection != Projection::Top && world.kind().dimensions < 3) {
        throw SettingError(fmt::format("{} is flat, and can only be seen from the top", world.kind().name));
    }
    return framingOf(world.extent(), world.content(), options, limit);
}

Image pictureOf(const World& world, const Framing& framing, const PaintStyle& style) {
    Image image;
    world.paint(framing.viewport, style, image);
    if (framing.enlargement > 1) {
        return enlarged(image, framing.enlargement);
    }
    return image;
}

Image pictureOf(const World& world, const PictureOptions& options, std::vector<std::string>& warnings) {
    const Framing framing = framingOf(world, options, pictureLimit);
    if (!framing.warning.empty()) {
        warnings.push_back(framing.warning);
    }
    return pictureOf(world, framing, options.style);
}

void savePng(const std::filesystem::path& path, const Image& image) {
    static_assert(std::endian::native == std::endian::little, "A Pixel's bytes must be B, G, R, A.");
    OutputFile file(path);
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(image.width()),
                  .height = static_cast<png_uint_32>(image.height()),
                  .format = PNG_FORMAT_BGRA,
                  .flags = image.pixels().size() > (1 << 22) ? PNG_IMAGE_FLAG_FAST : 0U};
    errno = 0;
    if (png_image_write_to_file(&png, file.temporaryPath().c_str(), 0, image.pixels().data(), 0, nullptr) ==
        0) {
        file.fail(errno != 0 ? std::generic_category().message(errno) : png.message);
    }
    file.commit();
}

} // namespace cellarium::io
