#pragma once

#include "gui/life/paste_tool.hpp"
#include "gui/life/selection.hpp"

namespace cellarium::gui {

/// The actions on the selection and the clipboard, in the Edit menu and on a bar over the canvas.
/// While a paste floats, those that turn and move act on it.
void addEditMenu(Workspace& workspace, Selection& selection, PasteTool& paste, QAction* identify);

} // namespace cellarium::gui
