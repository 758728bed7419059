#pragma once

#include "gui/life/floating_cells.hpp"
#include "gui/life/pattern_source.hpp"
#include "gui/shell/workspace.hpp"
#include "life/editing/floating_pattern.hpp"
#include "life/editing/selection.hpp"

namespace cellarium::gui {

class PasteForecast;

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
    /// How far they have been advanced.
    [[nodiscard]] std::int64_t generations() const { return preview_ ? preview_->generations : 0; }
    [[nodiscard]] life::PasteMode mode() const { return mode_; }
    void setMode(life::PasteMode mode);

    // These are for while cells float.
    void turn(life::Turn turn);
    void advance(bool forwards);
    void move(const BigInt& right, const BigInt& down);
    void place(bool floatsOn = false);

    void press(Canvas& canvas, const Pointer& pointer) override;
    void deactivate() override;
    void paint(const Canvas& canvas, QPainter& painter) const override;

Q_SIGNALS:
    /// Cells began or ceased to float, or have changed.
    void changed();

private:
    /// What the window's thread knows of the cells. All of it counts from the cell that they are carried by.
    struct Preview {
        FloatingCells cells;
        std::vector<life::Lane> lanes;
        std::int64_t generations;
        std::size_t bytes;
    };
    static Preview previewOf(const life::FloatingPattern& floating, const Machine& machine,
                             const Progress& progress);

    void pickUp(std::shared_ptr<life::FloatingPattern> floating, Preview preview);
    void moveTo(const Position& middle);
    void updateForecast();
    void change(const QString& label, std::function<void(life::FloatingPattern&, const Progress&)> work);

    Workspace& workspace_;
    Session& session_;
    PasteForecast* forecast_;
    life::PasteMode mode_ = life::PasteMode::Add;
    Position middle_;
    /// Large patterns take time to turn, so only the simulation thread writes and reads what is behind this
    /// pointer, in the order of the commands. The preview may lag behind it.
    std::shared_ptr<life::FloatingPattern> floating_;
    std::optional<Preview> preview_;
};

} // namespace cellarium::gui
