#pragma once

#include "life/cells/shape.hpp"

namespace cellarium::life {

/// A cell at p + q for each cell p of one shape and q of the other: a copy of either at each cell of the
/// other. It takes the highest state of the cells that make it, so the order of the two does not matter.
///
/// Trees are expanded. It throws a LimitError, before the work, if the result would leave rectRange or there
/// are more than 2^32 pairs of blocks.
Shape convolved(const Shape& first, const Shape& second, WorkContext context);

} // namespace cellarium::life
