#include "gui/life/workbench.hpp"

#include "gui/life/building_aids.hpp"
#include "gui/life/edit_menu.hpp"
#include "gui/life/identify_panel.hpp"
#include "gui/life/kept_colours.hpp"
#include "gui/life/library_panel.hpp"
#include "gui/life/select_tool.hpp"
#include "gui/life/soup_panel.hpp"
#include "gui/life/state_controls.hpp"

#include <QDockWidget>
#include <QMenu>
#include <QToolBar>

namespace cellarium::gui {
namespace {

void addSelectTool(Workspace& workspace, Selection& selection) {
    auto* tool = new SelectTool(workspace.view().currentCanvas(), selection);
    QAction* action = workspace.addTool(
        {"select-tool",
         Workspace::tr("&Select"),
         "select",
         {Qt::Key_F4},
         Reach::Canvas,
         Workspace::tr("Drag to select, and drag the selection to move its cells. Shift resizes it.")},
        tool);
    auto* pan = workspace.findChild<QAction*>("pan-tool"); // The tools stand in the order of their keys.
    workspace.menu(Menu::Tools).insertAction(pan, action);
    workspace.bar(Bar::Tools).insertAction(pan, action);
    workspace.addOverlay([tool](const Canvas&, QPainter& painter) { tool->paintSelection(painter); });
    QObject::connect(&selection, &Selection::changed, &workspace,
                     [&workspace] { workspace.repaintCanvases(); });

    // Esc has more urgent meanings: it drops the selection only if there is nothing to stop or dismiss.
    Session& session = workspace.session();
    const auto* banner = workspace.findChild<QWidget*>("banner");
    workspace.onEscape([tool, banner, &selection, &session] {
        if (tool->cancelDrag()) {
            return true;
        }
        if (!selection.box() || session.running() || session.activity() ||
            (banner->isVisible() && banner->property("problem").toBool())) {
            return false;
        }
        selection.set(std::nullopt);
        return true;
    });
}

void addLibrary(Workspace& workspace, PasteTool& paste) {
    auto* panel = new LibraryPanel(workspace, paste);
    QDockWidget* dock =
        workspace.addDock("library", Workspace::tr("Library"), panel, Workspace::DockPlace::Left);
    QObject::connect(panel, &LibraryPanel::wanted, dock, [dock] {
        dock->show();
        dock->raise();
    });
}

} // namespace

void addLifeWorkbench(Workspace& workspace) {
    auto* selection = new Selection(workspace.session(), &workspace);
    addSelectTool(workspace, *selection);
    auto* paste = new PasteTool(workspace);
    QAction* identify = addIdentifyPanel(workspace, *selection);
    workspace.bar(Bar::Tools).addSeparator();
    workspace.bar(Bar::Tools).addAction(identify);
    addEditMenu(workspace, *selection, *paste, identify);
    addBuildingAids(workspace, *selection);
    addLibrary(workspace, *paste);
    addSoupPanel(workspace);
    addStateControls(workspace);
    workspace.setInheritance(keepColours);
}

} // namespace cellarium::gui
