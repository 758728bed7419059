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
}

Recovery::~Recovery() {
    autosaves_.clear();
    own_->removeAll();
    for (const WorldKind* kind : recovered_) {
        abandoned_->remove(*kind);
    }
}

void Recovery::watch(Session& session, std::chrono::milliseconds interval) {
    QObject::connect(&session, &Session::worldReplaced, this, [this, &session] {
        if (abandoned_ && session.frame().origin->backing == runner::Backing::None) {
            recovered_.insert(&session.kind());
        }
    });
    autosaves_.push_back(std::make_unique<Autosave>(session, own_, interval));
    QObject::connect(autosaves_.back().get(), &Autosave::stored, this, [this, &kind = session.kind()] {
        if (recovered_.erase(&kind) != 0) {
            abandoned_->remove(kind);
        }
    });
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
            for (const RecoveryFolder::Copy& copy : abandoned_->copies()) {
                openRecovered(*window_.current(), copy.fileName, copy.title);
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
