#pragma once

#include "life/cells/shape.hpp"

/// Cells as an array with a number for each place of an area, row by row. `Number` is float or std::uint8_t.
namespace cellarium::life {

/// The cells lie within the area.
template <class Number>
void readStates(const Shape& cells, const Rect& area, std::span<Number> states);

/// The states are whole numbers from 0 to 255. Empty if one is not below `stateCount`.
template <class Number>
std::optional<Shape> shapeOfStates(const Rect& area, std::span<const Number> states, int stateCount,
                                   const MemoryAccount& memory);

} // namespace cellarium::life
