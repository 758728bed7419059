#include "gui/support/widgets.hpp"

#include "gui/support/theme.hpp"

#include <QApplication>
#include <QComboBox>
#include <QMessageBox>
#include <QStandardItemModel>
#include <QTimer>

namespace cellarium::gui {

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* noteLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setWordWrap(true);
    label->setFont(smaller(label->font()));
    label->setForegroundRole(role::muted);
    return label;
}

QLabel* headingLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    QFont font = label->font();
    font.setBold(true);
    label->setFont(font);
    return label;
}

void showAsProblem(QLabel& note, bool problem) {
    note.setForegroundRole(problem ? role::problem : role::muted);
}

void enableRow(QComboBox& list, int row, bool enabled) {
    qobject_cast<QStandardItemModel*>(list.model())->item(row)->setEnabled(enabled);
}

QWidget* stretch() {
    auto* widget = new QWidget;
    widget->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    return widget;
}

QMessageBox* plainMessageBox(QWidget* parent, const QString& title, const QString& text) {
    auto* box = new QMessageBox(parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle(title);
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    return box;
}

void openInTurn(QDialog* dialog) {
    const auto* other = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (QGuiApplication::mouseButtons() != Qt::NoButton) {
        // The dialog would keep the button's release from the window, whose drag would then never end.
        QTimer::singleShot(std::chrono::milliseconds(50), dialog, [dialog] { openInTurn(dialog); });
    } else if (other == nullptr || other == dialog->parentWidget()->window()) {
        dialog->open();
    } else { // Queued, since its answer may lead to a further dialog.
        QObject::connect(
            other, &QDialog::finished, dialog, [dialog] { openInTurn(dialog); }, Qt::QueuedConnection);
    }
}

QFont smaller(QFont font) {
    font.setPointSizeF(font.pointSizeF() * 0.9);
    return font;
}

} // namespace cellarium::gui
