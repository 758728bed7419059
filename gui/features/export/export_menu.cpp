#include "gui/features/export/picture_dialogs.hpp"
#include "gui/features/features.hpp"
#include "gui/shell/canvas/drawing.hpp"
#include "gui/shell/files/file_dialogs.hpp"
#include "gui/support/dialogs.hpp"
#include "gui/support/text.hpp"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenu>
#include <QStandardPaths>

namespace cellarium::gui {
namespace {

/// The File menu's ways of handing a world to other programs: pictures, films and series of data.
class ExportMenu : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ExportMenu)

public:
    explicit ExportMenu(Workspace& workspace)
        : QObject(&workspace), workspace_(workspace), session_(workspace.session()) {
        workspace.addAction(InMenu::FileExport,
                            {.name = "export-picture",
                             .text = tr("Export or copy &picture…"),
                             .icon = "picture",
                             .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_P}},
                            [this] { exportPicture(); });
        workspace.addAction(InMenu::FileExport, {"record-film", tr("Record fil&m…"), "film"},
                            [this] { recordFilm(); });
        addSeries({"record-statistics", tr("Record s&tatistics as CSV…"), "chart"}, FileContent::Statistics);
        addSeries({"record-fields", tr("Record &fields as NetCDF…")}, FileContent::Fields);
        if (!formatsFor(session_.kind(), FileContent::Heights).empty()) {
            workspace.addAction(InMenu::FileExport, {"export-land", tr("Export &land as a map…")}, [this] {
                askName(tr("Export land"), FileContent::Heights,
                        [this](const QString& name) { save(name, FileContent::Heights); });
            });
        }
    }

private:
    /// Called on the simulation thread, just before the first sample.
    using SeriesOpener = std::function<std::unique_ptr<io::TimeSeries>(const World&, Warnings&, Progress&)>;

    void askName(const QString& title, FileContent content,
                 const std::function<void(const QString&)>& chosen) {
        askFileToSave(&workspace_, title, suggestedFileName(session_), formatsFor(session_.kind(), content),
                      chosen);
    }

    void tellSaved(const QString& fileName, const Warnings& warnings) const {
        session_.messages().say(Notice::Passing, tr("Saved %1.").arg(QFileInfo(fileName).fileName()));
        session_.messages().warn(warnings);
    }

    void exportPicture() {
        askPicture(workspace_, [this](const io::PictureOptions& options, PictureUse use) {
            if (use == PictureUse::Copy) {
                copyPicture(options);
            } else {
                askName(tr("Export picture"), FileContent::Picture,
                        [this, options](const QString& name) { save(name, FileContent::Picture, options); });
            }
        });
    }

    void save(const QString& fileName, FileContent content, const io::PictureOptions& options = {}) {
        session_.ask(
            tr("Saving %1").arg(QFileInfo(fileName).fileName()), this,
            [path = toPath(fileName), content, options](const World& world, Progress& progress) {
                requireEnding(path, world.kind(), content);
                return io::saveFile(path, world, {}, options, progress);
            },
            [this, fileName](const Warnings& warnings) { tellSaved(fileName, warnings); });
    }

    void copyPicture(const io::PictureOptions& options) {
        session_.ask(
            tr("Copying the picture"), this,
            [options](const World& world, Progress& progress) {
                const io::Framing framing = io::framingOf(world, options, clipboardLimit);
                const Booking copies(world.machine().memory,
                                     2.0 * sizeof(Pixel) * framing.width() * framing.height(),
                                     "This picture");
                return wrapped(io::pictureOf(world, framing, options.style, progress)).copy();
            },
            [this](const QImage& picture) {
                QGuiApplication::clipboard()->setImage(picture);
                session_.messages().say(Notice::Passing, tr("The picture is on the clipboard."));
            });
    }

    void recordFilm() {
        if (QStandardPaths::findExecutable("ffmpeg").isEmpty()) {
            session_.messages().say(Notice::Problem,
                                    tr("Films need the ffmpeg program, which is not on the PATH. "
                                       "Install the package ffmpeg."));
            return;
        }
        askFilm(workspace_, [this](const io::FilmPlan& plan) {
            askName(tr("Record film"), FileContent::Film, [this, plan](const QString& name) {
                record(
                    name, plan.steps, plan.every,
                    [path = toPath(name), plan](const World& world, Warnings& warnings, Progress& progress) {
                        requireEnding(path, world.kind(), FileContent::Film);
                        return io::openFilm(path, world, plan, warnings, progress);
                    });
            });
        });
    }

    void addSeries(const ActionSpec& spec, FileContent content) {
        if (formatsFor(session_.kind(), content).empty()) {
            return;
        }
        const QString title = QString(spec.text).remove('&').remove(u'…');
        workspace_.addAction(InMenu::FileExport, spec, [this, title, content] {
            if (content == FileContent::Fields && !session_.frame().extent.edges) {
                session_.messages().say(Notice::Problem,
                                        tr("NetCDF needs a world with edges, and this one has none."));
                return;
            }
            const QString units = qt(session_.kind().stepName) + 's';
            // A sample of the fields is megabytes, and one of the statistics a line.
            const char* every = content == FileContent::Fields ? "100" : "10";
            askCounts(&workspace_, title,
                      tr("The world runs on from here, and is written to the file as it goes."),
                      {{tr("Run for (%1)").arg(units), "1,000", 0}, {tr("Write every"), every, 1}},
                      tr("Choose file…"), [this, title, content](const std::vector<BigInt>& counts) {
                          askName(title, content, [this, counts, content](const QString& name) {
                              record(name, counts[0], counts[1], seriesOpener(name, content, counts[0]));
                          });
                      });
        });
    }

    [[nodiscard]] SeriesOpener seriesOpener(const QString& fileName, FileContent content,
                                            const BigInt& steps) const {
        const Notes notes = session_.hasWorld() ? session_.frame().notes() : Notes{};
        return [path = toPath(fileName), notes, content, steps,
                probe = session_.viewpoint().pinned()](const World& world, Warnings&, Progress& progress) {
            requireEnding(path, world.kind(), content);
            return io::openTimeSeries(path, world, notes, probe, steps, progress);
        };
    }

    void record(const QString& fileName, const BigInt& steps, const BigInt& every, SeriesOpener open) {
        struct Output {
            std::unique_ptr<io::TimeSeries> series;
            Warnings warnings;
            bool isWritten = false;
        };
        const auto output = std::make_shared<Output>();
        auto sample = [output, open = std::move(open)](const World& world, Progress& progress) {
            if (!output->series) {
                output->series = open(world, output->warnings, progress);
                progress.throwIfCancelled(); // Nothing has been recorded, so an older file stays.
            }
            try {
                output->series->record(world, progress);
            } catch (const Cancelled&) {
                throw;
            } catch (const Error&) {
                output->series.reset(); // It has kept what it could, and the error says where.
                throw;
            }
        };
        auto finish = [output](runner::JobContext& job) {
            if (const auto series = std::move(output->series); series && !series->empty()) {
                std::ranges::copy(series->finish(job.progress), std::back_inserter(output->warnings));
                output->isWritten = true;
            }
        };
        const QString name = QFileInfo(fileName).fileName();
        // The second job runs even after Cancel or an error in the first, so that the file is always
        // finished.
        session_.saveState().beginRecording();
        session_.post(
            runner::recordJob(tr("Recording %1").arg(name).toStdString(), steps, every, std::move(sample)));
        session_.post({tr("Finishing %1").arg(name).toStdString(), runner::Access::None, std::move(finish)},
                      [this, fileName, output](bool) {
                          session_.saveState().endRecording();
                          if (output->isWritten) {
                              tellSaved(fileName, output->warnings);
                          }
                      });
    }

    Workspace& workspace_;
    Session& session_;
};

} // namespace

void addExportMenu(Workspace& workspace) {
    new ExportMenu(workspace);
}

} // namespace cellarium::gui
