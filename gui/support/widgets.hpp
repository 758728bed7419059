#pragma once

#include <QLabel>
#include <QMouseEvent>
#include <QPlainTextEdit>

class QActionGroup;
class QComboBox;
class QDockWidget;
class QMenu;
class QPushButton;
class QToolButton;

/// Small widgets. They show their text as it is, never as rich text: it may come from a user's file.
namespace cellarium::gui {

QLabel* plainLabel(const QString& text = {});
/// Small, muted and wrapped: for help beside a control.
QLabel* noteLabel(const QString& text = {});
QLabel* headingLabel(const QString& text = {});
/// Turns a note into a problem, in the theme's warning colour, or back.
void showAsProblem(QLabel& note, bool problem);

/// A row that is not enabled is greyed out, and cannot be chosen.
void enableRow(QComboBox& list, int row, bool enabled);

/// Pushes what follows it in a toolbar to the far end.
QWidget* stretch();

/// `name` is the object name, for the style sheet and for tests. `spoken` is what a screen reader calls it.
void nameControl(QWidget& control, const QString& name, const QString& spoken, const QString& tooltip = {});

/// A push button that triggers the action, and is enabled while that is.
QPushButton* buttonFor(QAction* action, const QString& text);

/// A group does not own the actions that were added to it.
QObjectList withItsActions(QActionGroup* group);
/// A click opens the menu below the button. Unlike QToolButton::setMenu, this adds no arrow.
void popUpOnClick(QToolButton& button, QMenu& menu);

/// Shows a dock, in front of any that share its place.
void reveal(QDockWidget& dock);

/// A little smaller than `font`.
QFont smaller(QFont font);

/// Gives each item of a menu an underlined letter of its own, where one is free. An item keeps the letter
/// that its text marks with &, unless an earlier item has it. Items that come from a world's tables have no
/// such mark.
void assignMnemonics(const QMenu& menu);

/// A frame that lies over a parent widget, at one of its edges, and stays there when that is resized. It
/// starts hidden. Where two would cover each other, the one that appeared later moves inwards.
class FloatingFrame : public QFrame {
public:
    FloatingFrame(QWidget& parent, Qt::Alignment alignment);

protected:
    /// Call it when the content has changed.
    void place();
    [[nodiscard]] virtual QSize sizeWithin(QSize room) const { return sizeHint().boundedTo(room); }
    bool eventFilter(QObject* parent, QEvent* event) override;
    bool event(QEvent* event) override;

private:
    Qt::Alignment alignment_;
};

/// Plain text that can be selected and copied, but neither changed nor dragged away: the window would take
/// the dropped words for a pattern.
class ReadOnlyText : public QPlainTextEdit {
public:
    ReadOnlyText() {
        setReadOnly(true);
        setAcceptDrops(false);
        setTabChangesFocus(true);
        setUndoRedoEnabled(false);
    }

protected:
    /// Qt starts a drag from a press inside the selection, and has no switch for that.
    void mousePressEvent(QMouseEvent* event) override {
        if (event->button() == Qt::LeftButton && !event->modifiers().testFlag(Qt::ShiftModifier)) {
            setTextCursor(cursorForPosition(event->pos()));
        }
        QPlainTextEdit::mousePressEvent(event);
    }
};

} // namespace cellarium::gui
