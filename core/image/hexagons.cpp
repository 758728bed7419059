#include "image/hexagons.hpp"

#include "image/ramp.hpp"

#include <cmath>

namespace cellarium {
namespace {

/// Where a line across the screen meets the hexagons. Near their tips it passes through two rows in turn.
struct HexagonCut {
    std::int64_t row;
    std::int64_t otherRow;
    double shift;     ///< From a place's column to the column in `row`'s own middle line.
    double halfWidth; ///< Of `row`'s hexagons along this line, in columns.

    explicit HexagonCut(double place) : row(std::llround(std::floor(place))) {
        const double belowMiddle = place - static_cast<double>(row) - 0.5;
        otherRow = belowMiddle < 0 ? row - 1 : row + 1;
        shift = -belowMiddle / 2;
        halfWidth = std::min(0.5, 1 - 1.5 * std::abs(belowMiddle));
    }

    /// The hexagon, and how many columns away its edge is.
    [[nodiscard]] std::pair<Point, double> at(double column) const {
        constexpr std::int64_t offset = 1 << 24; // So that a cast rounds down.
        const std::int64_t own = static_cast<std::int64_t>(column + shift + offset) - offset;
        const double aside = column + shift - static_cast<double>(own) - 0.5;
        const double beyond = std::abs(aside) - halfWidth;
        if (beyond <= 0) {
            return {{own, row}, -beyond};
        }
        return {{own + (aside > 0 ? 1 : 0) - (otherRow < row ? 1 : 0), otherRow}, beyond};
    }
};

} // namespace

Point hexagonAt(double column, double row) {
    return HexagonCut(row).at(column).first;
}

void drawHexagons(const Image& picture, const HexagonScan& scan, std::span<Pixel> line) {
    const HexagonCut cut(scan.row);
    const double step = 1 / (scan.spacing * hexagonWidth);
    const double outline = !scan.outlined ? -1 : cut.halfWidth < 0.5 ? step : step / 2;
    const Rect all{0, 0, picture.width(), picture.height()};
    for (std::size_t x = 0; x < line.size(); ++x) {
        const auto [cell, toEdge] = cut.at(scan.column + static_cast<double>(x) * step);
        line[x] = all.contains(cell.x, cell.y) ? picture.row(static_cast<int>(cell.y))[cell.x] : transparent;
        if (toEdge < outline && line[x] != transparent) {
            line[x] = toPixel(blend(Rgb::fromHex(line[x]), {128, 134, 144}, 0.25));
        }
    }
}

} // namespace cellarium
