#include "gui/shell/main_window.hpp"

#include "base/assert.hpp"
#include "gui/shell/changes.hpp"
#include "gui/shell/files/opening.hpp"
#include "gui/shell/files/saving.hpp"
#include "gui/shell/preferences.hpp"
#include "gui/support/text.hpp"
#include "io/world_kinds.hpp"

#include <QCloseEvent>
#include <QScreen>
#include <QStackedLayout>
#include <QTimer>

namespace cellarium::gui {

MainWindow::MainWindow(Installer install, Machine machine)
    : install_(install), machine_(std::move(machine)), stack_(new QStackedLayout(this)) {
    resize(QSize(1360, 900).boundedTo(screen()->availableSize() * 0.94));
    restoreGeometry(Preferences().layout("window/geometry"));
}

MainWindow::~MainWindow() {
    hide(); // While the widgets that get events from it are still whole.
}

void MainWindow::start(const QString& fileName) {
    const Preferences preferences;
    const WorldKind& first = preferences.shownKind();
    if (fileName.isEmpty()) {
        showWorld(first);
        return;
    }
    Workspace& workspace = *turnTo(pageOf(first)).workspace;
    openFile(workspace, fileName);
    // Work is done in order, so this comes when the file has been opened or refused.
    workspace.session().afterPostedWork(this, [this] { showWorld(current()->session().kind()); });
}

void MainWindow::showWorld(const WorldKind& kind) {
    Page& page = turnTo(pageOf(kind));
    if (!std::exchange(page.hasBegun, true)) {
        createSampleWorld(*page.session, Preferences().worldSettings(kind));
        page.session->setRunning(true);
    }
}

Workspace* MainWindow::current() const {
    return static_cast<Workspace*>(stack_->currentWidget());
}

MainWindow::Page& MainWindow::addPage(const WorldKind& kind) {
    Page& page = pages_.emplace_back();
    page.session = std::make_unique<Session>(io::worldKindNamed(kind.name), machine_);
    page.workspace = std::make_unique<Workspace>(*page.session, *this);
    Workspace* workspace = page.workspace.get();
    workspace->resize(size()); // Or the remembered docks would be squeezed to fit.
    install_(*workspace);
    connect(page.session.get(), &Session::frameArrived, this, [this] { showOpenWorlds(); });
    connect(workspace, &Workspace::kindChosen, this, [this](const WorldKind* chosen) { showWorld(*chosen); });
    connect(workspace, &Workspace::worldChosen, this,
            [this](const Session* session) { turnTo(pageOf(session)); });
    connect(workspace, &Workspace::closingAsked, this,
            [this](const Session* session) { closePage(pageOf(session)); });
    connect(workspace, &Workspace::documentRead, this,
            [this](const auto& opened) { showInItsWorkspace(opened); });
    connect(workspace, &Workspace::memoryBudgetChosen, this,
            [this](std::size_t bytes) { setMemoryBudget(bytes); });
    stack_->addWidget(workspace);
    workspaceAdded(workspace);
    return page;
}

MainWindow::Page& MainWindow::pageOf(const WorldKind& kind) {
    return lastShown_.contains(kind.name) ? *lastShown_.at(kind.name) : addPage(kind);
}

MainWindow::Page& MainWindow::pageOf(const Session* session) {
    const auto found =
        std::ranges::find(pages_, session, [](const Page& page) { return page.session.get(); });
    CELLARIUM_ASSERT(found != pages_.end());
    return *found;
}

MainWindow::Page& MainWindow::turnTo(Page& page) {
    const Page* sibling = std::exchange(lastShown_[page.session->kind().name], &page);
    if (sibling != nullptr && sibling != &page) { // The tabs of one kind share the places of their panels.
        page.workspace->takeLayoutOf(*sibling->workspace);
    }
    if (current() != page.workspace.get()) {
        current()->session().standStill();
        stack_->setCurrentWidget(page.workspace.get());
    }
    page.workspace->setFocus();
    showOpenWorlds();
    return page;
}

void MainWindow::closePage(Page& page) {
    Session& session = *turnTo(page).session;
    if (session.saveState().isRecording()) {
        session.standStill();
        session.afterPostedWork(&session, [this, &page] { closePage(page); });
        return;
    }
    const auto remove = [this, &page] {
        const auto isSibling = [&](const Page& other) {
            return &other != &page && other.session->kind().name == page.session->kind().name;
        };
        const auto place = std::ranges::find(pages_, &page, [](const Page& each) { return &each; });
        const auto later = std::find_if(place, pages_.end(), isSibling);
        const auto last = std::find_if(pages_.rbegin(), pages_.rend(), isSibling);
        if (last != pages_.rend()) {
            turnTo(later != pages_.end() ? *later : *last);
            sessionEnding(page.session.get());
            pages_.erase(place);
            showOpenWorlds();
        }
    };
    askBeforeClosing(*page.workspace, [this, remove, alive = QPointer(&session)](bool goesAhead) {
        if (goesAhead) { // Later, since this is called from within the workspace.
            QTimer::singleShot(0, this, [remove, alive] { alive ? remove() : void(); });
        }
    });
}

void MainWindow::showInItsWorkspace(const std::shared_ptr<OpenedDocument>& opened) {
    const WorldKind& kind = opened->document.world->kind();
    Page& usual = pageOf(kind);
    Page& page = turnTo(opened->inNewTab && usual.hasBegun ? addPage(kind) : usual);
    page.hasBegun = true;
    showDocument(*page.workspace, opened, usual.session->frame().settings);
}

void MainWindow::setMemoryBudget(std::size_t bytes) {
    machine_.memory.setBudget(bytes);
    for (const Page& page : pages_) {
        page.session->post({tr("Changing the memory budget").toStdString(), runner::Access::Changes,
                            [](runner::JobContext& job) { job.timeline.fitToBudget(job.progress); }});
    }
}

void MainWindow::showOpenWorlds() {
    std::vector<const Session*> sessions;
    for (const Page& page : pages_) {
        sessions.push_back(page.session.get());
    }
    current()->openWorldsChanged(sessions);
    const Session& session = current()->session();
    QString title = session.saveState().title();
    title.replace("[*]", "[*][*]"); // Escaped, since Qt takes [*] for the mark of unsaved work.
    setWindowTitle(tr("%1[*] – Cellarium").arg(title.isEmpty() ? qt(session.kind().label) : title));
    setWindowModified(session.saveState().unsaved());
}

/// Questions are answered later, but Qt wants to know at once whether the window closes. So the event is
/// refused while there is anything to ask. closeWithConsent() then asks about one world after another, and
/// when all have been answered for, it sets mayClose_ and closes again.
void MainWindow::closeEvent(QCloseEvent* event) {
    // What has been recorded is work too, so its file is finished first, in sight and with a Cancel button.
    for (Page& page : pages_) {
        if (page.session->saveState().isRecording()) {
            event->ignore();
            turnTo(page).session->standStill();
            page.session->afterPostedWork(this, [this] { close(); });
            return;
        }
    }
    if (!std::exchange(mayClose_, false) &&
        std::ranges::any_of(pages_, [](const Page& page) { return closingWouldLoseWork(*page.workspace); })) {
        event->ignore();
        closeWithConsent({});
        return;
    }
    Preferences preferences;
    preferences.setLayout("window/geometry", saveGeometry());
    preferences.setTheme(currentTheme());
    preferences.setShownKind(current()->session().kind());
}

void MainWindow::closeWithConsent(const QList<const Session*>& answered) {
    Page* next = nullptr; // The shown one comes first.
    for (Page& page : pages_) {
        if (!answered.contains(page.session.get()) && closingWouldLoseWork(*page.workspace) &&
            (next == nullptr || page.workspace.get() == current())) {
            next = &page;
        }
    }
    if (next == nullptr) {
        mayClose_ = true;
        close();
        return;
    }
    askBeforeClosing(*turnTo(*next).workspace,
                     [this, now = answered + QList<const Session*>{next->session.get()}](bool goesAhead) {
                         if (goesAhead) {
                             closeWithConsent(now);
                         }
                     });
}

} // namespace cellarium::gui
