#include "gui/shell/files/saving.hpp"

#include "base/text.hpp"
#include "gui/shell/files/file_dialogs.hpp"
#include "gui/shell/preferences.hpp"
#include "gui/support/dialogs.hpp"
#include "gui/support/text.hpp"
#include "io/output_file.hpp"

namespace cellarium::gui {
namespace {

struct SaveRequest {
    std::filesystem::path path;
    bool acceptsLosses = false;
    /// False for Save, which may replace only what this tab has read or written.
    bool replacesAnyFile = false;
};

/// One attempt to write the world. The simulation thread fills in its results.
///
/// Only that thread can see what a format would lose, and it cannot wait for the user. So an attempt that
/// finds a reason to ask writes nothing, and the answer starts another attempt, whose request carries the
/// consent.
struct SaveAttempt {
    Q_DECLARE_TR_FUNCTIONS(SaveAttempt)

public:
    SaveRequest request;
    std::string fileStamp; ///< As this tab knows the file; afterwards, of what has been written.

    bool fileHasChanged = false;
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
    std::string model; ///< That the file holds, if any.

    void make(runner::JobContext& job) {
        const runner::Timeline& timeline = job.timeline;
        const World& world = timeline.world();
        const FileFormat format = io::formatToSave(request.path, world.kind());
        const bool holdsCells =
            format.content == FileContent::World || format.content == FileContent::Pattern;
        origin = timeline.origin();
        version = timeline.version();
        losses = format.losses ? format.losses(world) : Warnings();
        if (const runner::Version furthest = timeline.furthestVersion();
            holdsCells && furthest.edits != version.edits) {
            stepOfLastEditAhead = furthest.step;
        }
        if ((!losses.empty() || stepOfLastEditAhead) && !request.acceptsLosses) {
            return;
        }
        const std::string found = io::stampOf(request.path);
        fileHasChanged = !request.replacesAnyFile && !found.empty() && found != fileStamp;
        if (fileHasChanged) {
            return;
        }
        warnings =
            io::saveFile(request.path, world, timeline.notes(), {}, job.progress, job.statistics().text());
        fileStamp = io::stampOf(request.path);
        written = true;
        isWhole = holdsCells && losses.empty();
        isEnough = holdsCells;
        model = holdsCells || format.content == FileContent::Scenario ? modelOf(world.settings()) : "";
    }
};

void finishSaving(const Session::Completion& done, bool succeeded) {
    if (done) {
        done(succeeded);
    }
}

void writeWorld(Workspace& workspace, const SaveRequest& request, const Session::Completion& done);

void askAboutEditsAhead(Workspace& workspace, const SaveAttempt& attempt, const Session::Completion& done) {
    const BigInt step = *attempt.stepOfLastEditAhead;
    const Advice advice{
        SaveAttempt::tr(
            "A file holds one moment, so this one would lack the edits that lie ahead, up to %1 %2.")
            .arg(qt(workspace.session().kind().stepName), qt(grouped(step)))
            .toStdString(),
        SaveAttempt::tr("Go there and save").toStdString()};
    askAboutAdvice(
        &workspace, SaveAttempt::tr("Save"), SaveAttempt::tr("Save without them"), {advice},
        [&workspace, request = attempt.request, step, done](const Decision& decision) {
            if (decision.offer) {
                workspace.session().post(runner::goToJob(SaveAttempt::tr("Go to").toStdString(), step));
            }
            if (decision.goesAhead) {
                writeWorld(workspace, {request.path, !decision.offer, request.replacesAnyFile}, done);
            } else {
                finishSaving(done, false);
            }
        });
}

void askAboutChangedFile(Workspace& workspace, const SaveAttempt& attempt, const Session::Completion& done) {
    if (attempt.fileStamp != workspace.session().saveState().fileStamp()) {
        writeWorld(workspace, attempt.request, done); // An earlier Save of this tab was still under way.
        return;
    }
    const SaveRequest replacing{attempt.request.path, attempt.request.acceptsLosses, true};
    askQuestion(
        &workspace, "changed-file", SaveAttempt::tr("Save"),
        SaveAttempt::tr("Another tab or program has changed “%1”. Replacing it would lose those changes.")
            .arg(qt(attempt.request.path.filename().string())),
        {{SaveAttempt::tr("Save &as…"), QMessageBox::AcceptRole,
          [&workspace, done] { saveWorldAs(workspace, FileContent::World, done); }},
         {SaveAttempt::tr("&Replace"), QMessageBox::DestructiveRole,
          [&workspace, replacing, done] { writeWorld(workspace, replacing, done); }},
         cancelAnswer([done] { finishSaving(done, false); })});
}

void askAboutLosses(Workspace& workspace, const SaveAttempt& attempt, const Session::Completion& done) {
    std::vector<Advice> advice;
    advice.reserve(attempt.losses.size());
    for (const std::string& loss : attempt.losses) {
        advice.push_back({loss});
    }
    advice.back().offer = SaveAttempt::tr("Save as .cellarium…").toStdString();
    askAboutAdvice(&workspace, SaveAttempt::tr("Save"), SaveAttempt::tr("Save anyway"), advice,
                   [&workspace, request = attempt.request, done](const Decision& decision) {
                       if (decision.offer) {
                           saveWorldAs(workspace, FileContent::World, done);
                       } else if (decision.goesAhead) {
                           writeWorld(workspace, {request.path, true, request.replacesAnyFile}, done);
                       } else {
                           finishSaving(done, false);
                       }
                   });
}

void writeWorld(Workspace& workspace, const SaveRequest& request, const Session::Completion& done) {
    Session& session = workspace.session();
    const QString name = qt(request.path.filename().string());
    const auto attempt = std::make_shared<SaveAttempt>(SaveAttempt{request, session.saveState().fileStamp()});
    const auto report = [&workspace, &session, attempt, name, done](bool succeeded) {
        if (succeeded && !attempt->written) {
            const auto ask = attempt->fileHasChanged        ? askAboutChangedFile
                             : attempt->stepOfLastEditAhead ? askAboutEditsAhead
                                                            : askAboutLosses;
            ask(workspace, *attempt, done);
            return;
        }
        if (succeeded) {
            if (attempt->isWhole) {
                session.saveState().markSaved(attempt->origin, attempt->version, attempt->request.path,
                                              attempt->fileStamp);
            }
            if (!attempt->model.empty()) {
                session.saveState().markModelSaved(attempt->origin, attempt->version, attempt->model);
            }
            Preferences().addRecentFile(qt(attempt->request.path.string()));
            session.messages().say(Notice::Passing, SaveAttempt::tr("Saved %1.").arg(name));
            if (const auto& other = workspace.hooks().otherWork;
                other && other->drop && other->saving.isUnsaved()) {
                attempt->warnings.push_back(
                    SaveAttempt::tr("Saved %1, but without the text that has not been applied.")
                        .arg(name)
                        .toStdString());
            }
            session.messages().warn(attempt->warnings);
        }
        finishSaving(done, succeeded && attempt->isEnough);
    };
    if (const auto activity = session.activity(); activity && activity->movesInTime) {
        session.messages().say(
            Notice::Passing,
            SaveAttempt::tr("%1 will be saved when the world has come to a stop.").arg(name));
    }
    session.postEditOrSave({SaveAttempt::tr("Saving %1").arg(name).toStdString(), runner::Access::Reads,
                            std::bind_front(&SaveAttempt::make, attempt)},
                           report);
}

SavableWork worldAsWork(Workspace& workspace, Dropping dropping) {
    Session& session = workspace.session();
    const QString title = session.saveState().title();
    return {title.isEmpty() ? SaveAttempt::tr("This %1 world has not been saved. Save it first?")
                                  .arg(qt(session.kind().label))
                            : SaveAttempt::tr("“%1” has unsaved changes. Save them first?").arg(title),
            [&session, dropping] {
                const SaveState& state = session.saveState();
                return session.saveState().hasWorkUnderWay() ||
                       (dropping == Dropping::Everything ? state.unsaved() : state.unsavedBeyondSettings());
            },
            [&workspace](const Session::Completion& done) {
                workspace.session().standStill();
                saveWorld(workspace, done);
            }};
}

std::vector<SavableWork> allWorkOf(Workspace& workspace) {
    std::vector<SavableWork> all{worldAsWork(workspace, Dropping::Everything)};
    if (workspace.hooks().otherWork) {
        all.push_back(workspace.hooks().otherWork->saving);
    }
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
    askQuestion(&workspace, "unsaved-work", SaveAttempt::tr("Unsaved work"), work->question,
                {{SaveAttempt::tr("&Save"), QMessageBox::AcceptRole, std::bind_front(work->save, goOn)},
                 {SaveAttempt::tr("&Discard"), QMessageBox::DestructiveRole, std::bind_front(goOn, true)},
                 cancelAnswer(std::bind_front(goOn, false))});
}

} // namespace

void saveWorld(Workspace& workspace, const Session::Completion& done) {
    if (const std::filesystem::path file = workspace.session().saveState().file(); file.empty()) {
        saveWorldAs(workspace, FileContent::World, done);
    } else {
        writeWorld(workspace, {file}, done);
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
            writeWorld(workspace, {toPath(fileName), wantsOnlySettings, true}, done);
        },
        [done] { finishSaving(done, false); });
}

void askAboutUnsavedWork(Workspace& workspace, Dropping dropping, const Session::Completion& done) {
    const std::optional<OtherWork>& other = workspace.hooks().otherWork;
    const bool dropsAll = dropping == Dropping::Everything && other && other->drop;
    askAboutEach(workspace, dropsAll ? allWorkOf(workspace) : std::vector{worldAsWork(workspace, dropping)},
                 done);
}

void askAboutOtherWork(Workspace& workspace, const Session::Completion& done) {
    askAboutEach(workspace, {workspace.hooks().otherWork->saving}, done);
}

void askBeforeClosing(Workspace& workspace, const Session::Completion& done) {
    askAboutEach(workspace, allWorkOf(workspace), done);
}

bool closingWouldLoseWork(Workspace& workspace) {
    return std::ranges::any_of(allWorkOf(workspace),
                               [](const SavableWork& work) { return work.isUnsaved(); });
}

} // namespace cellarium::gui
