#include "gui/dialogs/file_dialogs.hpp"
#include "gui/dialogs/gallery.hpp"
#include "gui/settings/applying.hpp"
#include "gui/support/text.hpp"
#include "gui/window/features.hpp"
#include "gui/window/opening.hpp"
#include "io/world_kinds.hpp"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QMenu>

namespace cellarium::gui {
namespace {

class FileMenu : public QObject {
    Q_DECLARE_TR_FUNCTIONS(FileMenu)

public:
    explicit FileMenu(Workspace& workspace)
        : QObject(&workspace),
          workspace_(workspace),
          session_(workspace.session()),
          menu_(workspace.menu(Menu::File)) {
        addOpening();
        addFileSettings();
        menu_.addSeparator();
        addSaving();
        workspace.onDrop([this](const QMimeData& data, const auto&) {
            return openMimeData(workspace_, data, tr("Dropped text"));
        });
    }

private:
    void addOpening() {
        workspace_.addAction(menu_, {"open", tr("&Open…"), "open", {QKeySequence::Open}}, [this] {
            std::vector<io::FileFormat> formats;
            for (const WorldKind* kind : io::worldKinds()) {
                std::ranges::copy(io::formatsToOpen(*kind), std::back_inserter(formats));
            }
            askFileToOpen(&workspace_, tr("Open"), formats,
                          [this](const QString& name) { openFile(workspace_, name); });
        });
        workspace_.addAction(
            menu_, {"open-clipboard", tr("Open &clipboard"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_O}}, [this] {
                const QMimeData* data = QApplication::clipboard()->mimeData();
                if (data == nullptr || !openMimeData(workspace_, *data, tr("Clipboard"))) {
                    session_.notify(Notice::Passing, tr("The clipboard holds no text."));
                }
            });

        QMenu* examples = menu_.addMenu(tr("&Examples"));
        for (const auto& [name, title] : {std::pair{"spaceships/glider", tr("Glider")},
                                          {"guns/gosper-glider-gun", tr("Gosper glider gun")},
                                          {"methuselahs/acorn", tr("Acorn")}}) {
            const QString path = QString(":/patterns/%1.rle").arg(name);
            workspace_.addAction(
                *examples, {.name = "example-" + QFileInfo(path).baseName(), .text = title},
                [this, path, shown = title] { openText(workspace_, resource(path), shown); });
        }
        workspace_.addAction(
            menu_, {"gallery", tr("Scenario &gallery…"), "gallery", {Qt::CTRL | Qt::SHIFT | Qt::Key_G}},
            [this] { showGallery(workspace_); });
    }

    void addFileSettings() {
        for (const SettingSpec& spec : session_.kind().settings) {
            if (spec.type == SettingType::File) {
                const QString title = tr("Load %1").arg(qt(spec.label).toLower());
                const auto apply = [this, &spec, title](const QString& fileName) {
                    applySettings(session_, &workspace_, title, {{spec.name, toPath(fileName).string()}});
                };
                workspace_.addAction(
                    menu_, {.name = "load-" + qt(spec.name), .text = title + u'…', .help = qt(spec.help)},
                    [this, title, apply] { askFileToOpen(&workspace_, title, {}, apply); });
            }
        }
    }

    void addSaving() {
        using enum io::FileContent;
        addWriter({"save-pattern", tr("&Save pattern…"), "save", {QKeySequence::Save}}, Pattern);
        addWriter({"save-scenario", tr("Save sce&nario…"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_S}}, Scenario);
    }

    void addWriter(const ActionSpec& spec, io::FileContent content) {
        const std::vector<io::FileFormat> formats = formatsFor(session_.kind(), content);
        if (formats.empty()) {
            return;
        }
        const QString title = QString(spec.text).remove('&').remove(u'…');
        workspace_.addAction(menu_, spec, [this, title, formats] {
            askFileToSave(&workspace_, title, suggestedFileName(session_), formats,
                          [this](const QString& name) { save(name); });
        });
    }

    [[nodiscard]] Notes notes() const {
        return session_.hasWorld() ? session_.frame().origin->notes : Notes{};
    }

    void save(const QString& fileName) {
        const QString shortName = QFileInfo(fileName).fileName();
        session_.ask(
            tr("Saving %1").arg(shortName), this,
            [path = toPath(fileName), notes = notes()](const World& world, Progress& progress) {
                return io::saveFile(path, world, notes, {}, progress);
            },
            [this, shortName](const std::vector<std::string>& warnings) {
                session_.notify(Notice::Passing, tr("Saved %1.").arg(shortName));
                session_.warn(warnings);
            });
    }

    Workspace& workspace_;
    Session& session_;
    QMenu& menu_;
};

} // namespace

void addFileMenu(Workspace& workspace) {
    new FileMenu(workspace);
}

} // namespace cellarium::gui
