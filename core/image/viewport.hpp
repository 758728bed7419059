#pragma once

#include "base/geometry.hpp"

#include <optional>

namespace cellarium {

/// Which way a world is seen. Flat worlds have only Top, and Tilted if they have a relief.
enum class Projection {
    Top,    ///< The slice at the focus's z: x rightwards, y downwards.
    Front,  ///< The slice at the focus's y: x rightwards, z upwards.
    Side,   ///< The slice at the focus's x: y rightwards, z upwards.
    Volume, ///< The whole world in perspective, scaled to fill the picture; left, top and level are unused.
    Tilted, ///< A block of land, seen from the side and above. It fills the picture as a Volume does.
};

/// Whether it has an eye that yaw and pitch move, in place of a pixel for each square of cells.
constexpr bool canBeTurned(Projection projection) {
    return projection == Projection::Volume || projection == Projection::Tilted;
}

/// The part of a world to paint. One pixel stands for one square of 2^level cells a side: pixel (i, j)
/// starts at cell ((left + i)·2^level, (top + j)·2^level). Closer zooms enlarge the level 0 picture.
struct Viewport {
    BigInt left;
    BigInt top;
    int level = 0;
    int width = 0; ///< In pixels.
    int height = 0;

    Projection projection = Projection::Top;
    Position focus;     ///< The cell that the slices, and the Volume's cut, pass through.
    double yaw = 0.6;   ///< If it can be turned: the turn about z, in radians,
    double pitch = 0.5; ///< and the eye's height above the horizon.

    int rowsAbove = 0; ///< If it can be turned: the whole picture's pixels above this band of it,
    int rowsBelow = 0; ///< and below it.

    std::optional<Box> area; ///< Tilted: the cells to show, if not all.
    /// Top, at level 0: how many pixels a side a cell will be shown with. A world that has more to show than
    /// squares makes its picture this many times as wide and high.
    int detail = 1;

    static constexpr int mostDetail = 64;
    static constexpr double lowestTilt = 0.15; ///< Tilted: a lower pitch counts as this.

    bool operator==(const Viewport&) const = default;

    /// So many rows of pixels, from the row `first` on.
    [[nodiscard]] Viewport band(int first, int rows) const {
        Viewport part = *this;
        part.top += first;
        part.height = rows;
        part.rowsAbove += first;
        part.rowsBelow += height - first - rows;
        return part;
    }

    /// The cells shown, as columns and rows of the projection.
    [[nodiscard]] Box cells() const {
        return {left << level, top << level, BigInt(width) << level, BigInt(height) << level};
    }
};

/// The squares of 2^level cells a side that hold any of these cells.
inline Box squaresAround(const Box& cells, int level) {
    return Box::between(cells.x >> level, cells.y >> level, ((cells.right() - 1) >> level) + 1,
                        ((cells.bottom() - 1) >> level) + 1);
}

/// All the cells of these squares.
inline Box cellsOfSquares(const Box& squares, int level) {
    return {squares.x << level, squares.y << level, squares.width << level, squares.height << level};
}

/// The cell at a column and row of a slice through `focus`, in a world `depth` cells deep.
inline Position positionOnSlice(Projection slice, const BigInt& column, const BigInt& row,
                                const Position& focus, std::int64_t depth) {
    switch (slice) {
    case Projection::Front:
        return {column, focus.y, depth - 1 - row};
    case Projection::Side:
        return {focus.x, column, depth - 1 - row};
    default:
        return {column, row, focus.z};
    }
}

} // namespace cellarium
