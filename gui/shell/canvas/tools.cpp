#include "gui/shell/canvas/tools.hpp"

#include "gui/shell/canvas/drawing.hpp"

namespace cellarium::gui {
namespace {

/// Further out, one move of the mouse would cross too many cells to paint at once.
constexpr int furthestPaintingLevel = 6;

const BrushSpec& brushFor(const BrushState& state, const WorldKind& kind, const Pointer& pointer) {
    const auto opposite = std::ranges::find(kind.brushes, state.brush->opposite, &BrushSpec::name);
    return opposite != kind.brushes.end() && pointer.modifiers.testFlag(Qt::ShiftModifier) ? *opposite
                                                                                           : *state.brush;
}

Stroke strokeAt(const Canvas& canvas, const Pointer& pointer, const BrushSpec& brush,
                const BrushState& state) {
    return {.brush = brush.name,
            .from = pointer.cell,
            .to = pointer.cell,
            .size = state.size,
            .strength = brush.hasStrength ? state.strength : 1,
            .slice = canvas.projection(),
            .state = state.drawingState,
            .sample = canvas.session().viewpoint().pinned(),
            .depth = state.depth};
}

} // namespace

void BrushTool::press(Canvas& canvas, const Pointer& pointer) {
    Session& session = canvas.session();
    if (canvas.camera().level() > furthestPaintingLevel) {
        session.messages().say(Notice::Passing, tr("Zoom in to paint cells."));
        return;
    }
    if (pointer.modifiers.testFlag(Qt::ControlModifier)) {
        line_.press(canvas, pointer);
        return;
    }
    const BrushSpec& brush = brushFor(state_(), session.kind(), pointer);
    stroke_.emplace(session.kind(), brush, strokeAt(canvas, pointer, brush, state_()));
    lastCell_ = pointer.cell;
    session.edit(stroke_->lineTo(pointer.cell));
}

void BrushTool::drag(Canvas& canvas, const Pointer& pointer) {
    line_.drag(canvas, pointer);
    if (stroke_ && pointer.cell != lastCell_ && canvas.camera().level() <= furthestPaintingLevel) {
        lastCell_ = pointer.cell;
        canvas.session().edit(stroke_->lineTo(pointer.cell));
    }
}

void BrushTool::release(Canvas& canvas, const Pointer& pointer) {
    line_.release(canvas, pointer);
    deactivate();
}

void BrushTool::deactivate() {
    stroke_.reset();
    line_.deactivate();
}

void BrushTool::paint(const Canvas& canvas, QPainter& painter) const {
    line_.paint(canvas, painter);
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

void FigureTool::press(Canvas& canvas, const Pointer& pointer) {
    const BrushSpec& brush = brushFor(state_(), canvas.session().kind(), pointer);
    label_ = brush.label;
    stroke_ = strokeAt(canvas, pointer, brush, state_());
    stroke_->isBox = figure_ == Figure::Box;
    repaint_();
}

void FigureTool::drag(Canvas& /*canvas*/, const Pointer& pointer) {
    if (stroke_) {
        stroke_->to = pointer.cell;
        repaint_();
    }
}

void FigureTool::release(Canvas& canvas, const Pointer& /*pointer*/) {
    if (const std::optional<Stroke> stroke = std::exchange(stroke_, std::nullopt)) {
        canvas.session().edit({label_, [stroke](World& world, Progress&) { world.brush(*stroke); }});
        repaint_();
    }
}

void FigureTool::paint(const Canvas& canvas, QPainter& painter) const {
    if (!stroke_) {
        return;
    }
    Position near = stroke_->from;
    Position far = stroke_->to;
    near.*axisAcross(stroke_->slice) -= (stroke_->depth - 1) / 2;
    far.*axisAcross(stroke_->slice) += stroke_->depth / 2;
    if (stroke_->isBox || canvas.projection() != stroke_->slice) {
        drawContrasting(painter, [&] { painter.drawRect(canvas.squareOf(near) | canvas.squareOf(far)); });
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(120, 220, 205, 150), std::max(2.0, stroke_->size * canvas.camera().cellSize()),
                        Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(canvas.squareOf(near).center(), canvas.squareOf(far).center());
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
