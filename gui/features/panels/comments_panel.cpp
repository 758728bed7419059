#include "gui/features/features.hpp"

#include "base/text.hpp"
#include "gui/support/plain_pasting.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QLineEdit>

namespace cellarium::gui {
namespace {

/// A world's name, author and comments. Each key goes to the world at once, so that Save always has it, and
/// all that is typed during one visit to a field is one undo step.
class CommentsPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(CommentsPanel)

public:
    explicit CommentsPanel(Session& session) : session_(session) {
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(6, 2, 6, 6);
        column->setSpacing(1);
        const auto addLine = [&](QLineEdit* field, const QString& name, const QString& label,
                                 std::string Notes::* member) {
            nameControl(*field, name, label, label);
            field->setPlaceholderText(label);
            field->setMaxLength(std::numeric_limits<int>::max());
            field->setAcceptDrops(false);
            column->addWidget(field);
            connect(field, &QLineEdit::textEdited, this, [this, label, member](const QString& text) {
                change(label, [member, typed = text.simplified().toStdString()](Notes& notes) {
                    notes.*member = typed;
                });
            });
        };
        addLine(name_, "notes-name", tr("Name"), &Notes::name);
        addLine(author_, "notes-author", tr("Author"), &Notes::author);
        nameControl(*comments_, "comments", tr("Comments"));
        comments_->setPlaceholderText(tr("Comments, which are saved with it"));
        comments_->setTabChangesFocus(true);
        comments_->setAcceptDrops(false); // A file that is dropped here is opened, as anywhere else.
        column->addWidget(comments_, 1);

        connect(comments_, &QPlainTextEdit::textChanged, this, [this] {
            change(tr("Comments"), [typed = comments_->toPlainText().toStdString()](Notes& notes) {
                const auto lines = split(typed, '\n');
                notes.comments.assign(lines.begin(), typed.empty() ? lines.begin() : lines.end());
            });
        });
        connect(qApp, &QApplication::focusChanged, this, [this] { visit_ = runner::newGesture(); });
        connect(&session, &Session::frameArrived, this, [this] { showNotes(); });
    }

private:
    void change(const QString& label, std::function<void(Notes&)> apply) {
        session_.postEditOrSave(runner::notesJob(label.toStdString(), visit_, std::move(apply)));
    }

    /// A field that already says so is left alone, with its cursor.
    void showNotes() {
        const runner::Frame& frame = session_.frame();
        if (!frame.origin || session_.saveState().hasWorkUnderWay() ||
            (frame.origin == origin_.lock() && frame.editedNotes == shown_)) {
            return;
        }
        origin_ = frame.origin;
        shown_ = frame.editedNotes;
        for (const auto& [field, text] :
             {std::pair{name_, qt(frame.notes().name)}, {author_, qt(frame.notes().author)}}) {
            if (field->text().simplified() != text) {
                field->setText(text);
                field->setCursorPosition(0);
            }
        }
        if (const QString text = qt(joined(frame.notes().comments, "\n")); comments_->toPlainText() != text) {
            const QSignalBlocker blocker(comments_);
            comments_->setPlainText(text);
        }
    }

    Session& session_;
    QLineEdit* name_ = new QLineEdit;
    QLineEdit* author_ = new QLineEdit;
    QPlainTextEdit* comments_ = new WithPlainPasting<QPlainTextEdit>;
    runner::Gesture visit_ = runner::newGesture();
    std::weak_ptr<const runner::Origin> origin_;
    std::shared_ptr<const Notes> shown_;
};

} // namespace

void addCommentsPanel(Workspace& workspace) {
    workspace.addDock("comments", CommentsPanel::tr("Comments"), new CommentsPanel(workspace.session()),
                      DockPlace::Lower);
}

} // namespace cellarium::gui
