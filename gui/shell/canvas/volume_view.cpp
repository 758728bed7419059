#include "gui/shell/canvas/volume_view.hpp"

#include "gui/shell/canvas/drawing.hpp"
#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"

#include <QMouseEvent>

namespace cellarium::gui {

VolumeView::VolumeView(Session& session, Projection projection)
    : session_(session),
      viewportIndex_(session.viewpoint().addViewport()),
      viewport_{.projection = projection} {
    nameControl(*this, "volume", tr("Volume"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::ClickFocus);
    setCursor(Qt::OpenHandCursor);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    QObject::connect(&session, &Session::frameArrived, this, [this] { update(); });
    QObject::connect(&session.viewpoint(), &Viewpoint::focusMoved, this, [this] { request(); });
}

void VolumeView::turn(QPointF shift) {
    constexpr double radiansPerPixel = 0.01;
    constexpr double steepest = 1.5;
    const double lowest = viewport_.projection == Projection::Tilted ? Viewport::lowestTilt : -steepest;
    viewport_.yaw -= shift.x() * radiansPerPixel;
    viewport_.pitch = std::clamp(viewport_.pitch + shift.y() * radiansPerPixel, lowest, steepest);
    request();
}

void VolumeView::setArea(const Box& cells) {
    viewport_.area = cells;
    request();
}

void VolumeView::request() {
    // More pixels would cost frames and show no more.
    const double longestSide = viewport_.projection == Projection::Tilted ? 1600 : 800;
    const double scale = std::min(devicePixelRatio(), longestSide / std::max({width(), height(), 1}));
    viewport_.width = qRound(width() * scale);
    viewport_.height = qRound(height() * scale);
    viewport_.focus = session_.viewpoint().focus();
    session_.viewpoint().setViewport(viewportIndex_, isHidden() ? Viewport() : viewport_);
}

void VolumeView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().color(role::backdrop));
    if (const auto& pictures = session_.frame().pictures; viewportIndex_ < pictures.size()) {
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(rect(), wrapped(*pictures[viewportIndex_]));
    }
}

void VolumeView::showEvent(QShowEvent* /*event*/) {
    request();
}

void VolumeView::hideEvent(QHideEvent* /*event*/) {
    if (isHidden()) { // Not just with its window, whose session may be closing.
        request();
    }
}

void VolumeView::resizeEvent(QResizeEvent* /*event*/) {
    request();
}

void VolumeView::mousePressEvent(QMouseEvent* event) {
    held_ = event->position();
}

void VolumeView::mouseMoveEvent(QMouseEvent* event) {
    turn(event->position() - std::exchange(held_, event->position()));
}

} // namespace cellarium::gui
