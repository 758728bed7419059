#include "gui/features/panels/plot.hpp"

#include "gui/features/panels/plot_axis.hpp"
#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"

#include <QCoreApplication>
#include <QPainter>

namespace cellarium::gui {

struct Plot::Layout {
    PlotAxis across;
    PlotAxis up;
    QRectF area;

    [[nodiscard]] double xOf(double value) const {
        return area.left() + across.shareOf(value) * area.width();
    }
    [[nodiscard]] double yOf(double value) const { return area.bottom() - up.shareOf(value) * area.height(); }
};

Plot::Plot() {
    setObjectName("plot");
    setMinimumHeight(80);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setFont(smaller(font()));
}

void Plot::setLines(std::vector<Line> lines, Shape shape) {
    lines_ = std::move(lines);
    shape_ = shape;
    update();
}

void Plot::setLogarithmic(Qt::Orientation axis, bool on) {
    logarithmic_.setFlag(axis, on);
    update();
}

Plot::Layout Plot::layOut() const {
    Layout layout{PlotAxis(logarithmic_.testFlag(Qt::Horizontal)),
                  PlotAxis(logarithmic_.testFlag(Qt::Vertical))};
    for (const Line& line : lines_) {
        for (const QPointF& point : line.points) {
            layout.across.include(point.x());
            layout.up.include(point.y());
        }
    }
    if (shape_ != Shape::Paths) {
        layout.across.include(pointCount() > 0 ? lines_.front().points.front().x() + 10 : 10);
    }
    if (shape_ == Shape::Areas || shape_ == Shape::Switch) {
        layout.up.include(0);
    }
    if (shape_ == Shape::Switch) {
        layout.up.include(1);
    }
    layout.across.fit(std::max(3, width() / 80), false);
    layout.up.fit(std::clamp(height() / 32, 2, 6), true);
    int widest = fontMetrics().horizontalAdvance("000");
    for (const PlotAxis::Tick& tick : layout.up.ticks()) {
        widest = std::max(widest, fontMetrics().horizontalAdvance(tick.text));
    }
    const int line = fontMetrics().height();
    layout.area = QRectF(rect()).adjusted(widest + 8, line * 0.7, -10, -line - 8);
    return layout;
}

QList<QPolygonF> Plot::piecesOf(std::size_t line) const {
    return piecesOf(lines_[line], layOut());
}

QList<QPolygonF> Plot::piecesOf(const Line& line, const Layout& layout) const {
    QList<QPolygonF> pieces;
    std::optional<QPointF> before;
    for (const QPointF& point : line.points) {
        if (!layout.across.canShow(point.x()) || !layout.up.canShow(point.y())) {
            before.reset();
            continue;
        }
        if (!before) {
            pieces.emplace_back();
        } else if (shape_ == Shape::Switch) {
            pieces.back() << QPointF(layout.xOf(point.x()), layout.yOf(before->y()));
        }
        pieces.back() << QPointF(layout.xOf(point.x()), layout.yOf(point.y()));
        before = point;
    }
    return pieces;
}

void Plot::drawAxes(QPainter& painter, const Layout& layout) const {
    const QRectF& area = layout.area;
    const double line = fontMetrics().height();
    for (const auto& [value, text] : layout.up.ticks()) {
        const double y = std::round(layout.yOf(value));
        painter.fillRect(QRectF(area.left(), y, area.width(), 1), palette().color(QPalette::Midlight));
        painter.drawText(
            QRectF(0, y - line / 2, area.left() - 6, line), Qt::AlignRight,
            shape_ == Shape::Switch ? QCoreApplication::translate("Plot", value > 0 ? "yes" : "no") : text);
    }
    double free = 0; // Where the last label ends.
    for (const auto& [value, text] : layout.across.ticks()) {
        const double length = fontMetrics().horizontalAdvance(text);
        if (const double left = std::min(layout.xOf(value) - length / 2, width() - length - 1);
            left >= free) {
            painter.drawText(QRectF(left, area.bottom() + 5, length + 1, line), text);
            free = left + length + 8;
        }
    }
}

void Plot::paintEvent(QPaintEvent* /*event*/) {
    const Layout layout = layOut();
    QPainter painter(this);
    painter.setPen(palette().color(role::muted));
    drawAxes(painter, layout);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Line& line : std::vector(lines_.rbegin(), lines_.rend())) {
        painter.setBrush(line.colour);
        for (QPolygonF& piece : piecesOf(line, layout)) {
            painter.setPen(QPen(line.colour, shape_ == Shape::Areas ? 0 : 1.5, Qt::SolidLine, Qt::SquareCap,
                                Qt::BevelJoin));
            if (piece.back().x() - piece.front().x() < 2 &&
                shape_ != Shape::Paths) { // It would hardly show as a line.
                painter.drawEllipse(piece.back(), 1.8, 1.8);
            }
            if (shape_ == Shape::Areas) {
                const double bottom = layout.area.bottom();
                piece << QPointF(piece.back().x(), bottom) << QPointF(piece.front().x(), bottom);
                painter.drawPolygon(piece);
                continue;
            }
            for (qsizetype i = 1; i < piece.size();
                 ++i) { // Qt is far slower with one long line that crosses itself.
                painter.drawLine(piece[i - 1], piece[i]);
            }
        }
    }
}

} // namespace cellarium::gui
