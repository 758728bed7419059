#pragma once

#include "gui/window/workspace.hpp"

namespace cellarium::gui {

/// Identifies the cells in the box, or all of them, with progress and Cancel, and shows the answer.
void identifyAndShow(Workspace& workspace, const std::optional<Box>& box);

} // namespace cellarium::gui
