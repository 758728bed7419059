#include "io/picture.hpp"

#include "base/text.hpp"
#include "image/hexagons.hpp"
#include "image/squares.hpp"
#include "io/caption.hpp"
#include "world/legend.hpp"
#include "world/names.hpp"
#include "world/slice_edges.hpp"

#include <cmath>
#include <fmt/format.h>

namespace cellarium::io {
namespace {

constexpr int volumeSide = 512;
constexpr int largestVolumeScale = 8;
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

Framing frameSlice(const Box& cells, bool hexagonal, const PictureOptions& options, const SizeLimit& limit) {
    // Hexagons lean, and are wider than their rows are high. At one pixel for each, cells stay squares.
    const Box leaning{0, 0, (cells.width + (cells.height + 1) / 2) * 1155 / 1000 + 1, cells.height};
    hexagonal = hexagonal && limitedZoom(leaning, wantedZoom(leaning, options), limit).scale > 1;
    const Zoom wanted = wantedZoom(hexagonal ? leaning : cells, options);
    const Zoom zoom = limitedZoom(hexagonal ? leaning : cells, wanted, limit);
    const Box squares = squaresAround(cells, zoom.level);
    return {.viewport = {.left = squares.x,
                         .top = squares.y,
                         .level = zoom.level,
                         .width = static_cast<int>(*squares.width.toInt64()),
                         .height = static_cast<int>(*squares.height.toInt64())},
            .enlargement = zoom.scale,
            .warning = shrinkageWarning(wanted, zoom),
            .hexagonal = hexagonal,
            .hasGrid = options.hasGrid && !hexagonal && zoom.scale >= PictureOptions::smallestGridScale};
}

void forEachRowOfHexagons(const World& world, const Framing& framing, const PaintStyle& style,
                          Progress& progress, FunctionRef<void(std::span<const Pixel>)> visit) {
    const Viewport& whole = framing.viewport;
    const int bandRows = std::clamp((1 << 18) / (whole.width + whole.height), 1, 256);
    Image band;
    std::vector<Pixel> line(framing.width());
    for (int top = 0; top < whole.height; top += bandRows) {
        // With the cells that fill the picture's corners, and the tips of the rows above and below.
        const int rows = std::min(bandRows, whole.height - top);
        const int left = (top - whole.height) / 2 - 2;
        Viewport part = whole.band(top - 1, rows + 2);
        part.left += left;
        part.width += (whole.height + rows) / 2 + 6;
        world.paint(part, style, band);
        for (int y = 0; y < rows * framing.enlargement; ++y) {
            progress.throwIfCancelled();
            const double row = (y + 0.5) / framing.enlargement;
            const double across = 0.5 / (framing.enlargement * hexagonWidth);
            drawHexagons(band,
                         {across + (top + row - whole.height) / 2 - left, row + 1,
                          static_cast<double>(framing.enlargement)},
                         line);
            std::ranges::replace(line, transparent, toPixel({128, 134, 144}));
            visit(line);
        }
        progress.report(static_cast<double>(top + rows) / whole.height);
    }
}

/// Greys the last pixel of each `stride` in a row of enlarged cells.
void drawGridOn(std::span<Pixel> row, int stride, const Pixel* cells, int enlargement) {
    for (int x = stride - 1; x < std::ssize(row); x += stride) {
        row[x] = (cells[x / enlargement] >> 1 & 0x7f7f7f) + toPixel({84, 84, 88});
    }
}

void forEachRowOfSquares(const World& world, const Framing& framing, const PaintStyle& style,
                         Progress& progress, FunctionRef<void(std::span<const Pixel>)> visit) {
    constexpr int pixelsPerBand = 1 << 19;
    const Viewport& whole = framing.viewport;
    const int bandRows = std::max(pixelsPerBand / std::max(whole.width, 1), 1);
    Image band;
    std::vector<Pixel> enlarged(framing.width());
    for (int top = 0; top < whole.height; top += bandRows) {
        progress.throwIfCancelled();
        world.paint(whole.band(top, std::min(bandRows, whole.height - top)), style, band);
        for (int y = 0; y < band.height(); ++y) {
            std::span<const Pixel> row(band.row(y), whole.width);
            if (framing.enlargement > 1) {
                for (int x = 0; x < whole.width; ++x) {
                    std::fill_n(&enlarged[x * framing.enlargement], framing.enlargement, row[x]);
                }
                row = enlarged;
            }
            for (int copy = 0; copy < framing.enlargement; ++copy) {
                progress.throwIfCancelled();
                if (framing.hasGrid && (copy == 0 || copy == framing.enlargement - 1)) {
                    drawGridOn(enlarged, copy == 0 ? framing.enlargement : 1, band.row(y),
                               framing.enlargement);
                }
                visit(row);
            }
            progress.report((top + y + 1.0) / whole.height);
        }
    }
}

} // namespace

int Framing::width() const {
    return hexagonal ? static_cast<int>((viewport.width + viewport.height / 2.0) * hexagonWidth * enlargement)
                     : viewport.width * enlargement;
}

Projection projectionNamed(std::string_view name) {
    const std::vector<Choice> projections{
        choiceFor(Projection::Top, "top", ""), choiceFor(Projection::Front, "front", ""),
        choiceFor(Projection::Side, "side", ""), choiceFor(Projection::Volume, "volume", "")};
    return static_cast<Projection>(*projections[indexByName("projection", projections, name)].value);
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
    Framing framing =
        options.projection == Projection::Volume
            ? frameVolume(options, limit)
            : frameSlice(cellsToShow(extent, content, options), extent.hexagonal, options, limit);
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
    const ViewSpec& view = world.kind().views.at(options.style.view);
    view.needs.require(world.settings(), "the view " + view.name);
    Framing framing = framingOf(world.extent(), world.content(), options, limit);
    framing.captionRows = options.hasCaption ? captionHeight(world, options.style, framing.width()) : 0;
    return framing;
}

Framing framingOf(const World& world, const PictureOptions& options, Warnings& warnings) {
    Framing framing = framingOf(world, options, pictureLimit);
    if (!framing.warning.empty()) {
        warnings.push_back(framing.warning);
    }
    return framing;
}

void forEachRowOfPicture(const World& world, const Framing& framing, const PaintStyle& style,
                         Progress& progress, FunctionRef<void(std::span<const Pixel>)> visit) {
    const PaintStyle fitted = withFittedRange(world, style);
    (framing.hexagonal ? forEachRowOfHexagons : forEachRowOfSquares)(world, framing, fitted, progress, visit);
    if (framing.captionRows > 0) {
        const Booking booking(world.machine().memory,
                              1.0 * sizeof(Pixel) * framing.width() * framing.captionRows, "This legend");
        Image caption(framing.width(), framing.captionRows);
        paintCaption(world, fitted, caption);
        for (int y = 0; y < caption.height(); ++y) {
            visit(caption.pixels().subspan(static_cast<std::size_t>(y) * caption.width(), caption.width()));
        }
    }
}

Image pictureOf(const World& world, const Framing& framing, const PaintStyle& style, Progress& progress) {
    Image image(framing.width(), framing.height());
    int y = 0;
    forEachRowOfPicture(world, framing, style, progress,
                        [&](std::span<const Pixel> row) { std::ranges::copy(row, image.row(y++)); });
    return image;
}

} // namespace cellarium::io
