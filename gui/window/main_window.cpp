#include "gui/window/main_window.hpp"

#include "gui/support/text.hpp"
#include "gui/window/features.hpp"
#include "gui/window/opening.hpp"
#include "io/world_kinds.hpp"

#include <QScreen>
#include <QStackedLayout>

namespace cellarium::gui {

MainWindow::MainWindow(Machine machine) : machine_(std::move(machine)), stack_(new QStackedLayout(this)) {
    resize(QSize(1360, 900).boundedTo(screen()->availableSize() * 0.94));
}

MainWindow::~MainWindow() {
    hide(); // While the widgets that get events from it are still whole.
}

void MainWindow::start(const QString& fileName) {
    const WorldKind& first = *io::worldKinds().front();
    if (fileName.isEmpty()) {
        showWorld(first);
        return;
    }
    Workspace& workspace = *turnTo(first).workspace;
    openFile(workspace, fileName);
    // Work is done in order, so this comes when the file has been opened or refused.
    workspace.session().perform(
        {}, this, [](Progress&) { return true; }, [this](bool) { showWorld(current()->session().kind()); });
}

void MainWindow::showWorld(const WorldKind& kind) {
    Page& page = turnTo(kind);
    if (!std::exchange(page.hasBegun, true)) {
        page.session->createRandomWorld();
        page.session->setRunning(true);
    }
}

Workspace* MainWindow::current() const {
    return static_cast<Workspace*>(stack_->currentWidget());
}

MainWindow::Page& MainWindow::turnTo(const WorldKind& kind) {
    Page& page = pages_[&kind];
    if (!page.session) {
        page.session = std::make_unique<Session>(kind, machine_);
        page.workspace = std::make_unique<Workspace>(*page.session);
        furnish(*page.workspace);
        page.session->worldReplaced.connect(this, [this] { updateTitle(); });
        page.workspace->kindChosen.connect(this, [this](const WorldKind* chosen) { showWorld(*chosen); });
        page.workspace->documentRead.connect(this, [this](const auto& opened) { adopt(opened); });
        stack_->addWidget(page.workspace.get());
    }
    if (current() != page.workspace.get()) {
        current()->session().standStill();
        stack_->setCurrentWidget(page.workspace.get());
    }
    page.workspace->setFocus();
    updateTitle();
    return page;
}

void MainWindow::adopt(const std::shared_ptr<OpenedDocument>& opened) {
    Page& page = turnTo(opened->document.world->kind());
    page.hasBegun = true;
    Session& session = *page.session;
    session.setRunning(false);
    session.notify(Notice::Passing, {});
    session.warn(opened->document.warnings);
    auto make = [opened, inherit = page.workspace->inheritance(),
                 before = session.frame().settings](Progress& progress) {
        if (inherit && !opened->isScenario) {
            inherit(*opened->document.world, before, progress);
        }
        return runner::Beginning{std::move(opened->document.world),
                                 {opened->title.toStdString(), opened->document.notes}};
    };
    session.runner().begin(tr("Open").toStdString(), std::move(make));
    session.setRunning(opened->runs);
}

void MainWindow::updateTitle() {
    const Session& session = current()->session();
    const bool titled = session.hasWorld() && !session.frame().origin->title.empty();
    setWindowTitle(
        tr("%1 – Cellarium").arg(qt(titled ? session.frame().origin->title : session.kind().label)));
}

} // namespace cellarium::gui
