#pragma once

#include "gui/shell/canvas/camera.hpp"
#include "gui/shell/canvas/tool.hpp"
#include "gui/shell/session/session.hpp"

#include <QCoreApplication>
#include <QWidget>

namespace cellarium::gui {

/// The box around the live cells, for a world whose statistics have one.
std::optional<Box> liveCells(const runner::Frame& frame);

/// The coordinate that is the same all over a slice.
inline BigInt Position::* axisAcross(Projection slice) {
    return slice == Projection::Top ? &Position::z : slice == Projection::Front ? &Position::y : &Position::x;
}

/// Shows a flat world, or one slice of a deep one, and hands the mouse to a tool.
///
/// The camera moves at once, but its new picture comes only with a later frame. Meanwhile the canvas draws
/// the old picture where its cells now lie, so panning and zooming never wait for the simulation thread.
class Canvas : public QWidget {
    Q_OBJECT

public:
    /// Draws over the world, in logical pixels.
    using Overlay = std::function<void(const Canvas&, QPainter&)>;

    Canvas(Session& session, Projection projection);

    [[nodiscard]] Session& session() const { return session_; }
    [[nodiscard]] Projection projection() const { return projection_; }
    [[nodiscard]] const Camera& camera() const { return camera_; }
    /// Empty while the mouse is elsewhere.
    [[nodiscard]] const std::optional<Pointer>& pointer() const { return pointer_; }
    [[nodiscard]] Position cellAt(QPointF point) const;
    /// The square that a cell has, or would have, on this slice.
    [[nodiscard]] QRectF squareOf(const Position& cell) const;

    void setTool(Tool* tool);
    void addOverlay(Overlay overlay) { overlays_.push_back(std::move(overlay)); }
    void setGridShown(bool shown);
    /// While another picture hides it, the world paints nothing for it.
    void setCovered(bool covered);
    /// Tells the colour of empty space, in which large cells are then parted from each other.
    void setGround(std::function<QColor()> ground) { ground_ = std::move(ground); }
    [[nodiscard]] bool partsCells() const { return ground_ && camera_.pixelSize() * pixelRatio_ >= 8; }

    void pan(QPointF shift);
    /// Positive notches go closer.
    void zoom(int notches, QPointF fixed);
    /// Shows all of the world's content. Until the user pans or zooms, it does so again when resized.
    void fit();
    void fit(const Box& cells);
    void centreOn(const Position& cell);
    void showActualSize();
    /// Moves the camera as little as keeps a moving pattern in view.
    void follow();
    /// Centres a cell that is out of sight.
    void reveal(const Position& cell);

Q_SIGNALS:
    void cameraMoved();
    void movedByUser();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    /// In columns and rows of the slice.
    [[nodiscard]] std::optional<Box> edges() const;
    /// The same, or the space between the sides of a tube or a strip.
    [[nodiscard]] std::optional<Box> limits() const;
    void drawWorld(QPainter& painter) const;
    [[nodiscard]] Box onSlice(const Position& cell) const;
    [[nodiscard]] bool isOnSlice(const Position& cell) const;
    void fitScreen();
    void applyCamera();
    void noteUserMove();
    void showFrame();
    void track(QPointF point, Qt::KeyboardModifiers modifiers);

    Session& session_;
    Projection projection_;
    std::size_t viewportIndex_;
    Viewport shownViewport_;
    Camera camera_;
    double pixelRatio_ = 0;
    bool staysFitted_ = true;
    bool gridShown_ = true;
    bool isCovered_ = false;

    QPointer<Tool> tool_;
    bool toolIsDown_ = false;
    std::optional<Pointer> pointer_;
    int wheelRest_ = 0;
    std::vector<Overlay> overlays_;
    std::function<QColor()> ground_;
};

} // namespace cellarium::gui
