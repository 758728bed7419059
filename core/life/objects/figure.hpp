#pragma once

#include "life/objects/cell_list.hpp"

namespace cellarium::life {

/// A turn or a mirroring of the lattice of cells, and then a move.
struct Transform {
    Point xAxis{1, 0}; ///< What a step to the right becomes.
    Point yAxis{0, 1};
    Point shift;

    bool operator==(const Transform&) const = default;
    Point operator()(Point cell) const {
        return shift + Point{xAxis.x * cell.x + yAxis.x * cell.y, xAxis.y * cell.x + yAxis.y * cell.y};
    }
    /// First the other, and then this one.
    [[nodiscard]] Transform after(const Transform& first) const;
    [[nodiscard]] Transform inverse() const;
};

/// The 8 turns and mirrorings of squares, or the 12 of hexagons. The first changes nothing.
std::vector<Transform> orientationsOf(const Rule& rule);

/// A list of cells with their states, in any rule.
struct Figure {
    CellList cells;
    std::vector<std::uint8_t> states; ///< One for each cell; none in a rule of two states.

    bool operator==(const Figure&) const = default;
    [[nodiscard]] int stateAt(std::size_t index) const { return states.empty() ? 1 : states[index]; }

    // After these two, the cells may need sort().
    /// Adds a cell in the state that one of another figure has.
    void add(Point cell, const Figure& source, std::size_t index) {
        cells.push_back(cell);
        if (!source.states.empty()) {
            states.push_back(source.states[index]);
        }
    }
    void add(const Figure& other, Point by);
    /// Into reading order. Of cells in one place, one is kept.
    void sort();
};

/// An order for maps, in which figures that differ only in where they stand are equal.
struct FormOrder {
    bool operator()(const Figure& a, const Figure& b) const;
};

/// The cells lie within rectRange.
Figure figureOf(const Shape& cells, const Rule& rule, const Progress& progress);
Shape shapeOf(const Figure& figure, WorkContext context);
Figure shifted(Figure figure, Point by);
Figure transformed(Figure figure, const Transform& transform);
/// How far `from` must move to become `to`; empty if no move will do.
std::optional<Point> shiftBetween(const Figure& from, const Figure& to);

} // namespace cellarium::life
