#include "gui/window/opening.hpp"

#include "gui/support/text.hpp"
#include "io/scenario.hpp"

#include <QFileInfo>
#include <QMimeData>
#include <QUrl>
#include <sstream>

namespace cellarium::gui {
namespace {

using Reader = std::function<io::Document(const io::OpenOptions&, Progress&)>;

void openWith(Workspace& workspace, Reader read, const QString& title, bool runs, bool isScenario) {
    Session& session = workspace.session();
    session.perform(
        Workspace::tr("Opening %1").arg(title), &workspace,
        [read = std::move(read), options = io::OpenOptions{session.machine()}, title, runs,
         isScenario](Progress& progress) {
            return std::make_shared<OpenedDocument>(
                OpenedDocument{read(options, progress), title, runs, isScenario});
        },
        [&workspace](const std::shared_ptr<OpenedDocument>& opened) { workspace.documentRead(opened); });
}

} // namespace

void openFile(Workspace& workspace, const QString& fileName) {
    openWith(workspace, std::bind_front(io::openFile, toPath(fileName)), QFileInfo(fileName).fileName(),
             false, fileName.endsWith(".toml", Qt::CaseInsensitive));
}

void openText(Workspace& workspace, const QByteArray& text, const QString& title, bool runs) {
    auto read = [text, source = title.toStdString()](const io::OpenOptions& options, Progress& progress) {
        std::istringstream input(text.toStdString());
        return io::openStream(input, source, options, progress);
    };
    openWith(workspace, std::move(read), title, runs,
             io::looksLikeScenario(text.left(1 << 16).toStdString()));
}

bool openMimeData(Workspace& workspace, const QMimeData& data, const QString& title) {
    if (const QUrl url = data.urls().value(0); url.isLocalFile()) {
        openFile(workspace, url.toLocalFile());
    } else if (!data.text().trimmed().isEmpty()) {
        openText(workspace, data.text().toUtf8(), title);
    } else {
        return false;
    }
    return true;
}

QByteArray resource(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace cellarium::gui
