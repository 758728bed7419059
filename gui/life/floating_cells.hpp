#pragma once

#include "gui/shell/canvas/canvas.hpp"
#include "life/cells/shape.hpp"
#include "life/objects/motion.hpp"

namespace cellarium::gui {

/// The canvas is white or dark whatever the theme, so the theme's accent might not show on it.
inline constexpr Rgb markingColour = Rgb::fromHex(0x12998a);

/// The colour of empty space on Life's canvas, as the user has it now.
Rgb canvasBackground(const Session& session);

/// A tinted box with an outline, which can be seen however small or large it is on the screen.
void drawCellBox(QPainter& painter, const Canvas& canvas, const Box& box, Qt::PenStyle outline);

/// Tinted where the ship is going to fly, or has come from if it arrives. The lanes count from `origin`.
void drawLanes(QPainter& painter, const Canvas& canvas, std::span<const life::Lane> lanes,
               const Position& origin = {}, Rgb ink = markingColour);

/// Cells that are shown above the world while they are moved or pasted.
class FloatingCells {
public:
    /// `box` is the frame that the cells lie in and are carried by. With an `ink`, all have that colour.
    FloatingCells(life::Shape cells, Box box, std::optional<Rgb> ink = {})
        : cells_(std::move(cells)), box_(std::move(box)), ink_(ink) {}

    [[nodiscard]] const life::Shape& cells() const { return cells_; }
    [[nodiscard]] const Box& box() const { return box_; }
    /// With the box's top left corner at that of `place`.
    void draw(QPainter& painter, const Canvas& canvas, const Box& place) const;

private:
    life::Shape cells_;
    Box box_;
    std::optional<Rgb> ink_;
    /// The last picture, which a move of the mouse seldom changes.
    mutable Image picture_;
    mutable Viewport painted_;
};

} // namespace cellarium::gui
