#pragma once

#include "gui/equations/typed_model.hpp"
#include "gui/support/plain_pasting.hpp"

#include <QTextEdit>

class QSyntaxHighlighter;

namespace cellarium::gui {

/// The text of a model, with line numbers, colours and marks on its mistakes. It judges none of it.
/// It is no QPlainTextEdit, since that cannot indent the rest of a line that wraps.
class ModelEditor : public WithPlainPasting<QTextEdit> {
public:
    ModelEditor();

    /// With nothing to undo.
    void beginWith(const QString& text);
    /// As one step of the editor's own undo. Only what differs is replaced, so the cursor keeps its place.
    void replaceText(const QString& text);
    void markMistakes(const std::vector<Mistake>& mistakes);
    /// Puts the cursor at its start, and takes the keyboard.
    void goTo(const Mistake& mistake);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    struct Mark {
        QTextCursor letters; ///< It moves with them while the user types on.
        QString cause;
    };

    [[nodiscard]] QTextCursor lettersOf(const Mistake& mistake) const;
    void makeRoomForNumbers();
    void paintLineNumbers();

    QWidget* lineNumbers_;
    QSyntaxHighlighter* highlighter_;
    std::vector<Mark> marks_;
};

} // namespace cellarium::gui
