#pragma once

#include "gui/shell/workspace.hpp"

namespace cellarium::gui {

/// What only the desert has: the Species and Chronicle panels, the export of its tree, and the settings that
/// a terrain file overrides.
void addDesertFeatures(Workspace& workspace);

} // namespace cellarium::gui
