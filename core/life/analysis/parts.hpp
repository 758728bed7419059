#pragma once

#include "life/analysis/cell_list.hpp"

namespace cellarium::life {

/// One period of a pattern that repeats, and then its first phase again, where it has come to.
using Cycle = std::vector<CellList>;

/// Empty unless the cells come again within so many generations. Throws Cancelled.
Cycle cycleOf(const CellList& cells, const ListRule& rule, std::int64_t mostGenerations,
              const Progress& progress);

/// The smallest parts that run alone as they do together, each with its own period. A bi-block has two.
///
/// Cells that touch in one generation or in two successive ones form an *island*, which is never cut. Islands
/// matter to each other only at dead cells that stay dead, but would come alive if some of their neighbours
/// were gone. So the search is for groups of islands of which none alone gives such a birth. It tries up to
/// four groups of up to 16 linked islands, as apgsearch does.
std::vector<Cycle> partsOf(const Cycle& whole, const ListRule& rule, const Progress& progress);

/// Its apgcode, or one like ov_p30 if it is too large for that.
std::string codeOf(const Cycle& object, const ListRule& rule, const Progress& progress);

} // namespace cellarium::life
