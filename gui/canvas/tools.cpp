#include "gui/canvas/tools.hpp"

#include "gui/canvas/drawing.hpp"

namespace cellarium::gui {
namespace {

/// Further out, one move of the mouse would cross too many cells to paint at once.
constexpr int furthestPaintingLevel = 6;

} // namespace

void BrushTool::press(Canvas& canvas, const Pointer& pointer) {
    Session& session = canvas.session();
    if (canvas.camera().level() > furthestPaintingLevel) {
        session.notify(Notice::Passing, tr("Zoom in to paint cells."));
        return;
    }
    auto [brush, size, strength] = state_();
    const auto& brushes = session.kind().brushes;
    if (const auto opposite = std::ranges::find(brushes, brush->opposite, &BrushSpec::name);
        opposite != brushes.end() && pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        brush = &*opposite;
    }
    stroke_.emplace(session.kind(), *brush,
                    Stroke{.from = pointer.cell,
                           .size = size,
                           .strength = brush->hasStrength ? strength : 1,
                           .slice = canvas.projection(),
                           .state = session.drawingState(),
                           .sample = session.pinned()});
    lastCell_ = pointer.cell;
    session.edit(stroke_->lineTo(pointer.cell));
}

void BrushTool::drag(Canvas& canvas, const Pointer& pointer) {
    if (stroke_ && pointer.cell != lastCell_ && canvas.camera().level() <= furthestPaintingLevel) {
        lastCell_ = pointer.cell;
        canvas.session().edit(stroke_->lineTo(pointer.cell));
    }
}

void BrushTool::paint(const Canvas& canvas, QPainter& painter) const {
    const int size = state_().size;
    const double radius = size * canvas.camera().cellSize() / 2;
    if (!canvas.pointer() || radius < 2) {
        return;
    }
    const QRectF square = canvas.squareOf(canvas.pointer()->cell);
    drawContrasting(painter, [&] {
        if (size == 1 && !canvas.camera().isHexagonal()) {
            painter.drawRect(square.translated(0.5, 0.5));
        } else {
            painter.drawEllipse(square.center(), radius, radius);
        }
    });
}

QCursor PanTool::cursor(const Canvas& /*canvas*/) const {
    return held_ ? Qt::ClosedHandCursor : Qt::OpenHandCursor;
}

void PanTool::press(Canvas& canvas, const Pointer& pointer) {
    held_ = pointer.point;
    canvas.setCursor(cursor(canvas));
}

void PanTool::drag(Canvas& canvas, const Pointer& pointer) {
    canvas.pan(pointer.point - std::exchange(*held_, pointer.point));
}

} // namespace cellarium::gui
