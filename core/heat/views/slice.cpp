#include "heat/views/slice.hpp"

namespace cellarium::heat {

Triple clampedInto(const Body& body, const Position& cell) {
    Triple nearest{};
    for (int axis = 0; axis < 3; ++axis) {
        nearest[axis] = static_cast<int>(
            *std::clamp<BigInt>(coordinateOf(cell, axis), 0, body.size()[axis] - 1).toInt64());
    }
    return nearest;
}

void paintSlice(const Shading& shading, const Viewport& viewport, const Workers& workers, Image& image) {
    const SliceAxes axes = axesOf(viewport.projection);
    const int columns = shading.body().size()[axes.across];
    const int rows = shading.body().size()[axes.down];
    const int level = std::min(viewport.level, 16); // By then the body is one pixel.
    const Rect pixels = clipped({viewport.left, viewport.top, viewport.width, viewport.height},
                                {0, 0, ((columns - 1) >> level) + 1, ((rows - 1) >> level) + 1});
    if (pixels.empty()) {
        return;
    }
    const Point origin{*viewport.left.toInt64(), *viewport.top.toInt64()};
    const Triple focus = clampedInto(shading.body(), viewport.focus);
    const auto cellUnder = [level](std::int64_t pixel, int count) {
        return std::min(static_cast<int>(((2 * pixel + 1) << level) / 2), count - 1);
    };

    workers.forEach(pixels.height, [&](std::size_t index, int) {
        const std::int64_t y = pixels.y + static_cast<std::int64_t>(index);
        Pixel* line = image.row(static_cast<int>(y - origin.y));
        Triple cell = focus;
        cell[axes.down] = axes.down == 2 ? rows - 1 - cellUnder(y, rows) : cellUnder(y, rows);
        for (std::int64_t x = pixels.x; x < pixels.right(); ++x) {
            cell[axes.across] = cellUnder(x, columns);
            line[x - origin.x] = toPixel(shading.palette()[shading.shade(cell)]);
        }
    });
}

} // namespace cellarium::heat
