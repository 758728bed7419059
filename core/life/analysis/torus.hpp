#pragma once

#include "life/cells/shape.hpp"

namespace cellarium::life {

/// Joins up cells that lie across the seams of a torus, by moving those before the widest empty band of
/// columns, and of rows, one turn on. The result may reach past the right and bottom edges.
Shape unwrapped(const Shape& cells, const Rect& torus, WorkContext context);

} // namespace cellarium::life
