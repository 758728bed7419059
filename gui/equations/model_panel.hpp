#pragma once

#include "gui/shell/workspace.hpp"

namespace cellarium::gui {

/// The dock in which a world's model is edited, and the actions that apply it.
void addModelPanel(Workspace& workspace);

} // namespace cellarium::gui
