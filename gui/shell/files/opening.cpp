#include "gui/shell/files/opening.hpp"

#include "gui/shell/files/saving.hpp"
#include "gui/shell/preferences.hpp"
#include "gui/support/text.hpp"
#include "io/output_file.hpp"
#include "io/world_kinds.hpp"

#include <QFileInfo>
#include <QMimeData>
#include <QUrl>
#include <sstream>

namespace cellarium::gui {
namespace {

using Reader = std::function<Document(const io::OpenOptions&, Progress&)>;

/// Patterns go on looking in the folders that the user has chosen.
io::OpenOptions openOptionsOf(const Session& session) {
    io::OpenOptions options{session.machine()};
    for (const SettingSpec& spec : session.kind().settings) {
        const std::string text = session.frame().settings.text(spec.name);
        if (spec.type == SettingType::Folder && session.kind().patternReader && !text.empty()) {
            options.forPatterns.emplace_back(spec.name, text);
        }
    }
    return options;
}

/// `name` is for the status bar. All of `about` but its document is filled in.
void openWith(Workspace& workspace, Reader read, const QString& name, OpenedDocument about) {
    Session& session = workspace.session();
    session.perform(
        Workspace::tr("Opening %1").arg(name), &workspace,
        [read = std::move(read), options = openOptionsOf(session),
         opened = std::make_shared<OpenedDocument>(std::move(about))](Progress& progress) {
            io::OpenOptions withPlot = options;
            withPlot.plot = &opened->plot;
            opened->document = read(withPlot, progress);
            return opened;
        },
        [&workspace](const std::shared_ptr<OpenedDocument>& opened) { workspace.documentRead(opened); });
}

runner::Origin originOf(const OpenedDocument& opened) {
    // Save never writes over a pattern or a scenario that it has not written itself.
    const bool savesInPlace = opened.document.content == FileContent::World &&
                              opened.fileName.endsWith(".cellarium", Qt::CaseInsensitive);
    return {opened.title.toStdString(),
            opened.document.notes,
            toPath(savesInPlace ? opened.fileName : QString()),
            opened.recoveredFrom.isEmpty() ? runner::Backing::Source : runner::Backing::None,
            toPath(opened.recoveredFrom),
            opened.fileStamp,
            opened.plot};
}

void beginDocument(Workspace& workspace, const std::shared_ptr<OpenedDocument>& opened,
                   const Settings& before) {
    Session& session = workspace.session();
    session.standStill();
    if (const std::optional<OtherWork>& other = workspace.hooks().otherWork; other && other->drop) {
        other->drop();
    }
    session.messages().say(Notice::Passing, {});
    session.messages().warn(opened->document.warnings);
    auto make = [opened, origin = originOf(*opened), inherit = workspace.hooks().inherit,
                 before](Progress& progress) {
        if (inherit && opened->document.content == FileContent::Pattern) {
            inherit(*opened->document.world, before, progress);
        }
        return runner::Beginning{std::move(opened->document.world), origin};
    };
    session.post(runner::beginJob(Workspace::tr("Open").toStdString(), std::move(make)));
    const std::string& until = opened->document.notes.until;
    session.setRunning(opened->runs && until.empty());
    if (opened->runs && !until.empty()) {
        session.runUntil(until, Session::usualMostSteps);
    }
    if (!opened->fileName.isEmpty()) {
        Preferences().addRecentFile(opened->fileName);
    }
    if (opened->whenShown) {
        opened->whenShown(workspace);
    }
}

Reader newWorldReader(const Settings& settings, bool empty) {
    return [settings, empty](const io::OpenOptions& options, Progress& progress) {
        Document document = io::createDocument(settings, {}, options.machine, progress);
        if (empty) {
            document.world->clear(progress);
        }
        return document;
    };
}

Reader textReader(const QByteArray& text, const QString& title) {
    return [text, source = title.toStdString()](const io::OpenOptions& options, Progress& progress) {
        std::istringstream input(text.toStdString());
        return io::openStream(input, source, options, progress);
    };
}

void openSearchResult(Workspace& workspace, const QFileInfo& file, bool inNewTab) {
    const auto open = [name = file.absoluteFilePath()](Workspace& tab) { tab.hooks().otherWork->open(name); };
    const std::optional<OtherWork>& work = workspace.hooks().otherWork;
    if (!inNewTab && workspace.session().hasWorld() && work && work->open) {
        open(workspace);
    } else {
        openWith(workspace, newWorldReader(Settings(io::worldKindNamed("life").settings), true),
                 file.fileName(), {.inNewTab = true, .whenShown = open});
    }
}

} // namespace

void openFile(Workspace& workspace, const QString& fileName, bool inNewTab) {
    const QFileInfo file(fileName);
    if (fileName.endsWith(".json", Qt::CaseInsensitive)) {
        openSearchResult(workspace, file, inNewTab);
        return;
    }
    openWith(workspace, std::bind_front(io::openFileOrLand, toPath(fileName)), file.fileName(),
             {.title = file.fileName(),
              .fileName = file.absoluteFilePath(),
              .inNewTab = inNewTab,
              .fileStamp = io::stampOf(toPath(fileName))});
}

void openNewWorld(Workspace& workspace, const Settings& settings, bool empty) {
    openWith(workspace, newWorldReader(settings, empty), Workspace::tr("a new world"), {.inNewTab = true});
}

void openNewModel(Workspace& workspace, const Settings& settings, std::function<void(Workspace&)> whenShown) {
    openWith(workspace, newWorldReader(settings, false), Workspace::tr("a new model"),
             {.runs = true, .inNewTab = true, .whenShown = std::move(whenShown)});
}

void openRecovered(Workspace& workspace, const RecoveryFolder::Copy& copy, bool inNewTab) {
    openWith(workspace, std::bind_front(io::openFile, toPath(copy.fileName)),
             Workspace::tr("the recovered world"),
             {.title = copy.title,
              .fileName = copy.ownFile,
              .inNewTab = inNewTab,
              .recoveredFrom = copy.fileName,
              .fileStamp = copy.ownFileStamp.toStdString()});
}

void openRecoveredWork(Workspace& workspace, const RecoveryFolder::Copy& copy,
                       std::function<void(const Session&)> recovered) {
    const auto recover = [file = toPath(copy.fileName), recovered = std::move(recovered)](Workspace& tab) {
        try {
            tab.hooks().otherWork->recover(file);
            recovered(tab.session());
        } catch (const Error& error) {
            tab.session().messages().warn({error.what()});
        }
    };
    openWith(workspace, newWorldReader(Settings(copy.kind->settings), true), copy.title,
             {.inNewTab = true, .whenShown = recover});
}

void openText(Workspace& workspace, const QByteArray& text, const QString& title, bool runs) {
    openWith(workspace, textReader(text, title), title, {.title = title, .runs = runs});
}

void openTextInNewTab(Workspace& workspace, const QByteArray& text, const QString& title) {
    openWith(workspace, textReader(text, title), title, {.title = title, .inNewTab = true});
}

void showDocument(Workspace& workspace, const std::shared_ptr<OpenedDocument>& opened,
                  const Settings& before) {
    askAboutUnsavedWork(workspace, Dropping::Everything, [&workspace, opened, before](bool goesAhead) {
        if (goesAhead) {
            beginDocument(workspace, opened, before);
        }
    });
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

} // namespace cellarium::gui
