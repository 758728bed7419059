#pragma once

#include "desert/story/descent.hpp"

namespace cellarium::desert {

/// For each genome that has just become a species, the index of the branch that it came from, or
/// Branch::noParent.
///
/// The step keeps no record of mutations, nearly all of which come to nothing. But a mutation changes one
/// gene and shifts the hue a little, and its bearers spread from within the parent's stand. So the parent is
/// the recent branch that is the fewest mutations away and, among those, has the longest border with it. Life
/// that arose by itself, with the founder's genes, or that a brush made, has none. Throws Cancelled or a
/// BudgetError.
std::vector<int> findParents(const std::vector<Genome>& newcomers, const std::vector<Branch>& branches,
                             const State& state, Genome founder, const Machine& machine,
                             const Progress& progress);

} // namespace cellarium::desert
