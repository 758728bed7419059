#pragma once

#include "gui/shell/workspace.hpp"

/// The features that only Life has.
namespace cellarium::gui {

class PasteTool;
class Selection;

/// Adds all of those below.
void addLifeWorkbench(Workspace& workspace);

/// Returns the action that identifies the selection, or else all cells, and shows the answer in the panel.
QAction* addIdentifyPanel(Workspace& workspace, const Selection& selection);
/// The actions on the selection and the clipboard, in the Edit menu and on a bar over the canvas.
/// While a paste floats, those that turn and move act on it.
void addEditMenu(Workspace& workspace, Selection& selection, PasteTool& paste, QAction* identify);
/// New empty pattern, Set generation, the lane and the copies of what is selected, and two moves of the
/// camera.
void addBuildingAids(Workspace& workspace, const Selection& selection);
void addLibrary(Workspace& workspace, PasteTool& paste);
/// The rule above the canvas, and World ▸ Rule. It calls addTransitionsPanel().
void addRuleField(Workspace& workspace);
/// With the actions that pick a rule by chance.
void addTransitionsPanel(Workspace& workspace, QMenu& ruleMenu);
/// Tools ▸ Search soups, and its panel.
void addSoupPanel(Workspace& workspace);
/// The choice of the state or the colour to draw, and the switch to a rule's History form.
void addStateControls(Workspace& workspace);
void addSettingsPreview(Workspace& workspace);

} // namespace cellarium::gui
