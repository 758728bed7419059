#include "base/text.hpp"
#include "gui/preferences/preferences.hpp"
#include "gui/support/text.hpp"
#include "gui/window/features.hpp"
#include "io/saved_world.hpp"

#include <QInputDialog>
#include <QMenu>
#include <sstream>

namespace cellarium::gui {
namespace {

/// A world keeps the machine that it was made on, so this saves it in memory and opens it again.
std::unique_ptr<World> reopenedOn(const Machine& machine, const World& world, Progress& progress) {
    if (world.memoryUsed() > Preferences::largestMemoryBudget() / 3) {
        throw LimitError(
            "There is no room to carry so large a world over. Save it, and open it after a restart");
    }
    std::stringstream bytes;
    io::writeSavedWorld(bytes, world, {}, progress);
    return io::openStream(bytes, "the present world", {machine}, progress).world;
}

void chooseMemoryBudget(Workspace& workspace, std::size_t bytes) {
    Preferences().setMemoryBudget(bytes);
    workspace.memoryBudgetChosen(bytes);
    Session& session = workspace.session();
    session.ask(
        {}, &workspace, [](const World& world, Progress&) { return world.machine().memoryBudget; },
        [&session, bytes](std::size_t present) {
            if ((present >> 20) == (bytes >> 20)) {
                return;
            }
            session.notify(Notice::Passing, {});
            session.runner().substitute(Workspace::tr("Changing the memory budget").toStdString(),
                                        std::bind_front(reopenedOn, session.machine()));
        });
}

void askForMemoryBudget(Workspace& workspace) {
    const auto megabytes = [](std::size_t bytes) { return static_cast<int>(bytes >> 20); };
    const int smallest = megabytes(Preferences::smallestMemoryBudget);
    const int largest = megabytes(Preferences::largestMemoryBudget());
    auto* dialog = new QInputDialog(&workspace);
    dialog->setObjectName("memory-budget-dialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Workspace::tr("Memory budget"));
    dialog->setLabelText(
        Workspace::tr("A world pauses when it would outgrow its budget. After a change,\n"
                      "this world goes on from here, but can no longer go back.\n\n"
                      "&Megabytes, from %1 to %2 (usually %3):")
            .arg(qt(grouped(smallest)), qt(grouped(largest)), qt(grouped(megabytes(defaultMemoryBudget())))));
    dialog->setIntRange(smallest, largest);
    dialog->setIntStep(smallest);
    dialog->setIntValue(megabytes(workspace.session().machine().memoryBudget));
    QObject::connect(dialog, &QInputDialog::intValueSelected, &workspace, [&workspace](int chosen) {
        chooseMemoryBudget(workspace, static_cast<std::size_t>(chosen) << 20);
    });
    dialog->open();
}

} // namespace

void addMemoryBudget(Workspace& workspace) {
    workspace.menu(Menu::World).addSeparator();
    workspace.addAction(Menu::World, {"memory-budget", Workspace::tr("&Memory budget…")},
                        [&workspace] { askForMemoryBudget(workspace); });
}

} // namespace cellarium::gui
