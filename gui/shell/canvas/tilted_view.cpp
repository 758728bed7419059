#include "gui/shell/canvas/tilted_view.hpp"

#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"

#include <QMouseEvent>
#include <QPainter>

namespace cellarium::gui {

TiltedView::TiltedView(Canvas& canvas) : VolumeView(canvas.session(), Projection::Tilted), canvas_(canvas) {
    nameControl(*this, "tilted", tr("Tilted land"));
    setFocusProxy(&canvas);
    hide();
    connect(&canvas, &Canvas::cameraMoved, this, [this] { followCamera(); });
    connect(&canvas.session(), &Session::edgesChanged, this, [this] { followCamera(); });
}

void TiltedView::followCamera() {
    const std::optional<Box>& edges = canvas_.session().frame().extent.edges;
    if (!edges) {
        return;
    }
    // A square as large as the canvas's shorter side, unless the canvas shows the whole world.
    const bool showsAll = QRectF(canvas_.rect()).contains(canvas_.camera().toWidget(*edges));
    const double side = std::min(canvas_.width(), canvas_.height()) / canvas_.camera().cellSize();
    const BigInt cells = static_cast<std::int64_t>(std::clamp(side, 4.0, 1e6));
    const BigInt columns = std::min(cells, edges->width);
    const BigInt rows = std::min(cells, edges->height);
    const Position middle = canvas_.cellAt(QRectF(canvas_.rect()).center());
    setArea(showsAll ? *edges
                     : Box{std::clamp(middle.x - columns / 2, edges->x, edges->right() - columns),
                           std::clamp(middle.y - rows / 2, edges->y, edges->bottom() - rows), columns, rows});
}

void TiltedView::paintEvent(QPaintEvent* event) {
    VolumeView::paintEvent(event);
    QPainter painter(this);
    painter.setPen(palette().color(role::muted));
    painter.drawText(rect().adjusted(10, 6, -10, -6), Qt::AlignBottom | Qt::AlignLeft,
                     tr("Drag to turn, scroll to zoom, Shift-drag to move"));
}

void TiltedView::mousePressEvent(QMouseEvent* event) {
    lastPoint_ = event->position();
}

void TiltedView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF shift = event->position() - std::exchange(lastPoint_, event->position());
    if (event->buttons() == Qt::LeftButton && !event->modifiers().testFlag(Qt::ShiftModifier)) {
        turn(shift);
        return;
    }
    // The land follows the mouse, whichever way it is turned.
    const QPointF onLand(shift.x(), shift.y() / std::sin(viewport().pitch));
    canvas_.pan(QTransform().rotateRadians(-viewport().yaw).map(onLand));
    if (const std::optional<Box>& shown =
            viewport().area) { // The block stops at the edges, so the camera must.
        const QPointF past = canvas_.camera().toWidget(*shown).center() - QRectF(canvas_.rect()).center();
        if (past.manhattanLength() > 2 * canvas_.camera().cellSize() + 2) {
            canvas_.pan(-past);
        }
    }
}

void TiltedView::wheelEvent(QWheelEvent* event) {
    const QPointF middle = QRectF(rect()).center();
    QWheelEvent centred(middle, mapToGlobal(middle), event->pixelDelta(), event->angleDelta(),
                        event->buttons(), event->modifiers(), event->phase(), event->inverted());
    QCoreApplication::sendEvent(&canvas_, &centred);
}

} // namespace cellarium::gui
