#include "gui/life/selection.hpp"

#include "base/assert.hpp"
#include "gui/shell/changes.hpp"

#include <QRandomGenerator>

namespace cellarium::gui {

Selection::Selection(Workspace& workspace)
    : QObject(&workspace), workspace_(workspace), session_(workspace.session()) {
    QObject::connect(&session_, &Session::worldReplaced, this, [this] {
        shownGesture_ = session_.frame().lastGesture;
        show(std::nullopt);
    });
    QObject::connect(&session_, &Session::edgesChanged, this, [this] { set(box()); });
    QObject::connect(&session_, &Session::frameArrived, this, [this] { followHistory(); });
}

void Selection::show(const std::optional<Box>& box) {
    growing_.reset();
    if (std::exchange(workspace_.toolState().selection, box) != box) {
        changed();
    }
}

void Selection::set(const std::optional<Box>& box) {
    const Box inside = box ? box->intersected(session_.frame().extent.edges.value_or(*box)) : Box{};
    show(inside.empty() ? std::nullopt : std::optional(inside));
}

void Selection::setWithEdit(const std::optional<Box>& to, runner::Gesture gesture) {
    const std::optional<Box> from = box();
    set(to);
    if (gesture != runner::Gesture::None && from && box()) {
        relocations_[gesture] = {*from, *box()};
    }
}

void Selection::selectAll() {
    set(liveCells(session_.frame()));
    if (!box()) {
        session_.messages().say(Notice::Passing, tr("There are no live cells to select."));
    }
}

void Selection::shrink() {
    session_.ask(
        tr("Shrinking the selection"), this,
        [box = this->box()](const World& world, Progress& progress) {
            return asLife(world).engine().view(box, progress).bounds();
        },
        [this](const std::optional<Box>& bounds) {
            if (bounds) {
                set(bounds);
            } else {
                session_.messages().say(Notice::Passing, tr("The selection holds no live cells."));
            }
        });
}

Box Selection::shifted(const BigInt& right, const BigInt& down) const {
    Box moved{box()->x + right, box()->y + down, box()->width, box()->height};
    if (const auto& edges = session_.frame().extent.edges) {
        const Box room = edges->united(*box()); // A turn can leave empty corners of the box outside.
        moved.x = std::clamp(moved.x, room.x, room.right() - moved.width);
        moved.y = std::clamp(moved.y, room.y, room.bottom() - moved.height);
    }
    return moved;
}

void Selection::move(const BigInt& right, const BigInt& down) {
    if (!box()) {
        return;
    }
    if (const Box to = shifted(right, down); to != *box()) {
        relocate(tr("Move"), to, [to](life::LifeWorld& world, const Box& box, Progress& progress) {
            life::moveSelection(world, box, to.x - box.x, to.y - box.y, progress);
        });
    }
}

void Selection::turn(life::Turn turn) {
    if (box()) {
        const bool rotates = turn == life::Turn::Clockwise || turn == life::Turn::Anticlockwise;
        relocate(rotates ? tr("Rotate") : tr("Flip"), life::turnedBox(*box(), turn),
                 [turn](life::LifeWorld& world, const Box& box, Progress& progress) {
                     life::turnSelection(world, box, turn, progress);
                 });
    }
}

void Selection::clearInside() {
    overwrite(tr("Clear inside"), life::clearInside);
}

void Selection::clearOutside() {
    overwrite(tr("Clear outside"), life::clearOutside);
}

void Selection::fill(double density, life::FillSymmetry symmetry) {
    const std::uint64_t seed = QRandomGenerator::global()->generate64();
    overwrite(tr("Random fill"), [=](life::LifeWorld& world, const Box& box, Progress& progress) {
        life::fillSelection(world, box, density, seed, progress, symmetry);
    });
}

void Selection::advanceInside(bool forwards) {
    if (!box()) {
        return;
    }
    // A key that is pressed again before this is done must act on the grown box.
    const auto from = growing_ ? growing_ : std::make_shared<Box>(*box());
    const auto to = growing_ = std::make_shared<Box>(*box());
    const runner::Gesture gesture = runner::newGesture();
    auto advance = [from, to, forwards, isReplay = std::make_shared<bool>()](World& world,
                                                                             Progress& progress) {
        const Box grown =
            (forwards ? life::advanceInside : life::retreatInside)(asLife(world), *from, progress);
        if (!std::exchange(*isReplay, true)) {
            *to = grown;
        }
    };
    session_.edit({(forwards ? tr("Advance the selection") : tr("Take the selection back")).toStdString(),
                   std::move(advance), gesture},
                  [this, alive = QPointer(this), from, to, gesture](bool succeeded) {
                      if (alive && succeeded) {
                          relocations_[gesture] = {*from, *to};
                      }
                      if (alive && growing_ == to) {
                          show(*to);
                      }
                  });
}

void Selection::advanceOutside() {
    if (box()) {
        session_.edit(editOf(tr("Advance the outside"), life::advanceOutside));
    }
}

runner::Edit Selection::editOf(const QString& label, Change change) const {
    CELLARIUM_ASSERT(box());
    return {label.toStdString(),
            [box = *this->box(), change = std::move(change)](World& world, Progress& progress) {
                change(asLife(world), box, progress);
            }};
}

void Selection::overwrite(const QString& label, Change change) {
    if (box()) {
        editRemovingCells(workspace_, editOf(label, std::move(change)));
    }
}

void Selection::relocate(const QString& label, const Box& to, Change change) {
    runner::Edit edit = editOf(label, std::move(change));
    edit.gesture = runner::newGesture();
    relocations_[edit.gesture] = {*box(), to};
    session_.edit(std::move(edit), [this, alive = QPointer(this), from = *box(), to](bool succeeded) {
        if (!succeeded && alive && box() == to) {
            show(from);
        }
    });
    show(to); // At once, so that a key pressed before the edit is done acts on the new place.
}

void Selection::followHistory() {
    // Gestures are numbered in rising order. A lower number means Undo, a higher one already seen Redo, and
    // any other a new edit.
    const runner::Gesture now = session_.frame().lastGesture;
    const runner::Gesture before = std::exchange(shownGesture_, now);
    if (now < before && relocations_.contains(before)) {
        show(relocations_[before].from);
    } else if (now > before && now <= newestShownGesture_ && relocations_.contains(now)) {
        show(relocations_[now].to);
    }
    newestShownGesture_ = std::max(newestShownGesture_, now);
}

} // namespace cellarium::gui
