#include "io/picture.hpp"

#include "base/assert.hpp"
#include "image/hexagons.hpp"
#include "io/caption.hpp"
#include "world/legend.hpp"

namespace cellarium::io {
namespace {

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
    constexpr int pixelsPerBand = 1 << 19; // Two megabytes, however large the picture is.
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

/// Whether the world has more to show than squares in this style, as land and icons do. One cell tells.
bool paintsDetail(const World& world, const Framing& framing, const PaintStyle& style) {
    if (framing.viewport.projection == Projection::Tilted) {
        return true;
    }
    if (framing.viewport.projection != Projection::Top || framing.enlargement == 1 || framing.hasGrid) {
        return false;
    }
    Image cell;
    world.paint({.level = framing.viewport.level, .width = 1, .height = 1, .detail = framing.enlargement},
                style, cell);
    return cell.width() > 1;
}

void forEachRowInDetail(const World& world, const Framing& framing, const PaintStyle& style,
                        Progress& progress, FunctionRef<void(std::span<const Pixel>)> visit) {
    Viewport whole = framing.viewport;
    whole.detail = framing.enlargement;
    const std::int64_t pixelsPerRow = std::int64_t{framing.width()} * whole.detail;
    // A band of tilted land takes as long as all of it.
    const int bandRows =
        whole.projection == Projection::Tilted
            ? whole.height
            : static_cast<int>(std::clamp<std::int64_t>((1 << 21) / pixelsPerRow, 1, whole.height));
    const Booking booking(world.machine().memory,
                          1.0 * sizeof(Pixel) * bandRows * static_cast<double>(pixelsPerRow), "This picture");
    Image band;
    for (int top = 0; top < whole.height; top += bandRows) {
        progress.throwIfCancelled();
        world.paint(whole.band(top, std::min(bandRows, whole.height - top)), style, band);
        CELLARIUM_ASSERT(band.width() == framing.width());
        for (int y = 0; y < band.height(); ++y) {
            progress.throwIfCancelled();
            visit({band.row(y), static_cast<std::size_t>(band.width())});
            progress.report((top + (y + 1.0) / whole.detail) / whole.height);
        }
    }
}

} // namespace

void forEachRowOfPicture(const World& world, const Framing& framing, const PaintStyle& style,
                         Progress& progress, FunctionRef<void(std::span<const Pixel>)> visit) {
    const PaintStyle fitted = withFittedRange(world, style);
    const auto forEachRow = paintsDetail(world, framing, fitted) ? forEachRowInDetail
                            : framing.hexagonal                  ? forEachRowOfHexagons
                                                                 : forEachRowOfSquares;
    forEachRow(world, framing, fitted, progress, visit);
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
