#include "gui/all_features.hpp"

#include "desert/kind.hpp"
#include "equations/kind.hpp"
#include "gui/desert/desert_features.hpp"
#include "gui/equations/model_panel.hpp"
#include "gui/features/features.hpp"
#include "gui/life/workbench.hpp"
#include "gui/scripts/scripts_menu.hpp"
#include "gui/support/widgets.hpp"
#include "life/life_world.hpp"

#include <QMenu>

namespace cellarium::gui {

void installFeatures(Workspace& workspace) {
    // Where features share a Place or a DockPlace, they stand in this order.
    for (const auto add : {addWorldSwitcher,   addTabs,          addFileMenu,      addGallery,
                           addExportMenu,      addTimeControls,  addSpeedControls, addUndoControls,
                           addTimeline,        addWorldControls, addMemoryBudget,  addToolControls,
                           addViewControls,    addLegend,        addProbePanel,    addParameterPanel,
                           addStatisticsPanel, addCommentsPanel, addStatusBar,     addBanner,
                           addBenchmark,       addScripts,       addHelp}) {
        add(workspace);
    }
    const std::string& kind = workspace.session().kind().name;
    if (kind == life::kind().name) {
        addLifeWorkbench(workspace);
    } else if (kind == desert::kind().name) {
        addDesertFeatures(workspace);
    } else if (kind == equations::kind().name) {
        addModelPanel(workspace);
    }

    // These two need every panel and every menu to be there.
    addRemembering(workspace);
    for (QMenu* menu : workspace.findChildren<QMenu*>()) {
        QObject::connect(menu, &QMenu::aboutToShow, menu, [menu] { assignMnemonics(*menu); });
    }
}

} // namespace cellarium::gui
