#include "gui/life/select_tool.hpp"

#include "gui/support/text.hpp"

#include <QPainter>

namespace cellarium::gui {
namespace {

Box cornerFurthestFrom(const Position& cell, const Box& box) {
    return {cell.x * 2 < box.x + box.right() ? box.right() - 1 : box.x,
            cell.y * 2 < box.y + box.bottom() ? box.bottom() - 1 : box.y, 1, 1};
}

} // namespace

SelectTool::SelectTool(Canvas& canvas, Selection& selection) : canvas_(canvas), selection_(selection) {
    scrolling_.setInterval(std::chrono::milliseconds(30));
    connect(&scrolling_, &QTimer::timeout, this, [this] { scroll(); });
    QObject::connect(&canvas.session(), &Session::worldReplaced, this, [this] { drag_.reset(); });
}

Box SelectTool::cellsUnder(const Pointer& pointer) const {
    const int level = canvas_.camera().level();
    const BigInt side = BigInt(1) << level;
    return {pointer.cell.x >> level << level, pointer.cell.y >> level << level, side, side};
}

bool SelectTool::wouldCarry(const Pointer& pointer) const {
    return selection_.box() && !selection_.box()->intersected(cellsUnder(pointer)).empty() &&
           !pointer.modifiers.testFlag(Qt::ShiftModifier);
}

QCursor SelectTool::cursor(const Canvas& canvas) const {
    const bool carries = drag_ ? drag_->carries : canvas.pointer() && wouldCarry(*canvas.pointer());
    return carries ? Qt::SizeAllCursor : Qt::CrossCursor;
}

void SelectTool::press(Canvas& canvas, const Pointer& pointer) {
    drag_ = std::make_shared<Drag>(
        Drag{pointer.point, cellsUnder(pointer), selection_.box(), wouldCarry(pointer)});
    if (drag_->before && pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        drag_->anchor = cornerFurthestFrom(pointer.cell, *drag_->before);
        drag_->isClick = false;
        drag(canvas, pointer);
    }
    scrolling_.start();
}

void SelectTool::drag(Canvas& /*canvas*/, const Pointer& pointer) {
    constexpr double tremor = 3; // Pixels that a hand may move in a click.
    if (!drag_ || (drag_->isClick && (pointer.point - drag_->start).manhattanLength() <= tremor)) {
        return;
    }
    const Box cells = cellsUnder(pointer);
    if (!drag_->carries) {
        selection_.set(drag_->anchor.united(cells));
    } else if (selection_.box()) {
        drag_->place = selection_.shifted(cells.x - drag_->anchor.x, cells.y - drag_->anchor.y);
        if (drag_->isClick) {
            pickUpCells();
        }
    }
    drag_->isClick = false;
}

void SelectTool::pickUpCells() {
    canvas_.session().ask(
        Selection::tr("Move"), this,
        [box = *selection_.box()](const World& world, Progress& progress) {
            return FloatingCells(asLife(world).engine().copy(box, progress), box);
        },
        [this, drag = drag_](FloatingCells cells) {
            drag->cells = std::move(cells);
            canvas_.update();
        });
}

void SelectTool::release(Canvas& canvas, const Pointer& pointer) {
    drag(canvas, pointer);
    const std::shared_ptr<Drag> ended = std::exchange(drag_, nullptr);
    if (!ended) {
        return;
    }
    if (ended->isClick) {
        selection_.set(std::nullopt);
    } else if (const auto& box = selection_.box(); box && ended->carries) {
        selection_.move(ended->place.x - box->x, ended->place.y - box->y);
    }
}

bool SelectTool::cancelDrag() {
    const std::shared_ptr<Drag> ended = std::exchange(drag_, nullptr);
    if (ended && !ended->carries) {
        selection_.set(ended->before);
    }
    canvas_.update();
    return ended != nullptr;
}

void SelectTool::scroll() {
    if (!drag_ || !canvas_.pointer()) {
        scrolling_.stop();
        return;
    }
    const QPointF point = canvas_.pointer()->point;
    QPointF shift(std::clamp<double>(point.x(), 0, canvas_.width()) - point.x(),
                  std::clamp<double>(point.y(), 0, canvas_.height()) - point.y());
    shift /= 2;
    if (const auto& edges = canvas_.session().frame().extent.edges) { // No further than they come into sight.
        const QRectF world = canvas_.camera().toWidget(*edges);
        shift = {std::clamp(shift.x(), std::min(0.0, canvas_.width() - world.right()),
                            std::max(0.0, -world.left())),
                 std::clamp(shift.y(), std::min(0.0, canvas_.height() - world.bottom()),
                            std::max(0.0, -world.top()))};
    }
    if (!shift.isNull()) {
        canvas_.pan(shift);
        drag(canvas_, Pointer(*canvas_.pointer()));
    }
}

void SelectTool::paintSelection(QPainter& painter) const {
    const std::optional<Box>& box = selection_.box();
    if (!box) {
        return;
    }
    if (!drag_ || !drag_->cells) {
        drawCellBox(painter, canvas_, *box, Qt::SolidLine);
        return;
    }
    QColor veil = qt(canvasBackground(canvas_.session()));
    veil.setAlphaF(0.8F);
    // Zoomed out, the box's edges may cut through pixels.
    painter.setPen(canvas_.camera().level() > 0 ? QPen(veil, 2) : QPen(Qt::NoPen));
    painter.setBrush(veil);
    painter.drawPolygon(canvas_.camera().outline(*box));
    drawCellBox(painter, canvas_, drag_->place, Qt::DashLine);
    drag_->cells->draw(painter, canvas_, drag_->place);
}

} // namespace cellarium::gui
