#include "gui/scripts/script_questions.hpp"

#include "gui/support/dialogs.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"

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

} // namespace

QObject* askForValue(Workspace& workspace, const ValueQuestion& asked,
                     const std::function<void(const std::optional<QString>&)>& answered) {
    auto* dialog = new FormDialog(&workspace, asked.title);
    dialog->setObjectName("script-question");
    QWidget* field = nullptr;
    if (asked.choices.empty()) {
        auto* line = new QLineEdit(asked.text);
        line->selectAll();
        line->setMinimumWidth(200);
        field = line;
    } else {
        auto* list = new QComboBox;
        list->addItems(asked.choices);
        field = list;
    }
    nameControl(*field, "script-answer", asked.question);
    dialog->addField(literalLabel(asked.question.toStdString()), field);
    for (QLabel* label : dialog->findChildren<QLabel*>()) {
        label->setTextFormat(Qt::PlainText);
    }
    dialog->addButton(Workspace::tr("OK"));
    dialog->validate([&] { return asked.problem; });
    QObject::connect(dialog, &QDialog::finished, dialog, [=, isTyped = asked.choices.empty()](int result) {
        answered(result == QDialog::Accepted
                     ? std::optional(field->property(isTyped ? "text" : "currentText").toString())
                     : std::nullopt);
    });
    dialog->open();
    return dialog;
}

QObject* askForCell(Workspace& workspace, const QString& question,
                    std::function<void(const std::optional<Position>&)> answered) {
    return new CellPicker(workspace, question, std::move(answered));
}

} // namespace cellarium::gui
