#pragma once

#include "gui/scripts/console.hpp"

namespace cellarium::gui {

/// The one of the workspace's window, which is made if there is none: the console's transcript, above a field
/// to type in, which takes the panel's focus.
QWidget* consolePanelOf(const Workspace& workspace);

} // namespace cellarium::gui
