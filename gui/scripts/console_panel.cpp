#include "gui/scripts/console_panel.hpp"

#include "gui/support/widgets.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QFontDatabase>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>

namespace cellarium::gui {
namespace {

/// Enter runs what is typed, unless a block is open: that ends with an empty line. Up and Down, from the
/// first and the last line, go through the history.
class ConsoleInput : public QPlainTextEdit {
    Q_DECLARE_TR_FUNCTIONS(ConsoleInput)

public:
    explicit ConsoleInput(Console& console) : console_(console) {
        nameControl(*this, "console-input", tr("Python"));
        setPlaceholderText(tr("Type Python, and press Enter"));
        setTabChangesFocus(true);
        setAcceptDrops(false);
        setLineWrapMode(NoWrap);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        connect(this, &QPlainTextEdit::blockCountChanged, this, &QWidget::updateGeometry);
    }

    [[nodiscard]] QSize sizeHint() const override {
        constexpr int mostLines = 6;
        const int margins = 2 * (frameWidth() + static_cast<int>(document()->documentMargin())) + 2;
        return {200, std::min(blockCount(), mostLines) * (fontMetrics().lineSpacing() + 1) + margins};
    }
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void focusInEvent(QFocusEvent* event) override {
        console_.typed().prepare();
        QPlainTextEdit::focusInEvent(event);
    }

    void keyPressEvent(QKeyEvent* event) override {
        const int line = textCursor().blockNumber();
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
            event->modifiers().testFlag(Qt::ShiftModifier) || isInOpenBlock() ? breakLine() : submit();
        } else if (event->key() == Qt::Key_Up && line == 0) {
            recall(1);
        } else if (event->key() == Qt::Key_Down && line == blockCount() - 1) {
            recall(-1);
        } else if (event->key() == Qt::Key_Backspace && textBeforeCursor().endsWith(indentation) &&
                   textBeforeCursor().trimmed().isEmpty() && !textCursor().hasSelection()) {
            QTextCursor spaces = textCursor();
            spaces.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor,
                                static_cast<int>(indentation.size()));
            spaces.removeSelectedText();
        } else if (event->key() != Qt::Key_Escape || !console_.stop()) {
            QPlainTextEdit::keyPressEvent(event);
        }
    }

private:
    static constexpr QStringView indentation = u"    ";

    [[nodiscard]] QString textBeforeCursor() const {
        return textCursor().block().text().left(textCursor().positionInBlock());
    }
    [[nodiscard]] bool opensBlock() const {
        return textBeforeCursor().contains(QRegularExpression(R"([:([{\\]\s*$)"));
    }
    [[nodiscard]] bool isInOpenBlock() const {
        const bool isIndented = textBeforeCursor().contains(QRegularExpression(R"(^\s+\S)"));
        return textCursor().atEnd() && (opensBlock() || (isIndented && blockCount() > 1));
    }

    void breakLine() {
        const QString indent = QRegularExpression(R"(^\s*)").match(textBeforeCursor()).captured();
        insertPlainText('\n' + indent + (opensBlock() ? indentation.toString() : QString()));
        ensureCursorVisible();
    }

    void submit() {
        const QString text = toPlainText().remove(QRegularExpression(R"(\s+$)"));
        clear();
        stepsBack_ = 0;
        console_.enter(text);
    }

    void recall(int further) {
        const QStringList& history = console_.history();
        if (stepsBack_ == 0) {
            draft_ = toPlainText();
        }
        stepsBack_ = std::clamp<qsizetype>(stepsBack_ + further, 0, history.size());
        setPlainText(history.value(history.size() - stepsBack_, draft_));
        moveCursor(QTextCursor::End);
    }

    Console& console_;
    qsizetype stepsBack_ = 0; ///< In the history; 0 is the draft.
    QString draft_;
};

class ConsoleOutput : public ReadOnlyText {
public:
    explicit ConsoleOutput(Console& console) {
        nameControl(*this, "console-output", Console::tr("Python's output"));
        setDocument(console.transcript());
        setPlaceholderText(
            Console::tr("cellarium.window() is a copy of the world in sight, and “with” hands it back:\n\n"
                        "    with cellarium.window() as world: world.advance(100)\n\n"
                        "help(cellarium.window) tells more."));
        // It stays at the end, unless the user has scrolled away from there.
        QScrollBar* bar = verticalScrollBar();
        connect(bar, &QScrollBar::rangeChanged, this, [this, bar](int, int last) {
            if (bar->value() >= std::exchange(end_, last)) {
                bar->setValue(last);
            }
        });
        connect(&console.typed(), &PythonProcess::busyChanged, this,
                [bar] { bar->setValue(bar->maximum()); });
    }

    [[nodiscard]] QSize sizeHint() const override { return {400, 8 * fontMetrics().lineSpacing()}; }
    /// A stored layout gives a dock that has never been open its least size.
    [[nodiscard]] QSize minimumSizeHint() const override { return {100, sizeHint().height()}; }

private:
    int end_ = 0;
};

} // namespace

ConsolePanel::ConsolePanel(QWidget& window) : QWidget(&window) {
    Console& console = *window.findChild<Console*>();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 0, 8, 4);
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(QApplication::font().pointSizeF());
    fixed.setBold(false);
    for (QWidget* part : std::array<QWidget*, 2>{new ConsoleOutput(console), new ConsoleInput(console)}) {
        part->setFont(fixed);
        column->addWidget(part);
        setFocusProxy(part);
    }
}

} // namespace cellarium::gui
