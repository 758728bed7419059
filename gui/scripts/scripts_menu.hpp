#pragma once

#include "gui/shell/workspace.hpp"

namespace cellarium::gui {

/// The Scripts menu and the Python console. It also opens the window to `cellarium.window()`.
void addScripts(Workspace& workspace);

} // namespace cellarium::gui
