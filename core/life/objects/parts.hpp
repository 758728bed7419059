#pragma once

#include "life/objects/cycle.hpp"

namespace cellarium::life {

/// The smallest parts that run alone as they do together, each with its own period. A bi-block has two.
///
/// Cells that touch in one generation or in two successive ones form an *island*, which is never cut. Islands
/// matter to each other only at dead cells that stay dead, but would come alive if some of their neighbours
/// were gone. So the search is for groups of islands of which none alone gives such a birth. It tries up to
/// four groups of up to 16 linked islands, as apgsearch does. With hexagons it also follows apgsearch, which
/// leaves a few independent parts together. A rule without a table is split only between paths that are out
/// of contact.
///
/// The cycle runs in the plane. An empty result leaves it whole, as when it is too large to hold its phases.
std::vector<Cycle> partsOf(const Cycle& whole, const RunContext& context, const Progress& progress);

} // namespace cellarium::life
