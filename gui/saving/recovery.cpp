#include "gui/saving/recovery.hpp"

#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"
#include "gui/window/opening.hpp"

#include <QMessageBox>
#include <QPushButton>
#include <QStandardPaths>

namespace cellarium::gui {

QString Recovery::usualRoot() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

Recovery::Recovery(MainWindow& window, const QString& root, std::chrono::milliseconds interval)
    : window_(window), root_(root), own_(std::make_shared<RecoveryFolder>(root)) {
    QObject::connect(&window, &MainWindow::sessionAdded, this,
                     [this, interval](Session* session) { watch(*session, interval); });
    QObject::connect(&window, &MainWindow::sessionEnding, this, [this](const Session* session) {
        autosaves_.erase(session);
        removeOldCopiesOf(session);
    });
}

Recovery::~Recovery() {
    autosaves_.clear();
    own_->removeAll();
    for (const auto& [session, name] : recovered_) {
        abandoned_->remove(name);
    }
}

void Recovery::removeOldCopiesOf(const Session* session) {
    while (const auto entry = recovered_.extract(session)) {
        abandoned_->remove(entry.mapped());
    }
}

void Recovery::watch(Session& session, std::chrono::milliseconds interval) {
    QObject::connect(&session, &Session::worldReplaced, this, [this, &session] {
        if (const std::filesystem::path& copy = session.frame().origin->recoveredFrom;
            abandoned_ && !copy.empty()) {
            recovered_.emplace(&session, qt(copy.stem().string()));
        }
    });
    const int number = ++sessionCounts_[&session.kind()];
    const QString name = qt(session.kind().name) + (number == 1 ? "" : QString("-%1").arg(number));
    const auto& autosave = autosaves_[&session] = std::make_unique<Autosave>(session, own_, name, interval);
    QObject::connect(autosave.get(), &Autosave::stored, this,
                     [this, &session] { removeOldCopiesOf(&session); });
    // The copy is removed only once the session is gone, since until then its thread may write it again.
    QObject::connect(&session, &QObject::destroyed, this, [this, name] { own_->remove(name); });
}

void Recovery::offer() {
    abandoned_ = RecoveryFolder::claimAbandoned(root_);
    if (!abandoned_) {
        return;
    }
    QStringList lines{tr("Cellarium ended unexpectedly, and has kept this unsaved work:"), {}};
    for (const RecoveryFolder::Copy& copy : abandoned_->copies()) {
        const QString kind = qt(copy.kind->label);
        lines << tr("•  %1, as of %2")
                     .arg(copy.title.isEmpty() ? kind : tr("%1 (%2)").arg(copy.title, kind),
                          QLocale().toString(copy.written, "d MMM yyyy, HH:mm"));
    }
    QMessageBox* box = plainMessageBox(&window_, tr("Recover unsaved work"), lines.join('\n'));
    box->setObjectName("recovery");
    QPushButton* recover = box->addButton(tr("&Recover"), QMessageBox::AcceptRole);
    const QPushButton* discard = box->addButton(tr("&Discard"), QMessageBox::DestructiveRole);
    box->setEscapeButton(box->addButton(tr("Ask &next time"), QMessageBox::RejectRole));
    box->setDefaultButton(recover);
    connect(box, &QDialog::finished, this, [this, box, recover, discard] {
        if (box->clickedButton() == recover) {
            const WorldKind* before = nullptr;
            for (const RecoveryFolder::Copy& copy : abandoned_->copies()) {
                openRecovered(*window_.current(), copy, std::exchange(before, copy.kind) == copy.kind);
            }
        } else if (box->clickedButton() == discard) {
            abandoned_->removeAll();
            abandoned_.reset();
            offer();
        } else {
            abandoned_.reset();
        }
    });
    box->open();
}

} // namespace cellarium::gui
