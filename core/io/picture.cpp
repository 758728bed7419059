#include "io/picture.hpp"

#include "base/text.hpp"
#include "io/output_file.hpp"
#include "world/names.hpp"

#include <bit>
#include <cerrno>
#include <fmt/core.h>
#include <png.h>
#include <utility>

namespace cellarium::io {
namespace {

constexpr int volumeSide = 512;
constexpr int zoomedOutSide = 4096;
constexpr int emptyWorldSide = 64;

bool fitsInPicture(const BigInt& width, const BigInt& height) {
    return std::max(width, height) <= 1'000'000 && width * height <= (1 << 28);
}

/// The columns and rows of the projection.
Box cellsToShow(const World& world, Projection projection) {
    const Extent extent = world.extent();
    Box area =
        extent.edges ? *extent.edges : world.content().value_or(Box{0, 0, emptyWorldSide, emptyWorldSide});
    switch (projection) {
    case Projection::Front:
        return {area.x, 0, area.width, extent.depth};
    case Projection::Side:
        return {area.y, 0, area.height, extent.depth};
    case Projection::Volume:
        return {0, 0, volumeSide, volumeSide};
    case Projection::Top:
        break;
    }
    return area;
}

Position middleOf(const Extent& extent) {
    const Box area = extent.edges.value_or(Box());
    return {area.x + area.width / 2, area.y + area.height / 2, extent.depth / 2};
}

int zoomOutLevel(const Box& cells) {
    const BigInt longest = std::max(cells.width, cells.height);
    return ((longest - 1) / zoomedOutSide).bitWidth();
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

Image pictureOf(const World& world, const PictureOptions& options, std::vector<std::string>& warnings) {
    if (options.scale < 1 || options.scale > PictureOptions::maximumScale) {
        throw SettingError(
            fmt::format("scale must be from 1 to {}, not {}", PictureOptions::maximumScale, options.scale));
    }
    if (options.projection != Projection::Top && world.kind().dimensions < 3) {
        throw SettingError(fmt::format("{} is flat, and can only be seen from the top", world.kind().name));
    }

    const Box cells = cellsToShow(world, options.projection);
    int scale = options.scale;
    while (scale > 1 && !fitsInPicture(cells.width * scale, cells.height * scale)) {
        --scale;
    }
    const int level = fitsInPicture(cells.width, cells.height) ? 0 : zoomOutLevel(cells);
    if (level > 0) {
        warnings.push_back(
            fmt::format("The picture is zoomed out to fit: one pixel stands for {0} × {0} cells.",
                        level < 20 ? grouped(1 << level) : fmt::format("2^{}", level)));
    } else if (scale != options.scale) {
        warnings.push_back(fmt::format("The picture would be too large at scale {}, so its scale is {}.",
                                       options.scale, scale));
    }

    Viewport viewport{.left = cells.x >> level,
                      .top = cells.y >> level,
                      .level = level,
                      .projection = options.projection,
                      .focus = options.focus.value_or(middleOf(world.extent())),
                      .yaw = options.yaw,
                      .pitch = options.pitch};
    viewport.width = static_cast<int>(*(((cells.right() - 1) >> level) + 1 - viewport.left).toInt64());
    viewport.height = static_cast<int>(*(((cells.bottom() - 1) >> level) + 1 - viewport.top).toInt64());
    if (options.projection == Projection::Volume) {
        viewport.width = viewport.height = volumeSide * std::exchange(scale, 1);
    }

    Image image;
    world.paint(viewport, options.style, image);
    if (scale > 1) {
        return enlarged(image, scale);
    }
    return image;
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
