#include "gui/life/paste_tool.hpp"

#include "base/assert.hpp"
#include "gui/life/paste_forecast.hpp"
#include "gui/life/selection.hpp"
#include "gui/shell/changes.hpp"
#include "gui/support/text.hpp"
#include "life/cells/quadtree/quadtree.hpp"
#include "life/life_settings.hpp"

namespace cellarium::gui {
namespace {

std::size_t bytesOf(const life::Shape& cells, const Progress& progress) {
    return cells.tree() != nullptr
               ? cells.tree()->memoryUsed()
               : static_cast<std::size_t>(cells.blockCount(progress)) * sizeof(life::Block);
}

} // namespace

PasteTool::PasteTool(Workspace& workspace)
    : workspace_(workspace), session_(workspace.session()), forecast_(new PasteForecast(workspace)) {
    setParent(&workspace);
    QObject::connect(&session_.viewpoint(), &Viewpoint::probeMoved, this,
                     [this] { moveTo(session_.viewpoint().hovered().value_or(middle_)); });
    QObject::connect(this, &PasteTool::changed, this, [this] { updateForecast(); });
    const auto drop = [this] {
        const bool floated = floating_ != nullptr;
        if (floated) {
            workspace_.returnMouse();
        }
        return floated;
    };
    workspace.onEscape(Escape::Gesture, drop);
    QObject::connect(&session_, &Session::worldReplaced, this, drop);
}

PasteTool::Preview PasteTool::previewOf(const life::FloatingPattern& floating, const Machine& machine,
                                        const Progress& progress) {
    const life::Shape& cells = floating.pattern().cells;
    return {{cells, cells.bounds().value()},
            life::lanesOf(floating.pattern(), machine, progress),
            floating.generations(),
            bytesOf(cells, progress)};
}

void PasteTool::paste(const PatternSource& source, const std::optional<Position>& cell) {
    const auto read = [source](const World& world, Progress& progress) {
        const MemoryAccount& memory = world.machine().memory;
        const life::Rule rule = life::asLife(world).engine().laws().rule;
        life::PatternRead result = source.read(memory, progress, life::ruleSourcesOf(world.settings()));
        life::Shape& cells = result.pattern.cells;
        cells = cells.mapped(rule.statesFrom(result.pattern.rule), {memory, progress});
        const auto floating =
            cells.empty() ? nullptr
                          : std::make_shared<life::FloatingPattern>(cells, life::asLife(world), progress);
        cells = {};
        return std::tuple(floating,
                          floating ? std::optional(previewOf(*floating, world.machine(), progress))
                                   : std::nullopt,
                          result, rule);
    };
    session_.ask(
        tr("Reading %1").arg(source.title), this, read,
        [this, cell, title = source.title](const auto& found) {
            const auto& [floating, preview, result, rule] = found;
            if (!floating) {
                session_.messages().say(Notice::Passing, tr("%1 holds no live cells to paste.").arg(title));
                return;
            }

            session_.messages().say(
                Notice::Passing, result.pattern.rule.base() == rule.base()
                                     ? QString()
                                     : tr("This pattern is meant for the rule %1, but the world follows %2.")
                                           .arg(qt(result.pattern.rule.toString()), qt(rule.toString())));
            session_.messages().warn(result.warnings);
            pickUp(floating, *preview);
            if (cell) {
                middle_ = *cell;
                place();
            }
        });
}

void PasteTool::pickUp(std::shared_ptr<life::FloatingPattern> floating, Preview preview) {
    Canvas& canvas = workspace_.view().currentCanvas();
    workspace_.lendMouse(this);
    floating_ = std::move(floating);
    preview_ = std::move(preview);
    middle_ = session_.viewpoint().hovered().value_or(canvas.cellAt(canvas.rect().center()));
    canvas.activateWindow(); // The library may be a window of its own.
    canvas.setFocus();
    canvas.update();
    changed();
}

std::optional<Box> PasteTool::box() const {
    if (!preview_) {
        return std::nullopt;
    }
    const Box& own = preview_->cells.box();
    return Box{middle_.x + own.x, middle_.y + own.y, own.width, own.height};
}

void PasteTool::change(const QString& label,
                       std::function<void(life::FloatingPattern&, const Progress&)> work) {
    session_.perform(
        label, this,
        [floating = floating_, work = std::move(work), machine = session_.machine()](Progress& progress) {
            life::FloatingPattern changed = *floating;
            work(changed, progress);
            Preview preview = previewOf(changed, machine, progress);
            *floating = std::move(changed);
            return preview;
        },
        [this, floating = floating_](Preview preview) {
            if (floating == floating_) {
                preview_ = std::move(preview);
                workspace_.repaintCanvases();
                changed();
            }
        });
}

void PasteTool::turn(life::Turn turn) {
    change(tr("Turning"), [turn](life::FloatingPattern& floating, const Progress& progress) {
        floating.turn(turn, progress);
    });
}

void PasteTool::advance(bool forwards) {
    change(tr("Advancing"), [forwards](life::FloatingPattern& floating, const Progress& progress) {
        floating.advance(forwards, progress);
    });
}

void PasteTool::move(const BigInt& right, const BigInt& down) {
    moveTo({middle_.x + right, middle_.y + down});
    workspace_.repaintCanvases();
}

void PasteTool::moveTo(const Position& middle) {
    if (std::exchange(middle_, middle) != middle) {
        updateForecast();
    }
}

void PasteTool::setMode(life::PasteMode mode) {
    mode_ = mode;
    updateForecast();
}

void PasteTool::updateForecast() {
    preview_ ? forecast_->follow(preview_->cells.cells(), middle_, mode_) : forecast_->stop();
}

void PasteTool::place(bool floatsOn) {
    CELLARIUM_ASSERT(floating_ && preview_);
    const Box target = *box();
    const Box edges = session_.frame().extent.edges.value_or(target);
    if (edges.intersected(target).empty()) {
        session_.messages().say(Notice::Passing, tr("That is beyond the world's edges."));
        return;
    }
    if (!edges.contains(target)) {
        session_.messages().say(
            Notice::Passing,
            tr("The cells beyond the world's edges were left out. An Open world has room for all."));
    }
    // The cells are read on the simulation thread, after any flips and turns still queued there, and are kept
    // for replays.
    auto paste = [floating = floating_, cells = std::make_shared<std::optional<life::Shape>>(),
                  middle = middle_, mode = mode_](World& world, Progress& progress) {
        if (!*cells) {
            *cells = floating->pattern().cells;
        }
        life::paste(asLife(world),
                    (*cells)->translated(middle.x, middle.y, {world.machine().memory, progress}), mode,
                    progress);
    };
    runner::Edit edit{
        .label = tr("Paste").toStdString(), .apply = std::move(paste), .bytes = preview_->bytes};
    if (mode_ == life::PasteMode::Add) {
        session_.edit(std::move(edit));
    } else {
        editRemovingCells(workspace_, std::move(edit));
    }
    if (!floatsOn) {
        workspace_.returnMouse();
    }
}

void PasteTool::press(Canvas& /*canvas*/, const Pointer& pointer) {
    place(pointer.modifiers.testFlag(Qt::ShiftModifier));
}

void PasteTool::deactivate() {
    floating_.reset();
    preview_.reset();
    changed();
}

void PasteTool::paint(const Canvas& canvas, QPainter& painter) const {
    if (const std::optional<Box> place = box()) {
        drawLanes(painter, canvas, preview_->lanes, middle_);
        drawCellBox(painter, canvas, *place, Qt::DashLine);
        forecast_->drawReaction(painter, canvas);
        painter.setOpacity(mode_ == life::PasteMode::And ? 0.3 : 1); // It adds no cells.
        preview_->cells.draw(painter, canvas, *place);
        painter.setOpacity(1);
        forecast_->drawContact(painter, canvas);
    }
}

} // namespace cellarium::gui
