#include "gui/equations/model_editor.hpp"

#include "gui/equations/highlighter.hpp"
#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"

#include <QApplication>
#include <QFontDatabase>
#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>
#include <QToolTip>

#include <algorithm>

namespace cellarium::gui {

ModelEditor::ModelEditor() : lineNumbers_(new QWidget(this)), highlighter_(new ModelHighlighter(document())) {
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(QApplication::font().pointSizeF());
    setFont(fixed);
    setTabChangesFocus(true);
    setAcceptDrops(false); // A dropped file is for the window to open.
    document()->setDocumentMargin(6);
    setAcceptRichText(false);
    beginWith({});
    lineNumbers_->installEventFilter(this);
    connect(document(), &QTextDocument::blockCountChanged, this, [this] { makeRoomForNumbers(); });
    makeRoomForNumbers();
    connect(verticalScrollBar(), &QScrollBar::valueChanged, lineNumbers_, [this] { lineNumbers_->update(); });
}

void ModelEditor::beginWith(const QString& text) {
    setPlainText(text);
    QTextBlockFormat hanging;
    hanging.setLeftMargin(2 * fontMetrics().horizontalAdvance('0'));
    hanging.setTextIndent(-hanging.leftMargin());
    QTextCursor all(document());
    all.select(QTextCursor::Document);
    all.setBlockFormat(hanging); // New lines take it from their neighbours.
    document()->clearUndoRedoStacks();
}

void ModelEditor::replaceText(const QString& text) {
    const QString before = toPlainText();
    const QString after = QString(text).remove('\r');
    if (before == after) {
        return;
    }
    // Whole lines, so that no pair of surrogates is parted.
    const QStringList old = before.split('\n');
    const QStringList lines = after.split('\n');
    const qsizetype most = std::min(old.size(), lines.size()) - 1;
    const qsizetype head = std::mismatch(old.begin(), old.begin() + most, lines.begin()).first - old.begin();
    const qsizetype tail =
        std::mismatch(old.rbegin(), old.rbegin() + (most - head), lines.rbegin()).first - old.rbegin();
    QTextCursor changed(document());
    changed.setPosition(static_cast<int>(old.mid(0, head).join(QString()).size() + head));
    changed.setPosition(static_cast<int>(old.mid(0, old.size() - tail).join('\n').size()),
                        QTextCursor::KeepAnchor);
    const int line = textCursor().blockNumber();
    const int column = textCursor().positionInBlock();
    changed.beginEditBlock();
    changed.insertText(lines.mid(head, lines.size() - head - tail).join('\n'));
    changed.endEditBlock();
    if (line >= head && line < old.size() - tail) { // Qt has pushed it to the end of the new lines.
        QTextCursor kept(document()->findBlockByNumber(std::min(line, document()->blockCount() - 1)));
        kept.movePosition(QTextCursor::Right, QTextCursor::MoveAnchor,
                          std::min(column, kept.block().length() - 1));
        setTextCursor(kept);
    }
}

QTextCursor ModelEditor::lettersOf(const Mistake& mistake) const {
    const QTextBlock block =
        document()->findBlockByNumber(std::clamp(mistake.line, 1, document()->blockCount()) - 1);
    const std::u32string letters = block.text().toStdU32String();
    const auto positionOf = [&](int letter) { // Qt counts a letter beyond U+FFFF as two.
        return block.position() +
               static_cast<int>(QString::fromStdU32String(letters.substr(0, letter)).size());
    };
    // What is missing at the end of a line is marked on its last letter.
    const int first = std::max(std::min(mistake.column, static_cast<int>(letters.size())) - 1, 0);
    QTextCursor cursor(block);
    cursor.setPosition(positionOf(first + mistake.length));
    cursor.setPosition(positionOf(first), QTextCursor::KeepAnchor);
    return cursor;
}

void ModelEditor::markMistakes(const std::vector<Mistake>& mistakes) {
    marks_.clear();
    QTextCharFormat tinted;
    tinted.setBackground(QColor(0xe2, 0x57, 0x3f, 48));
    QList<QTextEdit::ExtraSelection> selections;
    for (const Mistake& mistake : mistakes) {
        marks_.push_back({lettersOf(mistake), mistake.cause});
        selections.push_back({marks_.back().letters, tinted});
    }
    setExtraSelections(selections);
    viewport()->update();
}

void ModelEditor::goTo(const Mistake& mistake) {
    QTextCursor cursor = lettersOf(mistake);
    cursor.clearSelection();
    setTextCursor(cursor);
    setFocus();
}

void ModelEditor::makeRoomForNumbers() {
    const int width =
        fontMetrics().horizontalAdvance(QString::number(std::max(document()->blockCount(), 99))) + 12;
    setViewportMargins(width, 0, 0, 0);
}

void ModelEditor::paintLineNumbers() {
    QPainter painter(lineNumbers_);
    const QPalette colours = QApplication::palette();
    for (QTextBlock block = cursorForPosition({0, 0}).block(); block.isValid(); block = block.next()) {
        const int top = cursorRect(QTextCursor(block)).top();
        if (top > height()) {
            break;
        }
        const bool isWrong =
            std::ranges::any_of(marks_, [&](const Mark& mark) { return mark.letters.block() == block; });
        QFont numberFont = font();
        numberFont.setBold(isWrong);
        painter.setFont(numberFont);
        painter.setPen(colours.color(isWrong ? role::problem : role::muted));
        painter.setOpacity(isWrong || block == textCursor().block() ? 1 : 0.6);
        painter.drawText(QRectF(0, top, lineNumbers_->width() - 4, fontMetrics().height()), Qt::AlignRight,
                         QString::number(block.blockNumber() + 1));
    }
}

bool ModelEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched == lineNumbers_ && event->type() == QEvent::Paint) {
        paintLineNumbers();
        return true;
    }
    return QTextEdit::eventFilter(watched, event);
}

bool ModelEditor::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QTextEdit::viewportEvent(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const int position = cursorForPosition(help->pos()).position();
    const auto mark = std::ranges::find_if(marks_, [&](const Mark& each) {
        return each.letters.selectionStart() <= position && position <= each.letters.selectionEnd();
    });
    QToolTip::showText(help->globalPos(),
                       mark == marks_.end() ? QString() : plainTooltip(asSentence(mark->cause)), this);
    return true;
}

/// Qt's own Enter drops the indent of an empty line, and with Shift breaks a line without ending it.
void ModelEditor::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        insertPlainText("\n");
        ensureCursorVisible();
    } else {
        QTextEdit::keyPressEvent(event);
    }
}

/// Qt's own wavy line is a hair's breadth, and is easily missed under a single letter.
void ModelEditor::paintEvent(QPaintEvent* event) {
    QTextEdit::paintEvent(event);
    lineNumbers_->update();
    QPainter painter(viewport());
    for (const Mark& mark : marks_) {
        QTextCursor letter(document());
        for (int at = mark.letters.selectionStart();
             at < std::max(mark.letters.selectionEnd(), mark.letters.selectionStart() + 1); ++at) {
            letter.setPosition(at);
            const QRect place = cursorRect(letter);
            painter.fillRect(place.left(), place.bottom() - 1, fontMetrics().horizontalAdvance('0') + 1, 2,
                             QApplication::palette().color(role::problem));
        }
    }
}

void ModelEditor::resizeEvent(QResizeEvent* event) {
    QTextEdit::resizeEvent(event);
    lineNumbers_->setGeometry(contentsRect().x(), viewport()->y(), viewportMargins().left(),
                              viewport()->height());
    if (hasFocus()) {
        ensureCursorVisible(); // A long message below takes its room from the line that is being typed.
    }
}

void ModelEditor::changeEvent(QEvent* event) {
    QTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        highlighter_->rehighlight();
    }
}

} // namespace cellarium::gui
