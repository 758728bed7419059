#include "gui/window/main_window.hpp"

#include "gui/preferences/preferences.hpp"
#include "gui/saving/saving.hpp"
#include "gui/support/text.hpp"
#include "gui/window/features.hpp"
#include "gui/window/opening.hpp"

#include <QCloseEvent>
#include <QScreen>
#include <QStackedLayout>

namespace cellarium::gui {

MainWindow::MainWindow(Machine machine) : machine_(std::move(machine)), stack_(new QStackedLayout(this)) {
    resize(QSize(1360, 900).boundedTo(screen()->availableSize() * 0.94));
    restoreGeometry(Preferences().layout("window/geometry"));
}

MainWindow::~MainWindow() {
    hide(); // While the widgets that get events from it are still whole.
}

void MainWindow::start(const QString& fileName) {
    const WorldKind& first = Preferences().shownKind();
    if (fileName.isEmpty()) {
        showWorld(first);
        return;
    }
    Workspace& workspace = *turnTo(first).workspace;
    openFile(workspace, fileName);
    // Work is done in order, so this comes when the file has been opened or refused.
    workspace.session().afterPostedWork(this, [this] { showWorld(current()->session().kind()); });
}

void MainWindow::showWorld(const WorldKind& kind) {
    Page& page = turnTo(kind);
    if (!std::exchange(page.hasBegun, true)) {
        page.session->createSampleWorld(Preferences().worldSettings(kind));
        page.session->setRunning(true);
    }
}

Workspace* MainWindow::current() const {
    return static_cast<Workspace*>(stack_->currentWidget());
}

void MainWindow::addPage(const WorldKind& kind) {
    Page& page = pages_[&kind];
    page.session = std::make_unique<Session>(kind, machine_);
    page.workspace = std::make_unique<Workspace>(*page.session);
    page.workspace->resize(size()); // Or the remembered docks would be squeezed to fit.
    installFeatures(*page.workspace);
    QObject::connect(page.session.get(), &Session::frameArrived, this, [this] { showSaveState(); });
    QObject::connect(page.workspace.get(), &Workspace::kindChosen, this,
                     [this](const WorldKind* chosen) { showWorld(*chosen); });
    QObject::connect(page.workspace.get(), &Workspace::documentRead, this,
                     [this](const auto& opened) { adopt(opened); });
    QObject::connect(page.workspace.get(), &Workspace::memoryBudgetChosen, this,
                     [this](std::size_t bytes) { setMemoryBudget(bytes); });
    for (const auto& [other, otherPage] : pages_) {
        page.workspace->unsavedChanged(other, otherPage.isMarkedUnsaved);
    }
    stack_->addWidget(page.workspace.get());
    sessionAdded(page.session.get());
}

MainWindow::Page& MainWindow::turnTo(const WorldKind& kind) {
    if (!pages_.contains(&kind)) {
        addPage(kind);
    }
    Page& page = pages_.at(&kind);
    if (current() != page.workspace.get()) {
        current()->session().standStill();
        stack_->setCurrentWidget(page.workspace.get());
    }
    page.workspace->setFocus();
    showSaveState();
    return page;
}

void MainWindow::adopt(const std::shared_ptr<OpenedDocument>& opened) {
    Page& page = turnTo(opened->document.world->kind());
    page.hasBegun = true;
    showDocument(*page.workspace, opened);
}

void MainWindow::setMemoryBudget(std::size_t bytes) {
    machine_.memory.setBudget(bytes);
    for (const auto& [kind, page] : pages_) {
        page.session->post({tr("Changing the memory budget").toStdString(), runner::Access::Changes,
                            [](runner::JobContext& job) { job.timeline.fitToBudget(job.progress); }});
    }
}

void MainWindow::showSaveState() {
    for (auto& [kind, page] : pages_) {
        const bool unsaved = page.session->saveState().unsaved();
        if (std::exchange(page.isMarkedUnsaved, unsaved) != unsaved) {
            for (const auto& [other, otherPage] : pages_) {
                otherPage.workspace->unsavedChanged(kind, unsaved);
            }
        }
    }
    const Session& session = current()->session();
    QString title = session.saveState().title();
    title.replace("[*]", "[*][*]"); // A single one is where Qt puts the mark.
    setWindowTitle(tr("%1[*] – Cellarium").arg(title.isEmpty() ? qt(session.kind().label) : title));
    setWindowModified(session.saveState().unsaved());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    // What has been recorded is work too, so its file is finished first, in sight and with a Cancel button.
    for (const auto& [kind, page] : pages_) {
        if (page.session->isRecording()) {
            event->ignore();
            turnTo(*kind).session->standStill();
            page.session->afterPostedWork(this, [this] { close(); });
            return;
        }
    }
    if (!std::exchange(mayClose_, false) && nextToAskAbout({}) != nullptr) {
        event->ignore();
        closeWithConsent({});
        return;
    }
    Preferences preferences;
    preferences.setLayout("window/geometry", saveGeometry());
    preferences.setTheme(currentTheme());
    preferences.setShownKind(current()->session().kind());
}

const WorldKind* MainWindow::nextToAskAbout(const QList<const WorldKind*>& answered) const {
    const WorldKind* next = nullptr;
    for (const auto& [kind, page] : pages_) {
        if (!answered.contains(kind) && wouldLoseWork(*page.session, Dropping::Everything) &&
            (next == nullptr || page.workspace.get() == current())) {
            next = kind;
        }
    }
    return next;
}

void MainWindow::closeWithConsent(const QList<const WorldKind*>& answered) {
    const WorldKind* kind = nextToAskAbout(answered);
    if (kind == nullptr) {
        mayClose_ = true;
        close();
        return;
    }
    askAboutUnsavedWork(*turnTo(*kind).workspace, Dropping::Everything,
                        [this, answered, kind](bool goesAhead) {
                            if (goesAhead) {
                                closeWithConsent(answered + QList{kind});
                            }
                        });
}

} // namespace cellarium::gui
