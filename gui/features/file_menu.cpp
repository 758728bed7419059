#include "gui/features/features.hpp"
#include "gui/shell/changes.hpp"
#include "gui/shell/files/file_dialogs.hpp"
#include "gui/shell/files/opening.hpp"
#include "gui/shell/files/saving.hpp"
#include "gui/shell/preferences.hpp"
#include "gui/support/text.hpp"
#include "io/shipped_patterns.hpp"
#include "io/world_kinds.hpp"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QMenu>
#include <QToolBar>

namespace cellarium::gui {
namespace {

class FileMenu : public QObject {
    Q_DECLARE_TR_FUNCTIONS(FileMenu)

public:
    explicit FileMenu(Workspace& workspace)
        : QObject(&workspace), workspace_(workspace), session_(workspace.session()) {
        addOpening();
        workspace.buildForEachKind([this] { return addFileSettings(); });
        addSaving();
        workspace.addAction(InMenu::FileQuit, {"quit", tr("&Quit"), {}, {Qt::CTRL | Qt::Key_Q}},
                            [&workspace] { workspace.window()->close(); });
        workspace.onDrop([this](const QMimeData& data, const auto&) {
            return openMimeData(workspace_, data, tr("Dropped text"));
        });
    }

private:
    void addOpening() {
        if (!session_.kind().patternReader) { // Life has its empty pattern instead.
            workspace_.addAction(InMenu::FileNew,
                                 {"new-tab",
                                  tr("New &tab"),
                                  "file",
                                  {Qt::CTRL | Qt::Key_T},
                                  Reach::Window,
                                  tr("Another world from the same settings.")},
                                 [this] { openNewWorld(workspace_, session_.frame().settings); });
        }
        const auto open = [this](bool inNewTab) {
            std::vector<FileFormat> formats;
            for (const WorldKind* kind : io::worldKinds()) {
                std::ranges::copy(io::formatsToOpen(*kind), std::back_inserter(formats));
            }
            formats.push_back(io::mapOfHeightsFormat());
            formats.push_back(searchResultFormat());
            askFileToOpen(&workspace_, tr("Open"), formats,
                          [this, inNewTab](const QString& name) { openFile(workspace_, name, inNewTab); });
        };
        workspace_.addAction(InMenu::FileOpen, {"open", tr("&Open…"), "open", {QKeySequence::Open}},
                             [open] { open(false); });
        workspace_.addAction(
            InMenu::FileOpen,
            {"open-in-tab", tr("Open in a ne&w tab…"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_T}},
            [open] { open(true); });
        QMenu* recent = workspace_.at(InMenu::FileOpen).addMenu(tr("Open &recent"));
        recent->setObjectName("recent-files");
        recent->setToolTipsVisible(true);
        connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecentFiles(*recent); });
        workspace_.addAction(
            InMenu::FileOpen,
            {"open-clipboard", tr("Open &clipboard"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_O}}, [this] {
                const QMimeData* data = QApplication::clipboard()->mimeData();
                if (data == nullptr || !openMimeData(workspace_, *data, tr("Clipboard"))) {
                    session_.messages().say(Notice::Passing, tr("The clipboard holds no text."));
                }
            });

        QMenu* examples = workspace_.at(InMenu::FileExamples).addMenu(tr("&Examples"));
        for (const auto& [name, title] : {std::pair{"glider", tr("Glider")},
                                          {"gosper-glider-gun", tr("Gosper glider gun")},
                                          {"acorn", tr("Acorn")}}) {
            const std::string_view rle = io::shippedPattern(name).rle;
            workspace_.addAction(examples, {.name = QString("example-") + name, .text = title},
                                 [this, rle, shown = title] {
                                     openText(workspace_, QByteArrayView(rle).toByteArray(), shown);
                                 });
        }
    }

    QObjectList addFileSettings() {
        QObjectList added;
        QMenu* maps = nullptr; // A model has one for each field.
        for (const SettingSpec& spec : session_.kind().settings) {
            if (spec.type != SettingType::File && spec.type != SettingType::Table) {
                continue;
            }
            if (spec.ofModel && maps == nullptr) {
                added << (maps = workspace_.at(InMenu::FileLoad).addMenu(tr("Load a map")));
            }
            const QString label = qt(spec.label); // A field's name in it keeps its case.
            const QString title = tr("Load %1").arg(label.left(1).toLower() + label.mid(1));
            const auto apply = [this, name = spec.name, effect = spec.effect,
                                title](const QString& fileName) {
                const Assignments change{{name, toPath(fileName).string()}};
                if (Settings settings = session_.frame().settings; effect != SettingEffect::NextWorld) {
                    applySettings(session_, &workspace_, title, change);
                } else if (std::ranges::count(settings.table(), name, &SettingSpec::name) != 0) {
                    settings.assign(change);
                    createWorld(workspace_, title, settings);
                }
            };
            added << workspace_.addAction(
                spec.ofModel ? Workspace::Where(maps) : InMenu::FileLoad,
                {.name = "load-" + qt(spec.name),
                 .text = (spec.ofModel ? literalLabel(spec.label) : title) + u'…',
                 .help = qt(spec.help)},
                [this, title, apply] { askFileToOpen(&workspace_, title, {}, apply); });
        }
        return added;
    }

    void addSaving() {
        workspace_.addAction(InMenu::FileSave, {"save", tr("&Save"), "save", {QKeySequence::Save}},
                             [this] { saveWorld(workspace_); });
        const auto addSaveAs = [this](const ActionSpec& spec, FileContent content) {
            if (!formatsFor(session_.kind(), content).empty()) {
                workspace_.addAction(InMenu::FileSave, spec,
                                     [this, content] { saveWorldAs(workspace_, content); });
            }
        };
        addSaveAs({"save-as", tr("Save &as…"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_S}}, FileContent::World);
        addSaveAs({"save-pattern", tr("Save pattern…")}, FileContent::Pattern);
        addSaveAs({"save-scenario", tr("Save sce&nario…")}, FileContent::Scenario);
    }

    /// A file that is gone keeps its place, greyed: its disk may come back.
    void listRecentFiles(QMenu& menu) {
        constexpr int widestName = 420;
        menu.clear();
        const QStringList files = Preferences().recentFiles();
        for (const QString& fileName : files) {
            const QFileInfo file(fileName);
            const QString name =
                menu.fontMetrics().elidedText(file.fileName().simplified(), Qt::ElideMiddle, widestName);
            QAction* action = menu.addAction(literalLabel(name.toStdString()), this,
                                             [this, fileName] { openFile(workspace_, fileName); });
            action->setToolTip(plainTooltip(fileName));
            action->setEnabled(file.exists());
        }
        menu.addSeparator();
        menu.addAction(tr("&Clear the list"), this, [] { Preferences().clearRecentFiles(); })
            ->setEnabled(!files.empty());
    }

    Workspace& workspace_;
    Session& session_;
};

} // namespace

void addFileMenu(Workspace& workspace) {
    new FileMenu(workspace);
}

} // namespace cellarium::gui
