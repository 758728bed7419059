#pragma once

#include <QMouseEvent>
#include <QPlainTextEdit>

namespace cellarium::gui {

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
