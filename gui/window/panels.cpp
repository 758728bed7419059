#include "gui/panels/comments_panel.hpp"
#include "gui/panels/parameter_panel.hpp"
#include "gui/panels/probe_panel.hpp"
#include "gui/panels/statistics_panel.hpp"
#include "gui/window/features.hpp"

#include <QDockWidget>
#include <QMenu>

namespace cellarium::gui {

void addPanels(Workspace& workspace) {
    using enum Workspace::DockPlace;
    Session& session = workspace.session();
    auto* probePanel = new ProbePanel(session);
    QDockWidget* probe = workspace.addDock("probe", Workspace::tr("Probe"), probePanel, Upper);
    QAction* exportPlot =
        workspace.addAction(Menu::File, {"export-plot", Workspace::tr("Export p&lot as CSV…"), "save"},
                            [&] { exportPlottedStatistics(session, &workspace); });
    QDockWidget* statistics = workspace.addDock("statistics", Workspace::tr("Statistics"),
                                                new StatisticsPanel(session, exportPlot), Lower);
    if (std::ranges::any_of(session.kind().settings, ParameterPanel::suits)) {
        workspace.addDock("parameters", Workspace::tr("Parameters"), new ParameterPanel(session), Lower);
    }
    workspace.addDock("comments", Workspace::tr("Comments"), new CommentsPanel(session), Lower);

    probePanel->cellTyped.connect(&workspace, [&view = workspace.view()](const Position& cell) {
        for (Canvas* canvas : view.canvases()) {
            canvas->reveal(cell);
        }
        view.setFocus();
    });

    // How much room the probe needs shows with its first readings.
    session.frameArrived.connect(probe, [=, &workspace, shared = std::make_shared<bool>()] {
        const Readings& readings = workspace.session().frame().probe.latest();
        if (!readings.empty() && !std::exchange(*shared, true)) {
            const int room = workspace.centralWidget()->height();
            const int height = std::min(probePanel->wantedHeight(readings), room * 55 / 100);
            workspace.resizeDocks({probe, statistics}, {height, room - height}, Qt::Vertical);
            workspace.resizeDocks({probe}, {probePanel->sizeHint().width()}, Qt::Horizontal);
        }
    });

    workspace.menu(Menu::Tools).addSeparator();
    workspace.addAction(Menu::Tools,
                        {"pin", Workspace::tr("Pi&n or free the probe"), "pin", {Qt::Key_P}, Reach::Canvas},
                        [&session, probe] {
                            togglePin(session);
                            probe->setVisible(probe->isVisible() || session.pinned());
                        });
}

} // namespace cellarium::gui
