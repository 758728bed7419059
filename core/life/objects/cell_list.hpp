#pragma once

#include "life/cells/shape.hpp"
#include "life/rules/rule.hpp"
#include "life/rules/rule_table.hpp"

/// Small two-state patterns as plain lists, for the analysis of single objects.
namespace cellarium::life {

/// Live cells, in reading order and without repeats.
using CellList = std::vector<Point>;

/// With a margin of so many cells on each side.
inline Rect widened(const Rect& box, std::int64_t margin) {
    return {box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}
/// Rounded down. The divisor is above 0.
inline std::int64_t floorQuotient(std::int64_t number, std::int64_t divisor) {
    return number / divisor - (number % divisor < 0 ? 1 : 0);
}

/// Within half of rectRange, so that a list or tiles have room to run them.
bool liesNearOrigin(const Shape& cells);

/// Makes any points a CellList.
void sortCells(CellList& cells, const Progress& progress = Progress());
/// The cells lie within rectRange.
CellList listOf(const Shape& cells, const Progress& progress);
Shape shapeOf(const CellList& cells, const MemoryAccount& memory);
Rect boundsOf(const CellList& cells);
CellList shifted(CellList cells, Point by);
CellList unionOf(const CellList& a, const CellList& b);
bool hasCell(const CellList& cells, Point cell);
/// How far `from` must move to become `to`; empty if no move will do.
std::optional<Point> shiftBetween(const CellList& from, const CellList& to);
/// The place of a cell that the list has.
std::size_t indexOf(const CellList& cells, Point cell);

} // namespace cellarium::life
