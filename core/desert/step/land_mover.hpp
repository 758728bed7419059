#pragma once

#include "desert/state.hpp"

namespace cellarium::desert {

/// Lets water, gravity and wind move the land once, and books what leaves the world. It overwrites the fields
/// of `spare`, and keeps working memory for each worker in `scratch`. The state's land must not be shared.
void moveLand(State& state, Cells& spare, const Parameters& parameters, const Machine& machine,
              std::vector<Pages>& scratch);

} // namespace cellarium::desert
