#pragma once

#include "gui/shell/canvas/canvas.hpp"
#include "gui/shell/canvas/volume_view.hpp"

namespace cellarium::gui {

/// Lies over a canvas, and shows the land in its middle as a tilted block. The canvas keeps the keyboard and
/// the camera, so zooming and fitting work as ever, and the flat picture comes back at the same place.
class TiltedView : public VolumeView {
    Q_DECLARE_TR_FUNCTIONS(TiltedView)

public:
    /// It starts hidden.
    explicit TiltedView(Canvas& canvas);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void followCamera();

    Canvas& canvas_;
    QPointF lastPoint_;
};

} // namespace cellarium::gui
