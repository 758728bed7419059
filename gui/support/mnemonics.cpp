#include "gui/support/mnemonics.hpp"

#include <QMenu>
#include <QRegularExpression>

namespace cellarium::gui {

void assignMnemonics(const QMenu& menu) {
    QList<QKeySequence> taken;
    const auto take = [&taken](const QString& text) {
        const QKeySequence key = QKeySequence::mnemonic(text);
        const bool isFree = !key.isEmpty() && !taken.contains(key);
        taken << key;
        return isFree;
    };
    QList<QAction*> wanting = menu.actions();
    wanting.removeIf([&](const QAction* action) { return action->isSeparator() || take(action->text()); });

    static const QRegularExpression marker("(&&)|&");
    static const QRegularExpression initial(R"(\b\w)");
    static const QRegularExpression letter(R"(\w)");
    for (const QRegularExpression& place : {initial, letter}) {
        wanting.removeIf([&](QAction* action) {
            const QString plain = action->text().replace(marker, "\\1");
            action->setText(plain);
            for (const QRegularExpressionMatch& match : place.globalMatch(plain.section('\t', 0, 0))) {
                if (take('&' + match.captured())) {
                    action->setText(QString(plain).insert(match.capturedStart(), '&'));
                    return true;
                }
            }
            return false;
        });
    }
}

} // namespace cellarium::gui
