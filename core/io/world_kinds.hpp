#pragma once

#include "world/world_kind.hpp"

#include <span>

namespace cellarium::io {

/// The one list of the kinds of world, in the order of menus and help. The first is the default.
std::span<const WorldKind* const> worldKinds();

/// In any letter case. For an unknown name, the SettingError lists the known ones.
const WorldKind& worldKindNamed(std::string_view name);

} // namespace cellarium::io
