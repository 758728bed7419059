#pragma once

#include <QList>
#include <vector>

class QAction;
class QMenu;
class QMenuBar;
class QToolBar;
class QToolButton;
class QWidget;

namespace cellarium::gui {

/// The parts of the menus, in the order in which they stand. places.cpp says which begin with a line.
enum class InMenu {
    FileNew,
    FileOpen,
    FileExamples,
    FileGallery,
    FileLoad,
    FileSave,
    FileExport,
    FileQuit,

    EditUndo,
    EditClipboard,
    EditTransform,
    EditFill,
    EditFind,
    EditSelect,

    ToolsEditing,
    ToolsViewing,
    ToolsBrushes,
    ToolsOther,

    RunStepping,
    RunRestarting,
    RunSpeed,
    RunCancel,

    WorldKinds,
    WorldTabs,
    WorldModel,
    WorldQuickSettings,
    WorldSettings,
    WorldReplacing,
    WorldBudget,

    ViewLayers,
    ViewColours,
    ViewFraming,
    ViewCamera,
    ViewWindow,
    ViewPanels,

    Scripts,

    HelpPages,
    HelpAbout,

    End
};

/// The same for the three bars: Main across the top, Options above the canvas, and Tools beside it.
enum class OnBar {
    MainKinds,
    MainRunning,
    MainSpeed,
    MainUndo,
    MainWorld,

    OptionsSettings,
    OptionsBrush,
    OptionsLayers,

    ToolsEditing,
    ToolsViewing,
    ToolsPalette,
    ToolsCamera,
    ToolsOther,

    End
};

/// A part of a menu or of a bar. Features add to places and never look for each other's items. Within one
/// place, items stand in the order in which they were added. An empty place shows nothing, not even its line.
class Place {
public:
    /// It lies between two actions of `host`, which only mark it. `end` is null for the host's last place.
    Place(QWidget& host, QAction* start, QAction* end, bool hasLine)
        : host_(&host), start_(start), end_(end), hasLine_(hasLine) {}

    void add(const QList<QAction*>& actions) const;
    [[nodiscard]] QList<QAction*> actions() const;

    /// These two are for a place in a menu only.
    [[nodiscard]] QMenu& menu() const;
    [[nodiscard]] QMenu* addMenu(const QString& title) const;
    /// On a bar only. The action shows and hides the widget.
    QAction* addWidget(QWidget* widget) const;
    /// On a bar only: with its text beside its icon.
    [[nodiscard]] QToolButton* addLabelled(QAction* action) const;

private:
    QWidget* host_;
    QAction* start_;
    QAction* end_;
    bool hasLine_;
};

/// Makes the menus, and returns their places in the order of InMenu.
std::vector<Place> layOutMenus(QMenuBar& menuBar);
/// The same for OnBar.
std::vector<Place> layOutBars(QToolBar& main, QToolBar& options, QToolBar& tools);

} // namespace cellarium::gui
