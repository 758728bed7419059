#include "gui/canvas/drawing.hpp"

#include "image/squares.hpp"

#include <array>

namespace cellarium::gui {
namespace {

QRectF wholeWidget(const QPainter& painter) {
    return {0, 0, static_cast<double>(painter.device()->width()),
            static_cast<double>(painter.device()->height())};
}

/// The commonest of a few pixels: most likely that of empty space.
QColor groundColour(const Image& picture) {
    std::array<Pixel, 15> samples{};
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i] = picture.pixels()[picture.pixels().size() * i / samples.size()];
    }
    return {*std::ranges::max_element(samples, {},
                                      [&](Pixel pixel) { return std::ranges::count(samples, pixel); })};
}

} // namespace

QImage wrapped(const Image& image) {
    return {reinterpret_cast<const uchar*>(image.pixels().data()), image.width(), image.height(),
            QImage::Format_ARGB32_Premultiplied};
}

void drawPicture(QPainter& painter, const Camera& camera, const Image& picture, const Viewport& painted,
                 const std::optional<Box>& edges, bool interpolated) {
    if (picture.pixels().empty()) {
        return;
    }
    const int level = painted.level;
    Box pixels{painted.left, painted.top, painted.width, painted.height};
    if (edges) { // Interpolation must not reach the transparent pixels beyond them.
        pixels = pixels.intersected(squaresAround(*edges, level));
    }
    const QRectF target = camera.toWidget(cellsOfSquares(pixels, level));
    if (!edges && !target.contains(wholeWidget(painter))) {
        painter.fillRect(wholeWidget(painter), groundColour(picture)); // No flashing margin while panning.
    }
    constexpr double largestTarget = 1 << 15;
    if (pixels.empty() || std::max(target.width(), target.height()) > largestTarget) {
        return;
    }
    const Rect part = clipped({pixels.x - painted.left, pixels.y - painted.top, pixels.width, pixels.height});
    const QImage image(reinterpret_cast<const uchar*>(picture.row(static_cast<int>(part.y)) + part.x),
                       static_cast<int>(part.width), static_cast<int>(part.height),
                       picture.width() * qsizetype{sizeof(Pixel)}, QImage::Format_RGB32);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, interpolated);
    painter.drawImage(target, image);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
}

void drawGrid(QPainter& painter, const Camera& camera, const std::optional<Box>& edges) {
    const Box visible = camera.viewport().cells();
    const Box cells = edges ? visible.intersected(*edges) : visible;
    if (cells.empty()) {
        return;
    }
    const QRectF area = camera.toWidget(cells);
    const double ratio = painter.device()->devicePixelRatio();
    const auto colourOf = [](const BigInt& line) { return QColor(128, 134, 144, line % 10 == 0 ? 96 : 44); };
    // One stretched row makes all the upright lines. Qt would hand each to its thread pool, at ten times the
    // cost.
    QImage uprights(qRound(area.width() * ratio), 1, QImage::Format_ARGB32_Premultiplied);
    uprights.fill(Qt::transparent);
    for (BigInt x = cells.x + 1; x < cells.right(); x += 1) {
        uprights.setPixelColor(qRound((camera.toWidget(x, cells.y).x() - area.left()) * ratio), 0,
                               colourOf(x));
    }
    painter.drawImage(area, uprights);
    for (BigInt y = cells.y + 1; y < cells.bottom(); y += 1) {
        painter.fillRect(QRectF(camera.toWidget(cells.x, y), QSizeF(area.width(), 1 / ratio)), colourOf(y));
    }
}

void drawEdges(QPainter& painter, const QRectF& world, const QColor& colour) {
    const QRectF near = wholeWidget(painter).adjusted(-4, -4, 4, 4);
    const QRectF outer = world.adjusted(-1, -1, 1, 1) & near;
    if (!outer.isEmpty()) {
        painter.fillRect(QRectF(outer.left(), outer.top(), outer.width(), 1), colour);
        painter.fillRect(QRectF(outer.left(), outer.bottom() - 1, outer.width(), 1), colour);
        painter.fillRect(QRectF(outer.left(), outer.top(), 1, outer.height()), colour);
        painter.fillRect(QRectF(outer.right() - 1, outer.top(), 1, outer.height()), colour);
    }
}

void drawContrasting(QPainter& painter, const std::function<void()>& draw) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(QColor(0, 0, 0, 130), 3));
    draw();
    painter.setPen(QPen(QColor(255, 255, 255, 235), 1));
    draw();
}

QRectF markerAround(const QRectF& square) {
    const double margin = std::max(2.0, (14 - square.width()) / 2);
    return square.adjusted(-margin, -margin, margin, margin);
}

void drawMarker(QPainter& painter, const QRectF& square, const QColor& colour) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(Qt::white, 4.5), QPen(colour, 2.5)}) {
        painter.setPen(pen);
        painter.drawRoundedRect(markerAround(square), 3, 3);
    }
}

} // namespace cellarium::gui
