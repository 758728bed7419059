#include "gui/scripts/script_server.hpp"

#include "base/platform.hpp"
#include "gui/scripts/script_connection.hpp"

#include <QEvent>
#include <QFile>
#include <QLocalServer>
#include <QLocalSocket>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

namespace cellarium::gui {
namespace {

/// cellarium/link.py has the same rule.
QString socketFolder() {
    const QString runtime = qEnvironmentVariable("XDG_RUNTIME_DIR");
    return (runtime.startsWith('/') ? runtime : "/tmp") + "/cellarium-" + QString::number(geteuid());
}

/// False if something else is there already: a link, or a folder that another user owns or may enter.
bool makePrivateFolder(const QByteArray& path) {
    mkdir(path.constData(), S_IRWXU);
    struct stat status{};
    return lstat(path.constData(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

} // namespace

ScriptServer::ScriptServer(QWidget& window)
    : window_(window),
      server_(new QLocalServer(this)),
      path_(socketFolder() + '/' + QString::number(QCoreApplication::applicationPid())) {
    if (!makePrivateFolder(QFile::encodeName(socketFolder()))) {
        problem_ = tr("Scripts need %1 to be a folder that only you can enter.").arg(socketFolder());
        return;
    }
    QLocalServer::removeServer(path_); // A process of the same number may have crashed.
    if (!server_->listen(path_)) {
        problem_ = tr("Scripts cannot reach the window at %1: %2").arg(path_, server_->errorString());
    }
    connect(server_, &QLocalServer::newConnection, this, [this] { accept(); });
    window.installEventFilter(this);
}

Workspace* ScriptServer::inSight() const {
    const auto all = window_.findChildren<Workspace*>();
    const auto shown =
        std::ranges::find_if(all, [this](Workspace* each) { return each->isVisibleTo(&window_); });
    return shown == all.end() ? nullptr : *shown;
}

qint64 ScriptServer::numberOf(const Source& source) {
    const auto known = std::ranges::find_if(
        sources_, [&](const Source& each) { return each.origin.lock() == source.origin.lock(); });
    if (known != sources_.end()) {
        return known - sources_.begin();
    }
    sources_ << source;
    return sources_.size() - 1;
}

bool ScriptServer::eventFilter(QObject* /*window*/, QEvent* event) {
    if (event->type() == QEvent::WindowActivate && server_->isListening()) {
        utimes(QFile::encodeName(path_).constData(), nullptr);
    }
    return false;
}

void ScriptServer::accept() {
    while (QLocalSocket* socket = server_->nextPendingConnection()) {
        if (platform::userOfPeer(static_cast<int>(socket->socketDescriptor())) == geteuid()) {
            serveScript(*this, socket);
        } else {
            delete socket;
        }
    }
}

} // namespace cellarium::gui
