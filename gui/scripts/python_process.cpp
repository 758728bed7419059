#include "gui/scripts/python_process.hpp"

#include "gui/support/text.hpp"

#include <QCoreApplication>
#include <QDir>
#include <QStandardPaths>
#include <csignal>

namespace cellarium::gui {
namespace {

/// Unicode keeps these out of all texts, for a program's own use.
constexpr QChar readyMark = u'\uFDD0';
constexpr QChar busyMark = u'\uFDD1';
constexpr QChar failureMark = u'\uFDD2'; // U+FDD3 begins a message.
constexpr QChar lineBreakMark = u'\uFDD4';

/// For `python -c`, which puts the working folder first in sys.path. Its arguments are the entry, and the
/// folders that may hold the window's own package.
constexpr auto pythonStart = R"(
import sys
sys.path[:] = filter(None, sys.path)
try:
    from importlib import machinery, util
    own = machinery.PathFinder.find_spec("cellarium", sys.argv[2:])
    if own and own.loader:
        sys.modules["cellarium"] = util.module_from_spec(own)
        own.loader.exec_module(sys.modules["cellarium"])
    from cellarium import console
except ImportError as error:
    print(f"\ufdd2Scripts need the packages cellarium and numpy, but {sys.executable} says: {error}.\n"
          "In a checkout, do `./run python`. With the Debian package, install python3-numpy.\n"
          "Elsewhere, install cellarium with pip or conda, and set CELLARIUM_PYTHON to that Python.")
else:
    getattr(console, sys.argv[1])()
)";

/// An empty or relative entry would stand for the working folder, which may hold anybody's files.
QStringList absoluteFoldersOf(const char* variable) {
    QStringList folders = qEnvironmentVariable(variable).split(QDir::listSeparator());
    folders.removeIf([](const QString& folder) { return !folder.startsWith('/'); });
    return folders;
}

QString besideWindow(const QString& path) {
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + '/' + path);
}

/// Empty if there is none.
QString findPython() {
    const QStringList folders = QStringList{besideWindow(".")} + absoluteFoldersOf("PATH");
    if (const QString chosen = qEnvironmentVariable("CELLARIUM_PYTHON"); !chosen.isEmpty()) {
        return QStandardPaths::findExecutable(chosen, folders);
    }
    const QString built = QFile::decodeName(resource(besideWindow("../python/interpreter"))).trimmed();
    return QStandardPaths::findExecutable(QFile::exists(built) ? built : "python3", folders);
}

} // namespace

PythonProcess::PythonProcess(QString entry, QString socket)
    : entry_(std::move(entry)), socket_(std::move(socket)) {
    process_.setProcessChannelMode(QProcess::MergedChannels);
    connect(&process_, &QProcess::readyRead, this, [this] { read(); });
    connect(&process_, &QProcess::finished, this, [this] { noteEnd(); });
    connect(&process_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart && std::exchange(isWanted_, false)) {
            wrote(Text::Failure, tr("Scripts need Python 3.10 or later, and none could be started. Install "
                                    "python3, or set CELLARIUM_PYTHON to the path of one.\n"));
            setBusy(false);
        }
    });
}

PythonProcess::~PythonProcess() {
    process_.disconnect(this);
    process_.kill();
    process_.waitForFinished();
}

void PythonProcess::prepare() {
    if (process_.state() != QProcess::NotRunning) {
        return;
    }
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("PYTHONPATH", absoluteFoldersOf("PYTHONPATH").join(QDir::listSeparator()));
    environment.insert("PYTHONIOENCODING", "utf-8:backslashreplace");
    environment.insert("CELLARIUM_WINDOW", socket_);
    environment.remove("PYTHONINSPECT");
    process_.setProcessEnvironment(environment);
    kind_ = Text::Output;
    process_.start(findPython(), {"-u", "-c", pythonStart, entry_, besideWindow("../python"),
                                  besideWindow("../lib/python3/dist-packages")});
}

void PythonProcess::send(QString line, const QString& label) {
    label_ = label;
    isWanted_ = true;
    setBusy(true);
    prepare();
    if (process_.state() != QProcess::NotRunning) {
        process_.write(line.replace('\n', lineBreakMark).toUtf8() + '\n');
        read();
    }
}

void PythonProcess::stop() {
    if (!work_ || process_.processId() <= 0) {
        return;
    }
    if (!interrupted_) {
        interrupted_ = runner::now();
        work_->label = tr("Stopping; Esc again ends Python");
        kill(static_cast<pid_t>(process_.processId()), SIGINT);
    } else if (runner::now() - *interrupted_ > runner::Seconds(1)) {
        process_.kill();
    }
}

void PythonProcess::setBusy(bool busy) {
    if (busy == (work_ != nullptr)) {
        return;
    }
    work_ = busy ? std::make_shared<OutsideWork>(OutsideWork{label_, [this] { stop(); }}) : nullptr;
    interrupted_.reset();
    kind_ = busy ? kind_ : Text::Output;
    if (!message_.isEmpty()) {
        wrote(Text::Message, std::exchange(message_, {}));
    }
    busyChanged();
}

void PythonProcess::read() {
    if (!isWanted_) {
        return;
    }
    const QString text = decoder_(process_.readAll());
    for (auto start = text.begin(); start != text.end();) {
        const auto mark = std::find_if(start, text.end(),
                                       [](QChar each) { return each >= readyMark && each < lineBreakMark; });
        const QString piece(start, mark - start);
        if (kind_ == Text::Message) {
            message_ += piece;
        } else if (!piece.isEmpty()) {
            wrote(kind_, piece);
        }
        if (mark == text.end()) {
            break;
        }
        if (*mark <= busyMark) {
            setBusy(*mark == busyMark);
        } else {
            kind_ = *mark == failureMark ? Text::Failure : Text::Message;
        }
        start = mark + 1;
    }
}

void PythonProcess::noteEnd() {
    read();
    if (std::exchange(isWanted_, false) &&
        (process_.exitStatus() == QProcess::CrashExit || process_.exitCode() != 0)) {
        wrote(Text::Failure, interrupted_ ? tr("Python was ended, and its variables are gone.\n")
                                          : tr("Python has crashed, and its variables are gone.\n"));
    }
    setBusy(false);
}

} // namespace cellarium::gui
