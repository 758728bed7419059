#pragma once

#include <QMimeData>

namespace cellarium::gui {

/// A QTextEdit or QPlainTextEdit that pastes only plain text. In Qt 6.4, their own pasting crashes on an
/// empty clipboard.
template <class Editor>
class WithPlainPasting : public Editor {
protected:
    void insertFromMimeData(const QMimeData* source) override {
        if (source->hasText()) {
            this->insertPlainText(source->text().replace(QChar::LineSeparator, '\n'));
            this->ensureCursorVisible();
        }
    }
};

} // namespace cellarium::gui
