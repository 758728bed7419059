#include "gui/shell/files/recovery.hpp"

#include "gui/shell/files/opening.hpp"
#include "gui/support/dialogs.hpp"
#include "gui/support/text.hpp"

#include <QStandardPaths>

#include <set>

namespace cellarium::gui {

QString Recovery::usualRoot() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

Recovery::Recovery(MainWindow& window, const QString& root, std::chrono::milliseconds interval)
    : window_(window), root_(root), own_(std::make_shared<RecoveryFolder>(root)) {
    QObject::connect(&window, &MainWindow::workspaceAdded, this,
                     [this, interval](Workspace* workspace) { watch(*workspace, interval); });
    QObject::connect(&window, &MainWindow::sessionEnding, this,
                     [this](const Session* session) { autosaves_.erase(session); });
}

Recovery::~Recovery() {
    autosaves_.clear();
    own_->removeAll();
}

void Recovery::watch(Workspace& workspace, std::chrono::milliseconds interval) {
    Session& session = workspace.session();
    const int number = ++sessionCounts_[session.kind().name];
    const QString name = qt(session.kind().name) + (number == 1 ? "" : QString("-%1").arg(number));
    autosaves_[&session] = {autosaveWorld(session, {own_, name, interval}),
                            workspace.hooks().otherWork
                                ? autosaveOtherWork(workspace, {own_, name + "-other", interval})
                                : nullptr};
    // The copy is removed only once the session is gone, since until then its thread may write it again.
    QObject::connect(&session, &QObject::destroyed, this, [this, name] { own_->remove(name); });
}

void Recovery::recover(const std::vector<RecoveryFolder::Copy>& copies) {
    // Worlds come first, since the first of each kind takes the place of the one that the window began with.
    std::set<const WorldKind*> opened;
    for (const RecoveryFolder::Copy& copy : copies) {
        if (copy.isWorld) {
            openRecovered(*window_.current(), copy, !opened.insert(copy.kind).second);
        }
    }
    for (const RecoveryFolder::Copy& copy : copies) {
        if (!copy.isWorld) {
            openRecoveredWork(*window_.current(), copy,
                              [this, file = toPath(copy.fileName)](const Session& session) {
                                  autosaves_.at(&session).otherWork->supersede(file);
                              });
        }
    }
}

void Recovery::offer() {
    abandoned_ = RecoveryFolder::claimAbandoned(root_);
    std::vector<RecoveryFolder::Copy> copies;
    for (const auto& folder : abandoned_) {
        std::ranges::move(folder->copies(), std::back_inserter(copies));
    }
    if (copies.empty()) {
        return;
    }
    QStringList lines{tr("Cellarium ended unexpectedly, and has kept this unsaved work:"), {}};
    for (const RecoveryFolder::Copy& copy : copies) {
        const QString kind = qt(copy.kind->label);
        const QString name = copy.title.isEmpty() ? kind : tr("%1 (%2)").arg(copy.title, kind);
        lines << tr("•  %1, as of %2")
                     .arg(copy.summary.isEmpty() ? name : name + ": " + copy.summary,
                          QLocale().toString(copy.written, "d MMM yyyy, HH:mm"));
    }
    const auto discard = [this] {
        std::ranges::for_each(abandoned_, &RecoveryFolder::removeAll);
        abandoned_.clear();
    };
    askQuestion(&window_, "recovery", tr("Recover unsaved work"), lines.join('\n'),
                {{tr("&Recover"), QMessageBox::AcceptRole, [this, copies] { recover(copies); }},
                 {tr("&Discard"), QMessageBox::DestructiveRole, discard},
                 {tr("Ask &next time"), QMessageBox::RejectRole, [this] { abandoned_.clear(); }}});
}

} // namespace cellarium::gui
