#pragma once

#include "base/geometry.hpp"

/// Zoomed out, a pixel stands for a square of 2^level cells a side: see Viewport.
namespace cellarium {

/// The squares that hold any of these cells.
inline Box squaresAround(const Box& cells, int level) {
    return Box::between(cells.x >> level, cells.y >> level, ((cells.right() - 1) >> level) + 1,
                        ((cells.bottom() - 1) >> level) + 1);
}

/// All the cells of these squares.
inline Box cellsOfSquares(const Box& squares, int level) {
    return {squares.x << level, squares.y << level, squares.width << level, squares.height << level};
}

} // namespace cellarium
