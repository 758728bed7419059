#include "gui/canvas/volume_view.hpp"
#include "gui/dialogs/count_dialog.hpp"
#include "gui/dialogs/file_dialogs.hpp"
#include "gui/support/text.hpp"
#include "gui/window/features.hpp"
#include "io/time_series.hpp"

#include <QFileInfo>
#include <QMenu>

namespace cellarium::gui {
namespace {

class ExportMenu : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ExportMenu)

public:
    explicit ExportMenu(Workspace& workspace)
        : QObject(&workspace),
          workspace_(workspace),
          session_(workspace.session()),
          menu_(workspace.menu(Menu::File)) {
        using enum io::FileContent;
        addWriter({"export-picture", tr("Export &picture…"), "picture"}, Picture);
        addWriter({"record-statistics", tr("Record s&tatistics as CSV…"), "chart"}, Statistics);
        addWriter({"record-fields", tr("Record &fields as NetCDF…")}, Fields);
    }

private:
    void addWriter(const ActionSpec& spec, io::FileContent content) {
        const std::vector<io::FileFormat> formats = formatsFor(session_.kind(), content);
        if (formats.empty()) {
            return;
        }
        const QString title = QString(spec.text).remove('&').remove(u'…');
        const auto askName = [this, title, formats](std::function<void(const QString&)> write) {
            askFileToSave(&workspace_, title, suggestedFileName(session_), formats, std::move(write));
        };
        workspace_.addAction(menu_, spec, [this, title, askName, isSeries = formats.front().isTimeSeries()] {
            if (!isSeries) {
                askName([this](const QString& name) { save(name); });
                return;
            }
            const QString units = qt(session_.kind().stepName) + 's';
            askCounts(
                &workspace_, title, tr("The world runs on from here, and is written to the file as it goes."),
                {{tr("Run for (%1)").arg(units), "1,000", 0}, {tr("Write every"), "10", 1}},
                tr("Choose file…"), [this, askName](const std::vector<BigInt>& counts) {
                    askName([this, counts](const QString& name) { record(name, counts[0], counts[1]); });
                });
        });
    }

    [[nodiscard]] Notes notes() const {
        return session_.hasWorld() ? session_.frame().origin->notes : Notes{};
    }

    void save(const QString& fileName) {
        io::SaveOptions options{.style = session_.style(), .focus = session_.focus()};
        const Canvas& canvas = workspace_.view().currentCanvas();
        options.projection = canvas.projection();
        options.scale = std::clamp(qRound(canvas.camera().cellSize()), 1, io::SaveOptions::maximumScale);
        if (const VolumeView* volume = workspace_.view().volume();
            volume != nullptr && volume == workspace_.view().focusWidget()) {
            options.projection = Projection::Volume;
            options.yaw = volume->viewport().yaw;
            options.pitch = volume->viewport().pitch;
            options.scale = 2;
        }
        const QString shortName = QFileInfo(fileName).fileName();
        session_.ask(
            tr("Saving %1").arg(shortName), this,
            [path = toPath(fileName), notes = notes(), options](const World& world, Progress& progress) {
                return io::saveFile(path, world, notes, options, progress);
            },
            [this, shortName](const std::vector<std::string>& warnings) {
                session_.notify(Notice::Passing, tr("Saved %1.").arg(shortName));
                session_.warn(warnings);
            });
    }

    void record(const QString& fileName, const BigInt& steps, const BigInt& every) {
        auto series = std::make_shared<std::unique_ptr<io::TimeSeries>>();
        auto sample = [series, path = toPath(fileName), notes = notes()](const World& world,
                                                                         Progress& progress) {
            if (!*series) {
                *series = io::openTimeSeries(path, world, notes);
            }
            (*series)->append(world, progress);
        };
        const QString shortName = QFileInfo(fileName).fileName();
        const auto saved = session_.relay(
            [this, shortName](bool) { session_.notify(Notice::Passing, tr("Saved %1.").arg(shortName)); });
        session_.runner().record(tr("Recording").toStdString(),
                                 {steps, every, std::move(sample), [series, saved] {
                                      (*series)->finish();
                                      saved(true);
                                  }});
    }

    Workspace& workspace_;
    Session& session_;
    QMenu& menu_;
};

} // namespace

void addExportMenu(Workspace& workspace) {
    new ExportMenu(workspace);
}

} // namespace cellarium::gui
