#pragma once

#include "world/world.hpp"

namespace cellarium::gui {

/// Gives a Life pattern that has just been opened the scheme and chosen colour of `before`. Only Rainbow can
/// give way: it cannot run on HashLife, so a huge pattern stays Black.
void keepColours(World& opened, const Settings& before, Progress& progress);

} // namespace cellarium::gui
