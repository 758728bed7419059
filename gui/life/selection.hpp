#pragma once

#include "gui/shell/workspace.hpp"
#include "life/editing/selection.hpp"

#include <QCoreApplication>
#include <map>

namespace cellarium::gui {

using life::asLife; // The worlds of Life's session are all LifeWorlds.

/// The selected box, and the undoable edits of its cells. With no box, the edits do nothing.
/// The box goes along with cells that move or turn, also through Undo and Redo.
class Selection : public QObject {
    Q_OBJECT

public:
    explicit Selection(Workspace& workspace);

    [[nodiscard]] const std::optional<Box>& box() const { return workspace_.toolState().selection; }
    /// Keeps the part within the world's edges.
    void set(const std::optional<Box>& box);
    /// See KindHooks::select.
    void setWithEdit(const std::optional<Box>& to, runner::Gesture gesture);
    /// The box around the live cells.
    void selectAll();
    /// To the box around the live cells in it.
    void shrink();

    /// Where the box comes to when it is moved that far, or until it meets the world's edges.
    [[nodiscard]] Box shifted(const BigInt& right, const BigInt& down) const;

    void move(const BigInt& right, const BigInt& down);
    void turn(life::Turn turn);
    void clearInside();
    void clearOutside();
    /// `density` is from 0 to 1.
    void fill(double density, life::FillSymmetry symmetry);
    /// By one generation. The box grows to keep its cells. Only what repeats can go back.
    void advanceInside(bool forwards);
    void advanceOutside();

Q_SIGNALS:
    void changed();

private:
    using Change = std::function<void(life::LifeWorld&, const Box&, Progress&)>;
    struct Relocation {
        Box from;
        Box to;
    };

    void show(const std::optional<Box>& box);
    /// Of the present box. There must be one.
    [[nodiscard]] runner::Edit editOf(const QString& label, Change change) const;
    /// An edit that may kill the selected cells, or others.
    void overwrite(const QString& label, Change change);
    void relocate(const QString& label, const Box& to, Change change);
    void followHistory();

    Workspace& workspace_;
    Session& session_;
    /// While advances are under way: the box after the last, which only the simulation thread may read until
    /// then.
    std::shared_ptr<Box> growing_;
    std::map<runner::Gesture, Relocation> relocations_;
    runner::Gesture shownGesture_{};
    runner::Gesture newestShownGesture_{};
};

} // namespace cellarium::gui
