#pragma once

#include "gui/shell/workspace.hpp"

namespace cellarium::gui {

/// Lists the chronicle, the latest first. Choosing an entry goes to its step.
void addChroniclePanel(Workspace& workspace);

} // namespace cellarium::gui
