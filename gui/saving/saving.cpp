#include "gui/saving/saving.hpp"

#include "gui/dialogs/advice.hpp"
#include "gui/dialogs/file_dialogs.hpp"
#include "gui/preferences/preferences.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"

#include <QAbstractButton>
#include <QMessageBox>

namespace cellarium::gui {
namespace {

/// One attempt to write the world. The simulation thread fills in its results.
struct SaveAttempt {
    Q_DECLARE_TR_FUNCTIONS(SaveAttempt)

public:
    std::filesystem::path path;
    bool acceptsLosses = false;

    std::vector<std::string> losses;
    std::vector<std::string> warnings;
    bool written = false;
    bool isWhole = false;
    /// Nothing is missing from the file but what the user agreed to lose. An export never is enough.
    bool isEnough = false;
    std::shared_ptr<const runner::Origin> origin;
    runner::Version version;

    void make(const runner::Timeline& timeline, Progress& progress) {
        const World& world = timeline.world();
        const io::FileFormat format = io::formatToSave(path, world.kind());
        losses = io::lossesIn(format, world);
        if (!losses.empty() && !acceptsLosses) {
            return;
        }
        origin = timeline.origin();
        version = timeline.version();
        warnings = io::saveFile(path, world, origin->notes, {}, progress);
        written = true;
        isWhole = warnings.empty() &&
                  (format.content == io::FileContent::World || format.content == io::FileContent::Pattern);
        isEnough = isWhole || (acceptsLosses && format.content == io::FileContent::Pattern);
    }
};

void finishSaving(const Session::Completion& done, bool succeeded) {
    if (done) {
        done(succeeded);
    }
}

void writeWorld(Workspace& workspace, const std::filesystem::path& path, bool acceptsLosses,
                const Session::Completion& done);

void askAboutLosses(Workspace& workspace, const SaveAttempt& attempt, const Session::Completion& done) {
    std::vector<Advice> advice;
    advice.reserve(attempt.losses.size());
    for (const std::string& loss : attempt.losses) {
        advice.push_back({loss});
    }
    advice.back().offer = SaveAttempt::tr("Save as .cellarium…").toStdString();
    askAboutAdvice(&workspace, SaveAttempt::tr("Save"), SaveAttempt::tr("Save anyway"), advice,
                   [&workspace, path = attempt.path, done](const Decision& decision) {
                       if (decision.offer) {
                           saveWorldAs(workspace, io::FileContent::World, done);
                       } else if (decision.goesAhead) {
                           writeWorld(workspace, path, true, done);
                       } else {
                           finishSaving(done, false);
                       }
                   });
}

void writeWorld(Workspace& workspace, const std::filesystem::path& path, bool acceptsLosses,
                const Session::Completion& done) {
    Session& session = workspace.session();
    const QString name = qt(path.filename().string());
    const auto attempt = std::make_shared<SaveAttempt>(SaveAttempt{path, acceptsLosses});
    const auto report = [&workspace, &session, attempt, name, done](bool succeeded) {
        if (succeeded && !attempt->written) {
            askAboutLosses(workspace, *attempt, done);
            return;
        }
        if (succeeded) {
            if (attempt->isWhole) {
                session.saveState().markSaved(attempt->origin, attempt->version, attempt->path);
            }
            Preferences().addRecentFile(qt(attempt->path.string()));
            session.notify(Notice::Passing, SaveAttempt::tr("Saved %1.").arg(name));
            session.warn(attempt->warnings);
        }
        finishSaving(done, succeeded && attempt->isEnough);
    };
    if (const auto activity = session.runner().activity(); activity && activity->movesInTime) {
        session.notify(Notice::Passing,
                       SaveAttempt::tr("%1 will be saved when the world has come to a stop.").arg(name));
    }
    session.runner().inspect(SaveAttempt::tr("Saving %1").arg(name).toStdString(),
                             std::bind_front(&SaveAttempt::make, attempt), session.relay(report));
    session.noteWorkPosted();
}

} // namespace

void saveWorld(Workspace& workspace, const Session::Completion& done) {
    if (const std::filesystem::path file = workspace.session().saveState().file(); file.empty()) {
        saveWorldAs(workspace, io::FileContent::World, done);
    } else {
        writeWorld(workspace, file, false, done);
    }
}

void saveWorldAs(Workspace& workspace, io::FileContent content, const Session::Completion& done) {
    const Session& session = workspace.session();
    std::vector<io::FileFormat> formats = formatsFor(session.kind(), content);
    if (content == io::FileContent::World) {
        std::ranges::copy(formatsFor(session.kind(), io::FileContent::Pattern), std::back_inserter(formats));
    }
    const bool wantsOnlySettings = content == io::FileContent::Scenario;
    const QDialog* dialog =
        askFileToSave(&workspace, SaveAttempt::tr("Save as"), suggestedFileName(session), formats,
                      [&workspace, wantsOnlySettings, done](const QString& fileName) {
                          writeWorld(workspace, toPath(fileName), wantsOnlySettings, done);
                      });
    QObject::connect(dialog, &QDialog::rejected, &workspace, [done] { finishSaving(done, false); });
}

bool wouldLoseWork(const Session& session, Dropping dropping) {
    const SaveState& state = session.saveState();
    return session.hasWorkUnderWay() ||
           (dropping == Dropping::Everything ? state.unsaved() : state.unsavedBeyondSettings());
}

void askAboutUnsavedWork(Workspace& workspace, Dropping dropping, const Session::Completion& done) {
    Session& session = workspace.session();
    if (!wouldLoseWork(session, dropping)) {
        done(true);
        return;
    }
    const QString title = session.saveState().title();
    QMessageBox* box = plainMessageBox(
        &workspace, SaveAttempt::tr("Unsaved work"),
        title.isEmpty() ? SaveAttempt::tr("This %1 world has not been saved. Save it first?")
                              .arg(qt(session.kind().label))
                        : SaveAttempt::tr("“%1” has unsaved changes. Save them first?").arg(title));
    box->setObjectName("unsaved-work");
    box->setStandardButtons(QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box->button(QMessageBox::Discard)
        ->setText(SaveAttempt::tr("&Discard")); // Some desktops call it "Close…".
    box->setDefaultButton(QMessageBox::Save);
    QObject::connect(box, &QDialog::finished, &workspace, [&workspace, &session, done](int answer) {
        if (answer == QMessageBox::Save) {
            session.standStill();
            saveWorld(workspace, done);
        } else {
            done(answer == QMessageBox::Discard);
        }
    });
    openInTurn(box);
}

} // namespace cellarium::gui
