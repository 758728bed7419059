#include "gui/life/paste_tool.hpp"

#include "gui/life/selection.hpp"
#include "gui/support/text.hpp"
#include "life/hash/quadtree.hpp"
#include "life/life_settings.hpp"

namespace cellarium::gui {
namespace {

std::size_t bytesOf(const life::Shape& cells) {
    return cells.tree() != nullptr ? cells.tree()->memoryUsed()
                                   : static_cast<std::size_t>(cells.blockCount()) * sizeof(life::Block);
}

} // namespace

PasteTool::PasteTool(Workspace& workspace) : workspace_(workspace), session_(workspace.session()) {
    setParent(&workspace);
    session_.probeMoved.connect(this, [this] { middle_ = session_.hovered().value_or(middle_); });
    const auto drop = [this] {
        const bool floated = cells_ != nullptr;
        if (floated) {
            workspace_.returnMouse();
        }
        return floated;
    };
    workspace.onEscape(drop);
    session_.worldReplaced.connect(this, drop);
}

void PasteTool::paste(const PatternSource& source, const std::optional<Position>& cell) {
    const auto read = [source, budget = session_.machine().memoryBudget](Progress& progress) {
        const io::PatternRead result = source.read(budget, progress);
        return std::tuple(result.pattern.cells.bounds(), bytesOf(result.pattern.cells), result);
    };
    session_.perform(
        tr("Reading %1").arg(source.title), this, read,
        [this, cell, title = source.title](const auto& found) {
            const auto& [bounds, bytes, result] = found;
            if (!bounds) {
                session_.notify(Notice::Passing, tr("%1: there are no live cells to paste.").arg(title));
                return;
            }
            const life::Rule rule = life::lawsOf(session_.frame().settings).rule;
            session_.notify(Notice::Passing,
                            result.pattern.rule == rule
                                ? QString()
                                : tr("This pattern is meant for the rule %1, but the world follows %2.")
                                      .arg(qt(result.pattern.rule.toString()), qt(rule.toString())));
            session_.warn(result.warnings);
            pickUp(result.pattern.cells, *bounds);
            bytes_ = bytes;
            if (cell) {
                middle_ = *cell;
                place();
            }
        });
}

void PasteTool::pickUp(const life::Shape& cells, const Box& bounds) {
    Canvas& canvas = workspace_.view().currentCanvas();
    workspace_.lendMouse(this);
    cells_ = std::make_shared<life::Shape>(cells);
    bounds_ = bounds;
    preview_.emplace(cells, bounds);
    middle_ = session_.hovered().value_or(canvas.cellAt(canvas.rect().center()));
    canvas.activateWindow(); // The library may be a window of its own.
    canvas.setFocus();
    canvas.update();
    changed();
}

Box PasteTool::centred(const Box& box) const {
    return {middle_.x - box.width / 2, middle_.y - box.height / 2, box.width, box.height};
}

std::optional<Box> PasteTool::box() const {
    return cells_ ? std::optional(centred(bounds_)) : std::nullopt;
}

void PasteTool::turn(life::Turn turn) {
    const auto turned = std::make_shared<life::Shape>();
    const Box bounds = life::turnedBox(bounds_, turn);
    session_.perform(
        tr("Turning"), this,
        [from = cells_, fromBounds = bounds_, turned, bounds, turn](Progress&) {
            *turned = from->turned(fromBounds, turn);
            return FloatingCells(*turned, bounds);
        },
        [this, turned](FloatingCells preview) {
            if (cells_ == turned) {
                preview_ = std::move(preview);
                workspace_.repaintCanvases();
            }
        });
    cells_ = turned;
    bounds_ = bounds;
    changed();
}

void PasteTool::move(const BigInt& right, const BigInt& down) {
    middle_ = {middle_.x + right, middle_.y + down};
    workspace_.repaintCanvases();
}

void PasteTool::place(bool floatsOn) {
    const Box target = centred(bounds_);
    const Box edges = session_.frame().extent.edges.value_or(target);
    if (edges.intersected(target).empty()) {
        session_.notify(Notice::Passing, tr("That is beyond the world's edges."));
        return;
    }
    if (!edges.contains(target)) {
        session_.notify(
            Notice::Passing,
            tr("The cells beyond the world's edges were left out. An Open world has room for all."));
    }
    session_.edit(
        {.label = tr("Paste").toStdString(),
         .apply = [cells = cells_, right = target.x - bounds_.x, down = target.y - bounds_.y, mode = mode_](
                      World& world,
                      Progress&) { life::paste(asLife(world), cells->translated(right, down), mode); },
         .bytes = bytes_});
    if (!floatsOn) {
        workspace_.returnMouse();
    }
}

void PasteTool::press(Canvas& /*canvas*/, const Pointer& pointer) {
    place(pointer.modifiers.testFlag(Qt::ShiftModifier));
}

void PasteTool::putDown() {
    cells_.reset();
    preview_.reset();
    changed();
}

void PasteTool::paint(const Canvas& canvas, QPainter& painter) const {
    if (preview_) {
        const Box place = centred(preview_->box());
        drawCellBox(painter, canvas, place, Qt::DashLine);
        preview_->draw(painter, canvas, place);
    }
}

} // namespace cellarium::gui
