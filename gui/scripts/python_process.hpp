#pragma once

#include "gui/shell/session/session.hpp"

#include <QProcess>
#include <QStringDecoder>

namespace cellarium::gui {

/// One Python that runs cellarium/console.py, whose docstring has what passes between the two. It is started
/// when it is needed, and killed with this object.
///
/// The program is $CELLARIUM_PYTHON, or else the first that exists of: the one that a build tree's package
/// was built for, the python3 beside the window, and that on the PATH. The package is the one that was built
/// or installed with the window, or else that Python's own. Nothing is taken from the working folder.
class PythonProcess : public QObject {
    Q_OBJECT

public:
    enum class Text { Output, Failure, Message };

    /// `entry` is a function of cellarium.console, and `socket` the path of the window's.
    PythonProcess(QString entry, QString socket);
    ~PythonProcess() override;

    /// Spares the next send() the wait for Python's imports. A failure is not shown until then.
    void prepare();
    /// A line for its standard input. Unless it is busy, that begins some work with this label.
    void send(QString line, const QString& label);
    /// Null unless it is busy.
    [[nodiscard]] std::shared_ptr<const OutsideWork> work() const { return work_; }

Q_SIGNALS:
    void wrote(cellarium::gui::PythonProcess::Text kind, const QString& text);
    void busyChanged();

private:
    /// Cancels the work, as Ctrl+C. If that was tried a second ago in vain, it kills the process.
    void stop();
    void setBusy(bool busy);
    void read();
    void noteEnd();

    QString entry_;
    QString socket_;
    QProcess process_;
    QStringDecoder decoder_{QStringDecoder::Utf8};
    Text kind_ = Text::Output; ///< Of what it writes next.
    QString message_;          ///< Gathered until the work is over, so that it is shown as one.
    QString label_;
    std::shared_ptr<OutsideWork> work_;
    std::optional<runner::Instant> interrupted_;
    bool isWanted_ = false; ///< The present process has been sent something.
};

} // namespace cellarium::gui
