#include "gui/support/dialogs.hpp"

#include "base/assert.hpp"
#include "base/text.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"

#include <cellarium/error.hpp>

#include <QApplication>
#include <QColorDialog>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QTimer>

namespace cellarium::gui {
namespace {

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

std::vector<BigInt> readCounts(const std::vector<CountField>& fields, const QList<QLineEdit*>& editors) {
    std::vector<BigInt> counts;
    for (const CountField& field : fields) {
        const QString text = editors[std::ssize(counts)]->text().trimmed().replace(u'−', u'-');
        const int sign = !field.present ? 0 : text.startsWith('+') ? 1 : text.startsWith('-') ? -1 : 0;
        const BigInt count = parseCount(text.mid(std::abs(sign)).toStdString());
        counts.push_back(sign == 0 ? count : *field.present + count * sign);
        if (counts.back() < field.minimum) {
            const QString problem = QCoreApplication::translate("CountDialog", "%1 must be at least %2");
            throw SettingError(problem.arg(field.label, shortText(field.minimum)).toStdString());
        }
    }
    return counts;
}

} // namespace

QMessageBox* plainMessageBox(QWidget* parent, const QString& title, const QString& text) {
    auto* box = new QMessageBox(parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle(title);
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    return box;
}

Answer cancelAnswer(std::function<void()> chosen) {
    return {QCoreApplication::translate("Question", "Cancel"), QMessageBox::RejectRole, std::move(chosen)};
}

void askQuestion(QWidget* parent, const QString& name, const QString& title, const QString& text,
                 const std::vector<Answer>& answers) {
    CELLARIUM_ASSERT(answers.back().role == QMessageBox::RejectRole);
    QMessageBox* box = plainMessageBox(parent, title, text);
    box->setObjectName(name);
    QList<QPushButton*> buttons;
    for (const Answer& answer : answers) {
        buttons << box->addButton(answer.text, answer.role);
    }
    box->setDefaultButton(buttons.front());
    box->setEscapeButton(buttons.back());
    QObject::connect(box, &QDialog::finished, parent, [box, buttons, answers] {
        const auto clicked = std::find(buttons.begin(), buttons.end() - 1, box->clickedButton());
        answers[clicked - buttons.begin()].chosen();
    });
    openInTurn(box);
}

void askAboutAdvice(QWidget* parent, const QString& title, const QString& goAhead,
                    const std::vector<Advice>& advice, const std::function<void(const Decision&)>& decided) {
    if (advice.empty()) {
        decided({.goesAhead = true});
        return;
    }
    QStringList messages;
    std::vector<Answer> answers{
        {goAhead, QMessageBox::AcceptRole, [decided] { decided({.goesAhead = true}); }}};
    for (const Advice& piece : advice) {
        messages << qt(piece.message);
        if (!piece.offer.empty()) {
            answers.push_back({literalLabel(piece.offer), QMessageBox::ActionRole,
                               [decided, piece] { decided({true, piece}); }});
        }
    }
    answers.push_back(cancelAnswer([decided] { decided({}); }));
    askQuestion(parent, "advice", title, messages.join("\n\n"), answers);
}

FormDialog::FormDialog(QWidget* parent, const QString& title)
    : QDialog(parent),
      form_(new QFormLayout(this)),
      note_(noteLabel()),
      buttonBox_(new QDialogButtonBox(QDialogButtonBox::Cancel)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    form_->setContentsMargins(18, 18, 18, 14);
    note_->setAlignment(Qt::AlignTop);
    note_->setMinimumSize(300, 3 * note_->fontMetrics().lineSpacing()); // So that a problem moves nothing.
    connect(buttonBox_, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttonBox_, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void FormDialog::addField(const QString& label, QWidget* field) {
    QLabel* name = plainLabel(label);
    name->setBuddy(field);
    form_->addRow(name, field);
}

QPushButton* FormDialog::addButton(const QString& text) {
    return buttons_.emplace_back(buttonBox_->addButton(text, QDialogButtonBox::AcceptRole));
}

bool FormDialog::validate(const std::function<QString()>& describe) {
    bool isValid = true;
    try {
        note_->setText(describe());
    } catch (const SettingError& error) {
        note_->setText(asSentence(qt(error.what())));
        isValid = false;
    }
    showAsProblem(*note_, !isValid);
    for (QPushButton* button : buttons_) {
        button->setEnabled(isValid);
    }
    return isValid;
}

void FormDialog::open() {
    // These two join the dialog last, because that is the order in which Tab visits its widgets.
    form_->addRow(QString(), note_);
    form_->addRow(buttonBox_);
    note_->setHidden(note_->text().isEmpty());
    buttons_.front()->setDefault(true);
    QDialog::open();
}

void askCounts(QWidget* parent, const QString& title, const QString& help,
               const std::vector<CountField>& fields, const QString& acceptText,
               const std::function<void(const std::vector<BigInt>&)>& accepted) {
    auto* dialog = new FormDialog(parent, title);
    dialog->setObjectName("counts");
    QList<QLineEdit*> editors;
    for (const CountField& field : fields) {
        editors << new QLineEdit(field.text);
        editors.back()->setToolTip(
            QCoreApplication::translate("CountDialog", "A whole number, such as 5000, 1e6 or 2^20"));
        dialog->addField(field.label, editors.back());
    }
    editors.front()->selectAll();
    dialog->addButton(acceptText);

    const auto check = [=] {
        dialog->validate([&] {
            readCounts(fields, editors);
            return help;
        });
    };
    for (QLineEdit* editor : editors) {
        QObject::connect(editor, &QLineEdit::textChanged, dialog, check);
    }
    check();
    QObject::connect(dialog, &QDialog::accepted, parent, [=] { accepted(readCounts(fields, editors)); });
    dialog->open();
}

void askColour(QWidget* parent, const QString& title, const QColor& offered,
               std::function<void(const QColor&)> chosen) {
    auto* picker = new QColorDialog(offered, parent);
    picker->setWindowTitle(title);
    picker->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(picker, &QColorDialog::colorSelected, parent, std::move(chosen));
    picker->open();
}

} // namespace cellarium::gui
