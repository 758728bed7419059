#pragma once

#include "gui/life/floating_cells.hpp"
#include "gui/life/pattern_source.hpp"
#include "gui/window/workspace.hpp"
#include "life/editing/selection.hpp"

namespace cellarium::gui {

/// A pattern that floats under the mouse until a click places it, or Esc or another tool drops it.
/// After a click with Shift it floats on.
class PasteTool final : public Tool {
    Q_OBJECT

public:
    explicit PasteTool(Workspace& workspace);

    /// Reads the pattern, with progress, and lets it float; or, given a cell, places its middle there.
    void paste(const PatternSource& source, const std::optional<Position>& cell = {});

    /// Where the cells would land; empty while none float.
    [[nodiscard]] std::optional<Box> box() const;
    void setMode(life::PasteMode mode) { mode_ = mode; }

    // These are for while cells float.
    void turn(life::Turn turn);
    void move(const BigInt& right, const BigInt& down);
    void place(bool floatsOn = false);

    void press(Canvas& canvas, const Pointer& pointer) override;
    void putDown() override;
    void paint(const Canvas& canvas, QPainter& painter) const override;

Q_SIGNALS:
    /// Cells began or ceased to float, or turned.
    void changed();

private:
    void pickUp(const life::Shape& cells, const Box& bounds);
    [[nodiscard]] Box centred(const Box& box) const;

    Workspace& workspace_;
    Session& session_;
    life::PasteMode mode_ = life::PasteMode::Add;
    Position middle_;
    /// Large patterns take time to turn, so only the simulation thread writes and reads the shape behind this
    /// pointer, in the order of the commands. The preview may lag behind it.
    std::shared_ptr<life::Shape> cells_;
    Box bounds_;
    std::size_t bytes_ = 0;
    std::optional<FloatingCells> preview_;
};

} // namespace cellarium::gui
