#include "gui/dialogs/advice.hpp"

#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"

#include <QMessageBox>
#include <QPushButton>

namespace cellarium::gui {

void askAboutAdvice(QWidget* parent, const QString& title, const QString& goAhead,
                    const std::vector<Advice>& advice, const std::function<void(const Decision&)>& decided) {
    if (advice.empty()) {
        decided({.goesAhead = true});
        return;
    }
    QStringList messages;
    for (const Advice& piece : advice) {
        messages << qt(piece.message);
    }
    QMessageBox* box = plainMessageBox(parent, title, messages.join("\n\n"));
    box->setObjectName("advice");
    QPushButton* plain = box->addButton(goAhead, QMessageBox::AcceptRole);
    box->setDefaultButton(plain);
    box->addButton(QMessageBox::Cancel);
    std::map<const QAbstractButton*, Decision> decisions{{plain, {.goesAhead = true}}};
    for (const Advice& piece : advice) {
        if (!piece.offer.empty()) {
            decisions[box->addButton(literalLabel(piece.offer), QMessageBox::ActionRole)] = {true, piece};
        }
    }
    QObject::connect(box, &QDialog::finished, parent, [box, decisions, decided] {
        const auto decision = decisions.find(box->clickedButton());
        decided(decision == decisions.end() ? Decision{} : decision->second);
    });
    openInTurn(box);
}

runner::Edit editWithOffer(const std::string& label, const WorldKind& kind, Assignments changes,
                           const std::optional<Advice>& offer) {
    if (offer) {
        std::ranges::copy(offer->offeredSettings, std::back_inserter(changes));
    }
    runner::Edit edit = runner::settingsEdit(label, kind.settings, std::move(changes));
    if (offer && offer->offeredAction) {
        edit.allOrNothing = false;
        edit.apply = [apply = edit.apply, action = offer->offeredAction](World& world, Progress& progress) {
            apply(world, progress);
            action(world);
        };
    }
    return edit;
}

} // namespace cellarium::gui
