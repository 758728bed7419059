#pragma once

#include "world/world.hpp"

namespace cellarium::life {

/// Visits the cells under a stroke, one run for each row, measured from where the stroke starts.
/// Throws a LimitError for a stroke longer than 100,000 cells.
void forEachRunOf(const Stroke& stroke, FunctionRef<void(const Rect& fromStart)> visit);

} // namespace cellarium::life
