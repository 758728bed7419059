#include "life/objects/figure.hpp"

#include <numeric>

namespace cellarium::life {

Transform Transform::after(const Transform& first) const {
    return {(*this)(first.xAxis) - shift, (*this)(first.yAxis) - shift, (*this)(first.shift)};
}

Transform Transform::inverse() const {
    const std::int64_t sign = xAxis.x * yAxis.y - xAxis.y * yAxis.x; // The determinant is 1 or −1.
    Transform back{{sign * yAxis.y, -sign * xAxis.y}, {-sign * yAxis.x, sign * xAxis.x}};
    back.shift = Point() - back(shift);
    return back;
}

std::vector<Transform> orientationsOf(const Rule& rule) {
    // A hexagon's neighbours lie to the right, the lower right, below, and opposite those.
    const Transform turn = rule.isHexagonal() ? Transform{{1, 1}, {-1, 0}} : Transform{{0, 1}, {-1, 0}};
    const Transform mirror{{0, 1}, {1, 0}};
    std::vector<Transform> all;
    for (Transform turned; all.empty() || turned != Transform(); turned = turn.after(turned)) {
        all.insert(all.end(), {turned, mirror.after(turned)});
    }
    return all;
}

void Figure::add(const Figure& other, Point by) {
    for (std::size_t i = 0; i < other.cells.size(); ++i) {
        add(other.cells[i] + by, other, i);
    }
}

void Figure::sort() {
    if (states.empty()) {
        sortCells(cells);
        return;
    }
    std::vector<std::size_t> order(cells.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, ReadingOrder(), [this](std::size_t i) { return cells[i]; });
    Figure sorted;
    for (const std::size_t i : order) {
        if (sorted.cells.empty() || sorted.cells.back() != cells[i]) {
            sorted.add(cells[i], *this, i);
        }
    }
    *this = std::move(sorted);
}

bool FormOrder::operator()(const Figure& a, const Figure& b) const {
    if (a.cells.size() != b.cells.size()) {
        return a.cells.size() < b.cells.size();
    }
    for (std::size_t i = 1; i < a.cells.size(); ++i) {
        if (const Point inA = a.cells[i] - a.cells[0], inB = b.cells[i] - b.cells[0]; inA != inB) {
            return ReadingOrder()(inA, inB);
        }
    }
    return a.states < b.states;
}

Figure figureOf(const Shape& cells, const Rule& rule, const Progress& progress) {
    if (rule.states() == 2) {
        return {listOf(cells, progress)};
    }
    Figure figure;
    cells.forEachBlock(BlockOrder::Any, progress, [&](Point corner, const Block& block) {
        block.forEachCell([&](int x, int y) {
            figure.cells.push_back(corner + Point{x, y});
            figure.states.push_back(static_cast<std::uint8_t>(block.stateAt(x, y)));
        });
    });
    figure.sort();
    return figure;
}

Shape shapeOf(const Figure& figure, WorkContext context) {
    BlockMap blocks(context.memory);
    CancelChecker checker(context.progress, 4096);
    for (std::size_t i = 0; i < figure.cells.size(); ++i) {
        checker.turn();
        blocks.addRun(figure.cells[i], 1, figure.stateAt(i));
    }
    return Shape(std::move(blocks));
}

Figure shifted(Figure figure, Point by) {
    figure.cells = shifted(std::move(figure.cells), by);
    return figure;
}

Figure transformed(Figure figure, const Transform& transform) {
    std::ranges::transform(figure.cells, figure.cells.begin(), transform);
    figure.sort();
    return figure;
}

std::optional<Point> shiftBetween(const Figure& from, const Figure& to) {
    return from.states == to.states ? shiftBetween(from.cells, to.cells) : std::nullopt;
}

} // namespace cellarium::life
