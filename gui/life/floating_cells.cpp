#include "gui/life/floating_cells.hpp"

#include "gui/shell/canvas/drawing.hpp"
#include "gui/support/text.hpp"

#include <QPainterPath>

namespace cellarium::gui {
namespace {

void drawLane(QPainter& painter, const Canvas& canvas, const life::Lane& lane, const Position& origin,
              QColor colour) {
    constexpr double farthest = 1e5; // In pixels.
    const Camera& camera = canvas.camera();
    const auto pointOf = [&](const Position& corner, const BigInt& periods) {
        return camera.toWidget(origin.x + corner.x + periods * lane.direction.x,
                               origin.y + corner.y + periods * lane.direction.y);
    };
    const QPointF start = pointOf(lane.sides[0], 0);
    if (start.manhattanLength() > farthest) {
        return;
    }
    const BigInt periods =
        BigInt(
            qRound64((start.manhattanLength() + 2 * (canvas.width() + canvas.height())) / camera.pixelSize()))
        << camera.level();
    using enum life::Lane::Use;
    const BigInt tinted = lane.use == Arrives ? periods * -1 : periods;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    colour.setAlphaF(0.7F);
    painter.setPen(QPen(colour, 1));
    for (const Position& side : lane.sides) {
        painter.drawLine(pointOf(side, lane.use == All ? periods * -1 : 0), pointOf(side, tinted));
    }
    colour.setAlphaF(0.1F);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF(
        {start, pointOf(lane.sides[1], 0), pointOf(lane.sides[1], tinted), pointOf(lane.sides[0], tinted)}));
    // An arrowhead on the tinted part, a little way from the ship, says which way it flies.
    const QLineF across(start, pointOf(lane.sides[1], 0));
    const QLineF ahead = QLineF(start, pointOf(lane.sides[0], periods)).unitVector();
    const QPointF along(ahead.dx(), ahead.dy());
    const QPointF aside(-along.y(), along.x());
    const QPointF tip = across.center() + along * (lane.use == Arrives ? -1 : 1) * (across.length() + 30);
    colour.setAlphaF(0.9F);
    painter.setPen(QPen(colour, 2, Qt::SolidLine, Qt::RoundCap));
    painter.drawPolyline(QPolygonF({tip - 7 * along + 6 * aside, tip, tip - 7 * along - 6 * aside}));
    painter.restore();
}

} // namespace

Rgb canvasBackground(const Session& session) {
    const std::vector<LegendSwatch>& states = session.frame().states;
    return states.empty()
               ? life::Palette{session.viewpoint().style().shows(session.kind().layers.front())}.background()
               : states[0].colour;
}

void drawCellBox(QPainter& painter, const Canvas& canvas, const Box& box, Qt::PenStyle outline) {
    constexpr int margin = 8;
    const QRectF area = canvas.camera().toWidget(box).adjusted(-1, -1, 1, 1) &
                        QRectF(canvas.rect().adjusted(-margin, -margin, margin, margin));
    if (area.isEmpty()) {
        return;
    }
    QColor colour(markingColour.hex());
    painter.setPen(QPen(colour, 2, outline, Qt::FlatCap, Qt::MiterJoin));
    colour.setAlphaF(0.14F);
    painter.setBrush(colour);
    if (canvas.camera().isHexagonal()) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.drawPolygon(canvas.camera().outline(box));
    } else {
        painter.drawRect(area);
    }
}

void drawLanes(QPainter& painter, const Canvas& canvas, std::span<const life::Lane> lanes,
               const Position& origin, Rgb ink) {
    painter.save();
    if (const std::optional<Box>& edges = canvas.session().frame().extent.edges) { // No ship flies past them.
        QPainterPath inside;
        inside.addPolygon(canvas.camera().outline(*edges));
        painter.setClipPath(inside, Qt::IntersectClip);
    }
    for (const life::Lane& lane : lanes) {
        drawLane(painter, canvas, lane, origin, qt(ink));
    }
    painter.restore();
}

void FloatingCells::draw(QPainter& painter, const Canvas& canvas, const Box& place) const {
    const Viewport view = canvas.camera().viewport();
    const int level = view.level;
    const BigInt right = place.x - box_.x;
    const BigInt down = place.y - box_.y;

    // The cells are painted where they stand, all of them if they fit, and only the picture is moved.
    constexpr int longestWholeSide = 2048; // A picture of 16 MB.
    Box pixels = squaresAround(box_, level);
    if (std::max(pixels.width, pixels.height) > longestWholeSide) {
        const Box seen = view.cells();
        pixels = pixels.intersected(
            squaresAround({seen.x - right, seen.y - down, seen.width, seen.height}, level));
    }
    if (pixels.empty()) {
        return;
    }
    const Viewport wanted{pixels.x, pixels.y, level, static_cast<int>(*pixels.width.toInt64()),
                          static_cast<int>(*pixels.height.toInt64())};
    if (wanted != painted_) {
        const Session& session = canvas.session();
        std::vector<Rgb> states;
        for (const LegendSwatch& state : session.frame().states) {
            states.push_back(states.empty() ? state.colour : ink_.value_or(state.colour));
        }
        cells_.paint(wanted, {session.viewpoint().style().shows(session.kind().layers.front()), states},
                     ink_.value_or(markingColour), picture_);
        painted_ = wanted;
    }

    // Only what can be seen is enlarged: far beyond the widget, Qt's scaling drifts off the grid.
    const Box moved{pixels.x + (right >> level), pixels.y + (down >> level), pixels.width, pixels.height};
    const Box shown = moved.intersected({view.left, view.top, view.width, view.height});
    if (canvas.camera().isHexagonal()) {
        drawAsHexagons(painter, canvas.camera(), picture_, moved.x, moved.y, level, false);
    } else if (!shown.empty()) {
        const Rect part = clipped({shown.x - moved.x, shown.y - moved.y, shown.width, shown.height});
        painter.drawImage(canvas.camera().toWidget(cellsOfSquares(shown, level)), wrapped(picture_),
                          QRect(static_cast<int>(part.x), static_cast<int>(part.y),
                                static_cast<int>(part.width), static_cast<int>(part.height)));
        if (canvas.partsCells() && !ink_) { // The lines would cover the grid in all of a large box.
            drawGrid(painter, canvas.camera(), place, qt(canvasBackground(canvas.session())));
        }
    }
}

} // namespace cellarium::gui
