#include "gui/scripts/script_questions.hpp"

#include "base/text.hpp"
#include "gui/support/dialogs.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>

namespace cellarium::gui {
namespace {

class CellPicker : public Tool {
public:
    CellPicker(Workspace& workspace, const QString& question,
               std::function<void(const std::optional<Position>&)> answered)
        : workspace_(&workspace), answered_(std::move(answered)) {
        setParent(
            &workspace.session()); // It outlives the workspace, so the destructor never meets half of one.
        workspace.session().messages().say(Notice::Result, question);
        workspace.toolChosen(); // Tilted land has no cell to click.
        workspace.lendMouse(this);
        workspace.view().setFocus();
        workspace.onEscape(Escape::Gesture, [self = QPointer(this)] { return self && self->giveUp(); });
    }
    ~CellPicker() override {
        if (workspace_ && answered_) {
            answered_ = [](const std::optional<Position>&) {};
            workspace_->returnMouse();
        }
    }

    void press(Canvas& /*canvas*/, const Pointer& pointer) override { cell_ = pointer.cell; }
    void release(Canvas& /*canvas*/, const Pointer& /*pointer*/) override { workspace_->returnMouse(); }
    void deactivate() override {
        workspace_->session().messages().say(Notice::Passing, {});
        std::exchange(answered_, nullptr)(cell_);
        deleteLater();
    }

private:
    bool giveUp() {
        cell_.reset();
        workspace_->returnMouse();
        return true;
    }

    QPointer<Workspace> workspace_;
    std::function<void(const std::optional<Position>&)> answered_; ///< Empty once the mouse is returned.
    std::optional<Position> cell_;
};

/// What the note says while all answers can be read. It keeps the room for a problem.
QString hintFor(const ValueQuestion& asked) {
    const auto has = [&](ValueQuestion::Type type) {
        return std::ranges::count(asked.fields, type, &ValueQuestion::Field::type) > 0;
    };
    return has(ValueQuestion::Type::Real)    ? Workspace::tr("Such as 0.5 or 3e-7.")
           : has(ValueQuestion::Type::Whole) ? Workspace::tr("Such as 250, 1e6 or 2^40.")
                                             : QString();
}

/// Throws a SettingError.
QString plainAnswer(ValueQuestion::Type type, QString text) {
    if (type == ValueQuestion::Type::Text) {
        return text;
    }
    const std::string typed = text.replace(u'−', u'-').trimmed().toStdString();
    if (type == ValueQuestion::Type::Whole) {
        const bool hasSign = typed.starts_with('-') || typed.starts_with('+');
        try {
            const BigInt size = parseCount(typed.substr(hasSign ? 1 : 0));
            return qt((typed.starts_with('-') ? -size : size).toString());
        } catch (const SettingError&) {
            throw SettingError(excerpt(typed) + " is not a whole number, such as -250, 1e6 or 2^40");
        }
    }
    if (!parseReal(typed)) {
        throw SettingError(excerpt(typed) + " is not a number, such as 0.5 or 3e-7");
    }
    return qt(typed);
}

} // namespace

QObject* askForValues(Workspace& workspace, const ValueQuestion& asked,
                      const std::function<void(const std::optional<QStringList>&)>& answered) {
    auto* dialog = new FormDialog(&workspace, asked.title);
    dialog->setObjectName("script-question");
    auto* inputs = new QWidget;
    auto* row = new QHBoxLayout(inputs);
    row->setContentsMargins({});
    const auto add = [&](QWidget* input) {
        nameControl(*input, QString("script-answer-%1").arg(row->count()), asked.question);
        if (row->count() == 0) {
            inputs->setFocusProxy(input);
        }
        row->addWidget(input);
    };
    std::function<QStringList()> read;
    if (asked.fields.empty()) {
        auto* list = new QComboBox;
        list->addItems(asked.choices);
        add(list);
        read = [list] { return QStringList{list->currentText()}; };
    } else {
        std::vector<std::pair<ValueQuestion::Type, QLineEdit*>> lines;
        for (const auto& [type, text] : asked.fields) {
            add(lines.emplace_back(type, new QLineEdit(text)).second);
        }
        inputs->setMinimumWidth(200);
        lines.front().second->selectAll();
        read = [lines] {
            QStringList texts;
            for (const auto& [type, line] : lines) {
                texts << plainAnswer(type, line->text());
            }
            return texts;
        };
    }
    dialog->addField(literalLabel(asked.question.toStdString()), inputs);
    dialog->addButton(Workspace::tr("OK"));
    const auto check = [dialog, read, hint = hintFor(asked)] {
        return dialog->validate([&] {
            read();
            return hint;
        });
    };
    for (const QLineEdit* line : inputs->findChildren<QLineEdit*>()) {
        QObject::connect(line, &QLineEdit::textChanged, dialog, check);
    }
    check();
    QObject::connect(dialog, &QDialog::finished, dialog, [check, read, answered](int result) {
        answered(result == QDialog::Accepted && check() ? std::optional(read()) : std::nullopt);
    });
    dialog->open();
    return dialog;
}

QObject* askForCell(Workspace& workspace, const QString& question,
                    std::function<void(const std::optional<Position>&)> answered) {
    return new CellPicker(workspace, question, std::move(answered));
}

} // namespace cellarium::gui
