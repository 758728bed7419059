#pragma once

#include "base/workers.hpp"
#include "desert/model.hpp"

#include <algorithm>

namespace cellarium::desert {

/// The size and edges of a desert.
struct Grid {
    int width = 0;
    int height = 0;
    Boundary boundary = Boundary::Wrap;

    [[nodiscard]] std::size_t cells() const { return static_cast<std::size_t>(width) * height; }
    /// The column that stands for x, which may lie outside: the opposite one, or the nearest.
    [[nodiscard]] int column(int x) const { return inside(x, width); }
    [[nodiscard]] int row(int y) const { return inside(y, height); }

private:
    [[nodiscard]] int inside(int place, int size) const {
        if (place >= 0 && place < size) {
            return place;
        }
        return boundary == Boundary::Wrap ? (place % size + size) % size : std::clamp(place, 0, size - 1);
    }
};

/// Calls job(top, bottom, worker) for bands of rows that together cover `height`, in parallel.
inline void forEachBand(const Workers& workers, int height, FunctionRef<void(int, int, int)> job) {
    const int rows = std::clamp(height / (4 * workers.count()), 8, 64);
    workers.forEach((height + rows - 1) / rows, [&](std::size_t band, int worker) {
        const int top = static_cast<int>(band) * rows;
        job(top, std::min(top + rows, height), worker);
    });
}

} // namespace cellarium::desert
