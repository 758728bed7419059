#include "gui/life/paste_tool.hpp"

#include "gui/life/selection.hpp"
#include "gui/support/text.hpp"
#include "life/hash/quadtree.hpp"
#include "life/life_settings.hpp"

namespace cellarium::gui {
namespace {

std::size_t bytesOf(const life::Shape& cells, const Progress& progress) {
    return cells.tree() != nullptr
               ? cells.tree()->memoryUsed()
               : static_cast<std::size_t>(cells.blockCount(progress)) * sizeof(life::Block);
}

} // namespace

PasteTool::PasteTool(Workspace& workspace) : workspace_(workspace), session_(workspace.session()) {
    setParent(&workspace);
    QObject::connect(&session_, &Session::probeMoved, this,
                     [this] { middle_ = session_.hovered().value_or(middle_); });
    const auto drop = [this] {
        const bool floated = cells_ != nullptr;
        if (floated) {
            workspace_.returnMouse();
        }
        return floated;
    };
    workspace.onEscape(drop);
    QObject::connect(&session_, &Session::worldReplaced, this, drop);
}

void PasteTool::paste(const PatternSource& source, const std::optional<Position>& cell) {
    const auto read = [source](const World& world, Progress& progress) {
        const MemoryAccount& memory = world.machine().memory;
        const life::Rule rule = life::asLife(world).engine().laws().rule;
        life::PatternRead result = source.read(memory, progress, life::ruleSourcesOf(world.settings()));
        life::Shape& cells = result.pattern.cells;
        cells = cells.mapped(rule.statesFrom(result.pattern.rule), {memory, progress});
        return std::tuple(cells.bounds(), bytesOf(cells, progress), result, rule);
    };
    session_.ask(
        tr("Reading %1").arg(source.title), this, read,
        [this, cell, title = source.title](const auto& found) {
            const auto& [bounds, bytes, result, rule] = found;
            if (!bounds) {
                session_.notify(Notice::Passing, tr("%1: there are no live cells to paste.").arg(title));
                return;
            }

            session_.notify(Notice::Passing,
                            result.pattern.rule.base() == rule.base()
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
    const auto arrived = std::make_shared<bool>();
    const Box bounds = life::turnedBox(bounds_, turn);
    session_.perform(
        tr("Turning"), this,
        [from = cells_, fromBounds = bounds_, turned, bounds, turn,
         memory = session_.machine().memory](Progress& progress) {
            *turned = from->turned(fromBounds, turn, {memory, progress});
            return FloatingCells(*turned, bounds);
        },
        [this, turned, arrived](FloatingCells preview) {
            *arrived = true;
            if (cells_ == turned) {
                preview_ = std::move(preview);
                workspace_.repaintCanvases();
            }
        });
    // If the turn is cancelled or refused, there is nothing left to place.
    session_.afterPostedWork(this, [this, arrived] {
        if (!*arrived && cells_) {
            workspace_.returnMouse();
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
    session_.edit({.label = tr("Paste").toStdString(),
                   .apply =
                       [cells = cells_, right = target.x - bounds_.x, down = target.y - bounds_.y,
                        mode = mode_](World& world, Progress& progress) {
                           life::paste(asLife(world),
                                       cells->translated(right, down, {world.machine().memory, progress}),
                                       mode, progress);
                       },
                   .bytes = bytes_,
                   .removesCells = mode_ == life::PasteMode::Replace});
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
