#include "gui/shell/places.hpp"

#include "gui/support/widgets.hpp"

#include <QMenu>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>
#include <algorithm>
#include <array>

namespace cellarium::gui {
namespace {

constexpr std::array menuLines{
    InMenu::FileSave,      InMenu::FileExport,         InMenu::FileQuit,       InMenu::EditClipboard,
    InMenu::EditTransform, InMenu::EditFill,           InMenu::EditFind,       InMenu::ToolsBrushes,
    InMenu::ToolsOther,    InMenu::RunSpeed,           InMenu::RunCancel,      InMenu::WorldTabs,
    InMenu::WorldModel,    InMenu::WorldQuickSettings, InMenu::WorldReplacing, InMenu::WorldBudget,
    InMenu::ViewColours,   InMenu::ViewFraming,        InMenu::ViewWindow,     InMenu::HelpAbout};
constexpr std::array barLines{OnBar::MainRunning,  OnBar::MainSpeed,   OnBar::MainUndo,
                              OnBar::ToolsPalette, OnBar::ToolsCamera, OnBar::ToolsOther};

/// Gives a menu or a bar the places from the next in `places` up to `end`. Each starts at a hidden separator.
template <class Host, class Name, std::size_t Count>
void addPlaces(Host& host, std::vector<Place>& places, Name end, const std::array<Name, Count>& lines) {
    QList<QAction*> starts(static_cast<qsizetype>(end) - std::ssize(places));
    for (QAction*& start : starts) {
        start = host.addSeparator();
        start->setVisible(false);
    }
    for (qsizetype i = 0; i < starts.size(); ++i) {
        const bool hasLine = std::ranges::count(lines, static_cast<Name>(places.size())) != 0;
        places.emplace_back(host, starts[i], starts.value(i + 1), hasLine);
    }
}

} // namespace

void Place::add(const QList<QAction*>& actions) const {
    host_->insertActions(end_, actions);
    if (hasLine_) {
        start_->setVisible(true);
    }
}

QList<QAction*> Place::actions() const {
    const QList<QAction*> rest = host_->actions().mid(host_->actions().indexOf(start_) + 1);
    return rest.mid(0, rest.indexOf(end_));
}

QMenu& Place::menu() const {
    return dynamic_cast<QMenu&>(*host_);
}

QMenu* Place::addMenu(const QString& title) const {
    auto* menu = new QMenu(title, host_);
    add({menu->menuAction()});
    return menu;
}

QAction* Place::addWidget(QWidget* widget) const {
    add({});
    return dynamic_cast<QToolBar&>(*host_).insertWidget(end_, widget);
}

QToolButton* Place::addLabelled(QAction* action) const {
    add({action});
    auto* button = static_cast<QToolButton*>(dynamic_cast<QToolBar&>(*host_).widgetForAction(action));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return button;
}

std::vector<Place> layOutMenus(QMenuBar& menuBar) {
    std::vector<Place> places;
    addPlaces(*menuBar.addMenu(QMenuBar::tr("&File")), places, InMenu::EditUndo, menuLines);
    addPlaces(*menuBar.addMenu(QMenuBar::tr("&Edit")), places, InMenu::ToolsEditing, menuLines);
    addPlaces(*menuBar.addMenu(QMenuBar::tr("&Tools")), places, InMenu::RunStepping, menuLines);
    addPlaces(*menuBar.addMenu(QMenuBar::tr("&Run")), places, InMenu::WorldKinds, menuLines);
    addPlaces(*menuBar.addMenu(QMenuBar::tr("&World")), places, InMenu::ViewLayers, menuLines);
    addPlaces(*menuBar.addMenu(QMenuBar::tr("&View")), places, InMenu::Scripts, menuLines);
    addPlaces(*menuBar.addMenu(QMenuBar::tr("&Scripts")), places, InMenu::HelpPages, menuLines);
    addPlaces(*menuBar.addMenu(QMenuBar::tr("&Help")), places, InMenu::End, menuLines);
    return places;
}

std::vector<Place> layOutBars(QToolBar& main, QToolBar& options, QToolBar& tools) {
    std::vector<Place> places;
    addPlaces(main, places, OnBar::OptionsSettings, barLines);
    addPlaces(options, places, OnBar::ToolsEditing, barLines);
    addPlaces(tools, places, OnBar::End, barLines);
    for (const OnBar atTheFarEnd : {OnBar::MainWorld, OnBar::OptionsLayers}) {
        places[static_cast<std::size_t>(atTheFarEnd)].addWidget(stretch());
    }
    return places;
}

} // namespace cellarium::gui
