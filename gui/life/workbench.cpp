#include "gui/life/workbench.hpp"

#include "gui/life/paste_tool.hpp"
#include "gui/life/select_tool.hpp"
#include "life/life_settings.hpp"
#include "life/life_world.hpp"

namespace cellarium::gui {
namespace {

bool needsHashLife(const life::Engine& engine) {
    // Beyond these, moving the pattern to tiles for the sake of its colours could take long or much memory.
    constexpr int mostCellsForTiles = 100'000;
    constexpr int widestForTiles = 8192;
    const Box box = engine.bounds().value_or(Box{});
    return engine.name() == "hashlife" && (engine.population(std::nullopt) > mostCellsForTiles ||
                                           std::max(box.width, box.height) > widestForTiles);
}

/// Gives a pattern that has just been opened the scheme and chosen colour of `before`. Only Rainbow can give
/// way: it cannot run on HashLife, so a huge pattern stays Black.
void keepColours(World& opened, const Settings& before, Progress& progress) {
    auto& world = life::asLife(opened);
    Settings settings = world.settings();
    settings.set("rgb", before.text("rgb"));
    const life::Colouring wanted = life::colouringOf(before);
    if (world.engine().laws().rule.states() > 2) { // Kept for a later two-state rule.
        settings.set(life::keys::colours, wanted.scheme);
    } else if (wanted.scheme != life::Scheme::Rainbow || !needsHashLife(world.engine())) {
        // By way of Hybrid, which suits cells of any one colour, so that they never have to leave HashLife.
        settings.set(life::keys::colours, life::Scheme::Hybrid);
        world.apply(settings, progress);
        world.engine().recolour(wanted.ink(world.step()));
        settings.set(life::keys::colours, wanted.scheme);
    }
    world.apply(settings, progress);
}

void addSelectTool(Workspace& workspace, Selection& selection) {
    auto* tool = new SelectTool(workspace.view().currentCanvas(), selection);
    workspace.addTool(
        {"select-tool",
         Workspace::tr("&Select"),
         "select",
         {Qt::Key_F4},
         Reach::Canvas,
         Workspace::tr("Drag to select, and drag the selection to move its cells. Shift resizes it.")},
        tool);
    workspace.addOverlay([tool](const Canvas&, QPainter& painter) { tool->paintSelection(painter); });
    QObject::connect(&selection, &Selection::changed, &workspace,
                     [&workspace] { workspace.repaintCanvases(); });

    workspace.onEscape(Escape::Gesture, [tool] { return tool->cancelDrag(); });
    workspace.onEscape(Escape::Selection, [&selection] {
        selection.set(std::nullopt);
        return true;
    });
}

} // namespace

void addLifeWorkbench(Workspace& workspace) {
    auto* selection = new Selection(workspace);
    addSelectTool(workspace, *selection);
    auto* paste = new PasteTool(workspace);
    QAction* identify = addIdentifyPanel(workspace, *selection);
    workspace.at(OnBar::ToolsOther).add({identify});
    addEditMenu(workspace, *selection, *paste, identify);
    addBuildingAids(workspace, *selection);
    addLibrary(workspace, *paste);
    addSoupPanel(workspace);
    addRuleField(workspace);
    addStateControls(workspace);
    addSettingsPreview(workspace);
    workspace.hooks().inherit = keepColours;
    workspace.hooks().select = std::bind_front(&Selection::setWithEdit, selection);
}

} // namespace cellarium::gui
