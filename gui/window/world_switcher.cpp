#include "gui/support/text.hpp"
#include "gui/window/features.hpp"
#include "io/world_kinds.hpp"

#include <QActionGroup>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace cellarium::gui {

void addWorldSwitcher(Workspace& workspace) {
    QToolBar& bar = workspace.bar(Bar::Main);
    auto* group = new QActionGroup(&workspace);
    int key = Qt::Key_1;
    for (const WorldKind* kind : io::worldKinds()) {
        const bool own = kind == &workspace.session().kind();
        QAction* action = workspace.addToggle(workspace.menu(Menu::World),
                                              {.name = "world-" + qt(kind->name),
                                               .text = literalLabel(kind->label),
                                               .icon = qt(kind->name),
                                               .keys = {Qt::CTRL | static_cast<Qt::Key>(key++)},
                                               .help = qt(kind->summary)},
                                              own, [&workspace, kind](bool) { workspace.kindChosen(kind); });
        action->setWhatsThis(qt(kind->label)); // Without the mark for unsaved work.
        group->addAction(action);
        if (own) { // Whatever is chosen, this workspace goes on showing its own kind.
            QObject::connect(group, &QActionGroup::triggered, action, [action] { action->setChecked(true); });
        }
        QObject::connect(&workspace, &Workspace::unsavedChanged, action,
                         [action, kind](const WorldKind* changed, bool unsaved) {
                             if (changed == kind) {
                                 action->setText(literalLabel(kind->label) + (unsaved ? "*" : ""));
                             }
                         });
        bar.addAction(action);
        auto* button = static_cast<QToolButton*>(bar.widgetForAction(action));
        button->setObjectName("world");
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
    bar.addSeparator();
    workspace.menu(Menu::World).addSeparator();
}

} // namespace cellarium::gui
