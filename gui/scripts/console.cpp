#include "gui/scripts/console.hpp"

#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"

#include <QApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPlainTextDocumentLayout>
#include <QTextBlock>
#include <QTextCursor>

namespace cellarium::gui {

Console::Console(QWidget& window)
    : QObject(&window),
      server_(window),
      transcript_(new QTextDocument(this)),
      typed_("serve", server_.path()),
      script_("run_script", server_.path()) {
    constexpr int mostLines = 5000;
    transcript_->setDocumentLayout(new QPlainTextDocumentLayout(transcript_));
    transcript_->setMaximumBlockCount(mostLines);
    for (const PythonProcess* process : {&typed_, &script_}) {
        connect(process, &PythonProcess::wrote, this, &Console::show);
    }
    if (!server_.problem().isEmpty()) {
        show(PythonProcess::Text::Failure, server_.problem() + '\n');
    }
}

void Console::enter(const QString& text) {
    PythonProcess& reader = script_.work() ? script_ : typed_;
    QTextCharFormat bold;
    bold.setFontWeight(QFont::Bold);
    if (reader.work()) {
        append(text + '\n', bold);
    } else if (text.trimmed().isEmpty()) {
        return;
    } else {
        append(breakOfOpenLine() + ">>> " + QString(text).replace('\n', "\n... ") + '\n', bold);
        history_.removeAll(text);
        history_ << text;
    }
    reader.send(text, tr("Python"));
}

void Console::runScript(const QString& file, const QString& title) {
    if (script_.work()) {
        say(Notice::Passing, tr("Another script is running. Esc stops it."));
        return;
    }
    say(Notice::Passing, {}); // What the last script has said is over.
    lastScript_ = file;
    QJsonObject request{{"file", file}, {"title", title}};
    if (file.startsWith(':')) {
        request["file"] = file.mid(2);
        request["source"] = QString::fromUtf8(resource(file));
    }
    script_.send(QJsonDocument(request).toJson(QJsonDocument::Compact), title);
}

bool Console::stop() {
    Workspace* workspace = server_.inSight();
    const bool isBusy = workspace != nullptr && workspace->session().activity();
    if (isBusy) {
        workspace->session().cancel(); // It has the work of both processes, and any hold on its world.
    }
    return isBusy;
}

void Console::show(PythonProcess::Text kind, const QString& text) {
    if (kind == PythonProcess::Text::Message) {
        say(Notice::Result, text.trimmed());
        return;
    }
    QTextCharFormat format;
    if (kind == PythonProcess::Text::Failure) {
        format.setForeground(QApplication::palette().color(role::problem));
    }
    append(std::exchange(lastShown_, kind) != kind ? breakOfOpenLine() + text : text, format);
    wrote();
}

void Console::append(const QString& text, const QTextCharFormat& format) {
    // A line is laid out anew whenever it grows, so one without an end would stall the window.
    constexpr int longestLine = 2000;
    QTextCursor end(transcript_);
    end.movePosition(QTextCursor::End);
    QString broken;
    int length = end.positionInBlock();
    for (const QChar each : text) {
        length = each == '\n' ? 0 : length + 1;
        if (length > longestLine && !each.isLowSurrogate()) {
            broken += '\n';
            length = 1;
        }
        broken += each;
    }
    end.insertText(broken, format);
}

QString Console::breakOfOpenLine() const {
    return transcript_->lastBlock().text().isEmpty() ? "" : "\n";
}

void Console::say(Notice notice, const QString& text) const {
    if (Workspace* workspace = server_.inSight()) {
        workspace->session().messages().say(notice, text);
    }
}

} // namespace cellarium::gui
