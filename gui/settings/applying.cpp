#include "gui/settings/applying.hpp"

#include "gui/dialogs/advice.hpp"

#include <QCoreApplication>

namespace cellarium::gui {

void applySettings(Session& session, QWidget* parent, const QString& label, const Assignments& changes,
                   const Session::Completion& done) {
    const auto finish = [&session, done, alive = QPointer(parent)](bool succeeded) {
        session.runner().hold(false);
        if (done && alive) {
            done(succeeded);
        }
    };
    const auto decided = [&session, label, changes, finish](const Decision& decision) {
        if (decision.goesAhead) {
            session.edit(editWithOffer(label.toStdString(), session.kind(), changes, decision.offer), finish);
        } else {
            finish(false);
        }
    };
    auto advice = std::make_shared<std::vector<Advice>>();
    const auto review = [advice, changes](const World& world, Progress&) {
        Settings proposed = world.settings();
        proposed.assign(changes);
        *advice = world.review(proposed);
    };
    const auto reviewed = [=, alive = QPointer(parent)](bool succeeded) {
        if (succeeded && alive && alive->isVisible()) {
            askAboutAdvice(alive, label, QCoreApplication::translate("Settings", "Apply"), *advice, decided);
        } else {
            finish(false);
        }
    };
    session.runner().hold(true);
    session.runner().query(label.toStdString(), review, session.relay(reviewed));
}

} // namespace cellarium::gui
