#pragma once

#include "gui/scripts/python_process.hpp"
#include "gui/scripts/script_server.hpp"

class QTextCharFormat;
class QTextDocument;

namespace cellarium::gui {

/// The Python of one window, which all its tabs share: a process for what is typed, a new one for each
/// script, and a transcript of both.
class Console : public QObject {
    Q_OBJECT

public:
    /// The window listens from now on.
    explicit Console(QWidget& window);

    [[nodiscard]] QTextDocument* transcript() const { return transcript_; }
    /// What has been entered, the latest last.
    [[nodiscard]] const QStringList& history() const { return history_; }
    /// Empty before the first.
    [[nodiscard]] const QString& lastScript() const { return lastScript_; }
    [[nodiscard]] PythonProcess& typed() { return typed_; }
    [[nodiscard]] PythonProcess& script() { return script_; }

    /// Python's source; or while something runs, a line for its input().
    void enter(const QString& text);
    /// The file may be built-in data.
    void runScript(const QString& file, const QString& title);
    /// False if nothing runs.
    bool stop();

Q_SIGNALS:
    /// The transcript has gained something that the user has not typed.
    void wrote();

private:
    void show(PythonProcess::Text kind, const QString& text);
    void append(const QString& text, const QTextCharFormat& format);
    [[nodiscard]] QString breakOfOpenLine() const;
    void say(Notice notice, const QString& text) const;

    ScriptServer server_;
    QTextDocument* transcript_;
    QStringList history_;
    QString lastScript_;
    PythonProcess::Text lastShown_ = PythonProcess::Text::Output;
    PythonProcess typed_;
    PythonProcess script_;
};

} // namespace cellarium::gui
