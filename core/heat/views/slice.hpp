#pragma once

#include "heat/views/shading.hpp"

namespace cellarium::heat {

/// Which of x, y and z (0, 1 and 2) run along a slice's columns and rows, and through it.
struct SliceAxes {
    int across;
    int down;
    int normal;
};

constexpr SliceAxes axesOf(Projection slice) {
    switch (slice) {
    case Projection::Front:
        return {0, 2, 1};
    case Projection::Side:
        return {1, 2, 0};
    default:
        return {0, 1, 2};
    }
}

inline const BigInt& coordinateOf(const Position& cell, int axis) {
    return *std::array{&cell.x, &cell.y, &cell.z}[axis];
}

/// The nearest cell of the body.
Triple clampedInto(const Body& body, const Position& cell);

/// Sets the pixels that lie within the body. Zoomed out, a pixel shows the middle cell of its square.
void paintSlice(const Shading& shading, const Viewport& viewport, const Workers& workers, Image& image);

} // namespace cellarium::heat
