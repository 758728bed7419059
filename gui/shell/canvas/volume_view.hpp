#pragma once

#include "gui/shell/session/session.hpp"

#include <QCoreApplication>
#include <QWidget>

namespace cellarium::gui {

/// The core's picture of a whole world in three dimensions. Dragging turns it.
class VolumeView : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(VolumeView)

public:
    explicit VolumeView(Session& session, Projection projection = Projection::Volume);

    [[nodiscard]] const Viewport& viewport() const { return viewport_; }
    /// As if dragged this many pixels.
    void turn(QPointF shift);

protected:
    /// For Projection::Tilted.
    void setArea(const Box& cells);

    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void request();

    Session& session_;
    std::size_t viewportIndex_;
    Viewport viewport_;
    QPointF held_;
};

} // namespace cellarium::gui
