#include "gui/shell/canvas/drawing.hpp"

#include "image/hexagons.hpp"

#include <array>

namespace cellarium::gui {
namespace {

QRectF wholeWidget(const QPainter& painter) {
    return {0, 0, static_cast<double>(painter.device()->width()),
            static_cast<double>(painter.device()->height())};
}

} // namespace

QColor groundColour(const Image& picture) {
    std::array<Pixel, 15> samples{};
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i] = picture.pixels()[picture.pixels().size() * i / samples.size()];
    }
    return {*std::ranges::max_element(samples, {},
                                      [&](Pixel pixel) { return std::ranges::count(samples, pixel); })};
}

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
    constexpr double largestTarget = 1 << 15; // Only an old picture, zoomed far into, is larger.
    if (pixels.empty() || std::max(target.width(), target.height()) > largestTarget) {
        return;
    }
    const int detail = picture.width() / painted.width;
    const Rect part = clipped({(pixels.x - painted.left) * detail, (pixels.y - painted.top) * detail,
                               pixels.width * detail, pixels.height * detail});
    const QImage image(reinterpret_cast<const uchar*>(picture.row(static_cast<int>(part.y)) + part.x),
                       static_cast<int>(part.width), static_cast<int>(part.height),
                       picture.width() * qsizetype{sizeof(Pixel)}, QImage::Format_RGB32);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, interpolated);
    painter.drawImage(target, image);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
}

void drawAsHexagons(QPainter& painter, const Camera& camera, const Image& picture, const BigInt& left,
                    const BigInt& top, int level, bool outlined) {
    const double ratio = painter.device()->devicePixelRatio();
    const QRectF cells = camera.toWidget(
        cellsOfSquares({left - 1, top - 1, picture.width() + 2, picture.height() + 2}, level));
    const QRect area = (cells & wholeWidget(painter)).toAlignedRect();
    constexpr int mostLevelsApart = 8; // The camera may have moved on since the picture was painted.
    if (area.isEmpty() || std::abs(level - camera.level()) > mostLevelsApart) {
        return;
    }
    const double spacing = camera.pixelSize() * ratio * std::ldexp(1, level - camera.level());
    const QPointF first = camera.toPicture(area.topLeft(), left, top, level);
    Image screen(qRound(area.width() * ratio), qRound(area.height() * ratio));
    for (int y = 0; y < screen.height(); ++y) {
        const double down = y / spacing;
        drawHexagons(picture, {first.x() + down / 2, first.y() + down, spacing, outlined},
                     {screen.row(y), static_cast<std::size_t>(screen.width())});
    }
    painter.drawImage(QRectF(area), wrapped(screen));
}

void drawSides(QPainter& painter, const Camera& camera, std::span<const Side> sides,
               const QColor& wallColour) {
    const Box near = camera.cellsNearby();
    const auto nearest = [&](const Position& place) {
        return camera.toWidget(std::clamp(place.x, near.x, near.right()),
                               std::clamp(place.y, near.y, near.bottom()));
    };
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [from, to, join, shift] : sides) {
        const QLineF line(nearest(from), nearest(to));
        const QColor colour = join == 0 ? wallColour : join == 1 ? QColor(0x2f80ed) : QColor(0xe8890c);
        painter.setPen(QPen(colour, join == 0 ? 1 : 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawLine(line);
        constexpr double shortestWithArrows = 30;
        if (join == 0 || line.length() < shortestWithArrows) {
            continue;
        }
        const BigInt length = std::max({to.x - from.x, from.x - to.x, to.y - from.y, from.y - to.y});
        const BigInt along = (length / 2 + shift) % *length.toInt64();
        const bool endless = length > rectRange.width / 2;
        const QPointF place = endless ? line.center()
                                      : nearest({from.x + (to.x - from.x) / length * along,
                                                 from.y + (to.y - from.y) / length * along});
        const QPointF ahead = (line.p2() - line.p1()) / line.length() * 6;
        const QPointF aside(ahead.y(), -ahead.x());
        for (int head = 0; head < join; ++head) {
            const QPointF tip = place + ahead * (0.5 + 1.2 * head);
            painter.drawPolyline(QPolygonF({tip - ahead + aside, tip, tip - ahead - aside}));
        }
    }
    painter.restore();
}

void drawGrid(QPainter& painter, const Camera& camera, const std::optional<Box>& edges,
              const QColor& colour) {
    const Box visible = camera.viewport().cells();
    const Box cells = edges ? visible.intersected(*edges) : visible;
    if (cells.empty()) {
        return;
    }
    const QRectF area = camera.toWidget(cells);
    const double ratio = painter.device()->devicePixelRatio();
    const auto colourOf = [&](const BigInt& line) {
        return colour.isValid() ? colour : QColor(128, 134, 144, line % 10 == 0 ? 96 : 44);
    };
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

void drawBorders(QPainter& painter, const Camera& camera, const Image& regions, const Viewport& painted) {
    const QRectF whole = camera.toWidget(painted.cells());
    const auto corner = [&](int x, int y) {
        return whole.topLeft() +
               QPointF(whole.width() * x / regions.width(), whole.height() * y / regions.height());
    };
    const auto differ = [](Pixel a, Pixel b) { return a != b && a != transparent && b != transparent; };
    QList<QLineF> lines;
    for (int y = 0; y < regions.height(); ++y) {
        for (int x = 0; x < regions.width(); ++x) {
            if (x > 0 && differ(regions.row(y)[x - 1], regions.row(y)[x])) {
                lines.emplace_back(corner(x, y), corner(x, y + 1));
            }
            if (y > 0 && differ(regions.row(y - 1)[x], regions.row(y)[x])) {
                lines.emplace_back(corner(x, y), corner(x + 1, y));
            }
        }
    }
    painter.setPen(QPen(QColor(215, 222, 232), 1));
    painter.drawLines(lines);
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

void drawMarks(QPainter& painter, const Camera& camera, std::span<const Box> boxes) {
    QColor colour(255, 176, 32); // It stands out from the selection, and on dark and light ground.
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1.5));
    colour.setAlphaF(0.22F);
    painter.setBrush(colour);
    const Box nearby = camera.cellsNearby();
    for (const Box& box : boxes) {
        if (!box.intersected(nearby).empty()) {
            painter.drawRoundedRect(camera.toWidget(box).adjusted(-4, -4, 4, 4), 4, 4);
        }
    }
    painter.restore();
}

} // namespace cellarium::gui
