#pragma once

#include "life/cells/block_list.hpp"

namespace cellarium::life {

/// Without colours. The moved cells lie within rectRange.
///
/// Each new block is put together from the up to four that reach into it, and then added once, in reading
/// order. That takes a third of the time of adding each old block where it lands, but needs them all at hand.
Shape shiftedBlocks(const BlockList& blocks, Point shift, WorkContext context);

} // namespace cellarium::life
