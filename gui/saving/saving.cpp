#include "gui/saving/saving.hpp"

#include "base/text.hpp"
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

    Warnings losses; ///< Of the format.
    std::optional<BigInt> stepOfLastEditAhead;
    Warnings warnings;
    bool written = false;
    bool isWhole = false;
    /// Whether the work counts as saved: the file lacks only what the user agreed to lose. Never so for an
    /// export.
    bool isEnough = false;
    std::shared_ptr<const runner::Origin> origin;
    runner::Version version;

    void make(runner::JobContext& job) {
        const runner::Timeline& timeline = job.timeline;
        const World& world = timeline.world();
        const FileFormat format = io::formatToSave(path, world.kind());
        const bool holdsCells =
            format.content == FileContent::World || format.content == FileContent::Pattern;
        origin = timeline.origin();
        version = timeline.version();
        losses = format.losses ? format.losses(world) : Warnings();
        if (const runner::Version furthest = timeline.furthestVersion();
            holdsCells && furthest.edits != version.edits) {
            stepOfLastEditAhead = furthest.step;
        }
        if ((!losses.empty() || stepOfLastEditAhead) && !acceptsLosses) {
            return;
        }
        warnings = io::saveFile(path, world, origin->notes, {}, job.progress);
        written = true;
        isWhole = holdsCells && losses.empty();
        isEnough = holdsCells;
    }
};

void finishSaving(const Session::Completion& done, bool succeeded) {
    if (done) {
        done(succeeded);
    }
}

void writeWorld(Workspace& workspace, const std::filesystem::path& path, bool acceptsLosses,
                const Session::Completion& done);

void askAboutEditsAhead(Workspace& workspace, const SaveAttempt& attempt, const Session::Completion& done) {
    const BigInt step = *attempt.stepOfLastEditAhead;
    const Advice advice{
        SaveAttempt::tr(
            "A file holds one moment, so this one would lack the edits that lie ahead, up to %1 %2.")
            .arg(qt(workspace.session().kind().stepName), qt(grouped(step)))
            .toStdString(),
        SaveAttempt::tr("Go there and save").toStdString()};
    askAboutAdvice(&workspace, SaveAttempt::tr("Save"), SaveAttempt::tr("Save without them"), {advice},
                   [&workspace, path = attempt.path, step, done](const Decision& decision) {
                       if (decision.offer) {
                           workspace.session().post(
                               runner::goToJob(SaveAttempt::tr("Go to").toStdString(), step));
                       }
                       if (decision.goesAhead) {
                           writeWorld(workspace, path, !decision.offer, done);
                       } else {
                           finishSaving(done, false);
                       }
                   });
}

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
                           saveWorldAs(workspace, FileContent::World, done);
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
            (attempt->stepOfLastEditAhead ? askAboutEditsAhead : askAboutLosses)(workspace, *attempt, done);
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
    if (const auto activity = session.activity(); activity && activity->movesInTime) {
        session.notify(Notice::Passing,
                       SaveAttempt::tr("%1 will be saved when the world has come to a stop.").arg(name));
    }
    session.post({SaveAttempt::tr("Saving %1").arg(name).toStdString(), runner::Access::Reads,
                  std::bind_front(&SaveAttempt::make, attempt)},
                 report);
    session.noteWorkPosted();
}

SavableWork worldAsWork(Workspace& workspace, Dropping dropping) {
    Session& session = workspace.session();
    const QString title = session.saveState().title();
    return {title.isEmpty() ? SaveAttempt::tr("This %1 world has not been saved. Save it first?")
                                  .arg(qt(session.kind().label))
                            : SaveAttempt::tr("“%1” has unsaved changes. Save them first?").arg(title),
            [&session, dropping] {
                const SaveState& state = session.saveState();
                return session.hasWorkUnderWay() ||
                       (dropping == Dropping::Everything ? state.unsaved() : state.unsavedBeyondSettings());
            },
            [&workspace](const Session::Completion& done) {
                workspace.session().standStill();
                saveWorld(workspace, done);
            }};
}

std::vector<SavableWork> allWorkOf(Workspace& workspace) {
    std::vector<SavableWork> all{worldAsWork(workspace, Dropping::Everything)};
    std::ranges::copy(workspace.otherWork(), std::back_inserter(all));
    return all;
}

/// One question after another, until one is cancelled.
void askAboutEach(Workspace& workspace, const std::vector<SavableWork>& all,
                  const Session::Completion& done) {
    const auto work = std::ranges::find_if(all, [](const SavableWork& each) { return each.isUnsaved(); });
    if (work == all.end()) {
        done(true);
        return;
    }
    const auto goOn = [&workspace, rest = std::vector(work + 1, all.end()), done](bool goesAhead) {
        goesAhead ? askAboutEach(workspace, rest, done) : done(false);
    };
    QMessageBox* box = plainMessageBox(&workspace, SaveAttempt::tr("Unsaved work"), work->question);
    box->setObjectName("unsaved-work");
    box->setStandardButtons(QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box->button(QMessageBox::Discard)
        ->setText(SaveAttempt::tr("&Discard")); // Some desktops call it "Close…".
    box->setDefaultButton(QMessageBox::Save);
    QObject::connect(box, &QDialog::finished, &workspace, [save = work->save, goOn](int answer) {
        answer == QMessageBox::Save ? save(goOn) : goOn(answer == QMessageBox::Discard);
    });
    openInTurn(box);
}

} // namespace

void saveWorld(Workspace& workspace, const Session::Completion& done) {
    if (const std::filesystem::path file = workspace.session().saveState().file(); file.empty()) {
        saveWorldAs(workspace, FileContent::World, done);
    } else {
        writeWorld(workspace, file, false, done);
    }
}

void saveWorldAs(Workspace& workspace, FileContent content, const Session::Completion& done) {
    const Session& session = workspace.session();
    std::vector<FileFormat> formats = formatsFor(session.kind(), content);
    if (content == FileContent::World) {
        std::ranges::copy(formatsFor(session.kind(), FileContent::Pattern), std::back_inserter(formats));
    }
    const bool wantsOnlySettings = content == FileContent::Scenario;
    askFileToSave(
        &workspace, SaveAttempt::tr("Save as"), suggestedFileName(session), formats,
        [&workspace, wantsOnlySettings, done](const QString& fileName) {
            writeWorld(workspace, toPath(fileName), wantsOnlySettings, done);
        },
        [done] { finishSaving(done, false); });
}

void askAboutUnsavedWork(Workspace& workspace, Dropping dropping, const Session::Completion& done) {
    askAboutEach(workspace, {worldAsWork(workspace, dropping)}, done);
}

void askBeforeClosing(Workspace& workspace, const Session::Completion& done) {
    askAboutEach(workspace, allWorkOf(workspace), done);
}

bool closingWouldLoseWork(Workspace& workspace) {
    return std::ranges::any_of(allWorkOf(workspace),
                               [](const SavableWork& work) { return work.isUnsaved(); });
}

void askAboutLastingEdit(Workspace& workspace, const QString& label, const Session::Completion& done) {
    const QString message =
        SaveAttempt::tr(
            "This world is too large to keep a copy of in the memory budget, so “%1” cannot be undone.")
            .arg(label);
    askAboutAdvice(&workspace, label, literalLabel(label.toStdString()), {{message.toStdString()}},
                   [done](const Decision& decision) { done(decision.goesAhead); });
}

} // namespace cellarium::gui
