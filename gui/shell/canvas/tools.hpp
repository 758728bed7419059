#pragma once

#include "gui/shell/canvas/canvas.hpp"

/// The tools that every world has.
namespace cellarium::gui {

/// How the brush tools paint.
struct BrushState {
    const BrushSpec* brush = nullptr;
    int size = 1;
    double strength = 0.5;
    int depth = 1;
    int drawingState = 1;
};

/// Paints one straight line or one box, from where the button goes down to where it comes up. Meanwhile every
/// slice shows how far it will reach.
class FigureTool final : public Tool {
public:
    enum class Figure { Line, Box };

    /// `repaint` is to repaint all canvases.
    FigureTool(Figure figure, std::function<BrushState()> state, std::function<void()> repaint)
        : figure_(figure), state_(std::move(state)), repaint_(std::move(repaint)) {}

    void press(Canvas& canvas, const Pointer& pointer) override;
    void drag(Canvas& canvas, const Pointer& pointer) override;
    void release(Canvas& canvas, const Pointer& pointer) override;
    void deactivate() override { stroke_.reset(); }
    void paint(const Canvas& canvas, QPainter& painter) const override;

private:
    Figure figure_;
    std::function<BrushState()> state_;
    std::function<void()> repaint_;
    std::optional<Stroke> stroke_;
    std::string label_; ///< Of its brush.
};

/// Paints strokes, and shows the brush's outline. With Shift it uses the opposite brush, and with Ctrl it
/// paints a straight line.
class BrushTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(BrushTool)

public:
    /// The state is read anew for each stroke.
    explicit BrushTool(std::function<BrushState()> state) : state_(std::move(state)) {}

    void press(Canvas& canvas, const Pointer& pointer) override;
    void drag(Canvas& canvas, const Pointer& pointer) override;
    void release(Canvas& canvas, const Pointer& pointer) override;
    void deactivate() override;
    void paint(const Canvas& canvas, QPainter& painter) const override;

private:
    std::function<BrushState()> state_;
    std::optional<runner::StrokeEdits> stroke_;
    Position lastCell_;
    FigureTool line_{FigureTool::Figure::Line, state_, [] {}};
};

class PanTool final : public Tool {
public:
    [[nodiscard]] QCursor cursor(const Canvas& canvas) const override;
    void press(Canvas& canvas, const Pointer& pointer) override;
    void drag(Canvas& canvas, const Pointer& pointer) override;
    void release(Canvas& /*canvas*/, const Pointer& /*pointer*/) override { deactivate(); }
    void deactivate() override { held_.reset(); }

private:
    std::optional<QPointF> held_;
};

/// Moves the point that the three slices pass through.
class FocusTool final : public Tool {
public:
    void press(Canvas& canvas, const Pointer& pointer) override { drag(canvas, pointer); }
    void drag(Canvas& canvas, const Pointer& pointer) override {
        canvas.session().viewpoint().setFocus(pointer.cell);
    }
};

} // namespace cellarium::gui
