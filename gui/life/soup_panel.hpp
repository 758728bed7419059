#pragma once

#include "gui/window/workspace.hpp"

namespace cellarium::gui {

/// Tools ▸ Search soups, and its panel.
void addSoupPanel(Workspace& workspace);

} // namespace cellarium::gui
