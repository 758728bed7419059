#pragma once

#include "world/world_kind.hpp"

namespace cellarium::equations {

/// The setting that holds the TOML of a model. Assigning it, or a depth on the other side of 1, moves
/// settings to the kind that has this model's fields, views, brushes and parameters.
inline constexpr SettingKey<std::string> modelKey{"model"};

/// The kind of the model that a new world has: Gray-Scott.
const WorldKind& kind();

} // namespace cellarium::equations
