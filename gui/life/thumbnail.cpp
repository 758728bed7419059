#include "gui/life/thumbnail.hpp"

#include "gui/shell/canvas/drawing.hpp"
#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"

#include <QPainter>
#include <QtMath>

namespace cellarium::gui {
namespace {

constexpr auto groundKey = "ground"; ///< Of a coloured thumbnail's text, which names the colour behind it.
constexpr auto hexagonalKey = "hexagonal"; ///< Has a text if each row lies half a cell left of the one above.

/// From the leftmost live cell to the end of the rightmost, in cells, once each row is moved by the slant.
std::pair<double, double> spanOfCells(const QImage& cells, QRgb ground, double slant) {
    double left = cells.width();
    double right = -cells.height();
    for (int y = 0; y < cells.height(); ++y) {
        for (int x = 0; x < cells.width(); ++x) {
            if (const QRgb pixel = cells.pixel(x, y); qAlpha(pixel) != 0 && pixel != ground) {
                left = std::min(left, x - slant * y);
                right = std::max(right, x - slant * y + 1);
            }
        }
    }
    return left < right ? std::pair(left, right) : std::pair<double, double>(0, cells.width());
}

} // namespace

QImage thumbnailOf(const life::Shape& cells, const life::Rule& rule) {
    const std::span<const Rgb> stateColours = rule.colours();
    const Box bounds = cells.bounds().value_or(Box());
    if (bounds.empty()) {
        return {};
    }
    constexpr int longestSide = 84; // Twice what is shown, for sharp screens.
    int level = 0;
    Box pixels = bounds;
    while (std::max(pixels.width, pixels.height) > longestSide) {
        pixels = squaresAround(bounds, ++level);
    }
    Image image;
    cells.paint({pixels.x, pixels.y, level, static_cast<int>(*pixels.width.toInt64()),
                 static_cast<int>(*pixels.height.toInt64())},
                {.states = stateColours}, {}, image);
    QImage thumbnail;
    if (stateColours.empty()) {
        thumbnail = QImage(image.width(), image.height(), QImage::Format_Alpha8);
        for (int y = 0; y < image.height(); ++y) {
            std::transform(image.row(y), image.row(y) + image.width(), thumbnail.scanLine(y),
                           [](Pixel pixel) {
                               return static_cast<uchar>(pixel == transparent ? 0 : 255 - qGray(pixel));
                           });
        }
    } else {
        thumbnail = wrapped(image).copy();
        thumbnail.setText(groundKey, qt(stateColours.front()).name());
    }
    thumbnail.setText(hexagonalKey, rule.isHexagonal() ? "yes" : "");
    return thumbnail;
}

void drawThumbnail(QPainter& painter, const QRect& tile, const QImage& thumbnail, const QPalette& palette) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette.color(role::border));
    const QColor ground(thumbnail.text(groundKey));
    painter.setBrush(ground.isValid() ? ground : palette.base());
    painter.drawRoundedRect(QRectF(tile).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    if (thumbnail.isNull()) {
        return;
    }
    // Where they fit, cells are a whole number of screen pixels, and so sharp.
    constexpr double largestCell = 6;
    const double ratio = painter.device()->devicePixelRatio();
    const double slant = thumbnail.text(hexagonalKey).isEmpty() ? 0 : 0.5;
    QImage cells = thumbnail.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    const auto [left, right] = spanOfCells(cells, ground.isValid() ? ground.rgb() : 0, slant);
    const double fitting = (tile.width() - 6) * ratio / std::max<double>(right - left, cells.height());
    const double scale = fitting < 1 ? fitting : std::floor(std::min(fitting, largestCell * ratio));
    cells = cells.scaled((thumbnail.size() * scale).expandedTo({1, 1}), Qt::IgnoreAspectRatio,
                         fitting < 1 ? Qt::SmoothTransformation : Qt::FastTransformation);
    QPainter tint(&cells);
    if (constexpr int smallestPartedCell = 4; scale >= smallestPartedCell) {
        tint.setCompositionMode(QPainter::CompositionMode_Clear);
        for (int line = 0; line < std::max(cells.width(), cells.height()); line += static_cast<int>(scale)) {
            tint.fillRect(line, 0, 1, cells.height(), Qt::black);
            tint.fillRect(0, line, cells.width(), 1, Qt::black);
        }
    }
    if (!ground.isValid()) {
        tint.setCompositionMode(QPainter::CompositionMode_SourceIn);
        tint.fillRect(cells.rect(), palette.text());
    }
    tint.end();
    if (slant > 0) {
        QImage slanted(qCeil((right - left) * scale), cells.height(), cells.format());
        slanted.fill(Qt::transparent);
        QPainter rows(&slanted);
        for (int y = 0; y < cells.height(); ++y) {
            rows.drawImage(QPoint(-qRound(scale * (left + slant * std::floor(y / scale))), y), cells,
                           QRect(0, y, cells.width(), 1));
        }
        rows.end();
        cells = slanted;
    }
    cells.setDevicePixelRatio(ratio);
    const QSize margins = tile.size() - cells.size() / ratio;
    for (int coats = fitting < 1 ? 2 : 1; coats > 0; --coats) { // Shrinking leaves lone cells faint.
        painter.drawImage(tile.topLeft() + QPoint(margins.width() / 2, margins.height() / 2), cells);
    }
}

} // namespace cellarium::gui
