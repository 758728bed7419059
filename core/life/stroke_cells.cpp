#include "life/stroke_cells.hpp"

#include <cmath>

namespace cellarium::life {

void forEachRunOf(const Stroke& stroke, FunctionRef<void(const Rect&)> visit) {
    const double dx = (stroke.to.x - stroke.from.x).toDouble();
    const double dy = (stroke.to.y - stroke.from.y).toDouble();
    const double length = std::max(std::abs(dx), std::abs(dy));
    if (length > 100'000) {
        throw LimitError("A stroke can be at most 100,000 cells long. Zoom in to draw.");
    }

    // A disc slides along the line. What it covers in each row is one run.
    const int size = std::clamp(stroke.size, 1, Stroke::maximumSize);
    std::vector<std::int64_t> insets(size);
    for (int row = 0; row < size; ++row) {
        const double height = row - (size - 1) / 2.0;
        insets[row] = std::lround(size / 2.0 - std::sqrt(size * size / 4.0 - height * height));
    }
    const std::int64_t top = std::min(std::lround(dy), 0L) - size / 2;
    std::vector<Rect> runs(static_cast<std::size_t>(std::abs(dy)) + size);
    for (int step = 0; step <= length; ++step) {
        const double along = length == 0 ? 0 : step / length;
        const Point corner{std::lround(dx * along) - size / 2, std::lround(dy * along) - size / 2};
        for (int row = 0; row < size; ++row) {
            Rect& run = runs[corner.y + row - top];
            run = run.united({corner.x + insets[row], corner.y + row, size - 2 * insets[row], 1});
        }
    }
    for (const Rect& run : runs) {
        visit(run);
    }
}

} // namespace cellarium::life
