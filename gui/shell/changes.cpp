#include "gui/shell/changes.hpp"

#include "gui/shell/files/saving.hpp"
#include "gui/support/dialogs.hpp"
#include "gui/support/text.hpp"
#include "io/document.hpp"
#include "io/world_kinds.hpp"

#include <QCoreApplication>
#include <QRandomGenerator>
#include <QWidget>

namespace cellarium::gui {
namespace {

Settings withNewSeed(Settings settings) {
    constexpr int seedsShortEnoughToNote = 1'000'000;
    settings.set("seed", std::to_string(QRandomGenerator::global()->bounded(1, seedsShortEnoughToNote)));
    return settings;
}

/// The user has agreed to drop the present world. Where there is no room for both, it goes before the new one
/// is made, and a tiny world stands in for it meanwhile.
Warnings beginFromSettings(runner::JobContext& job, const std::string& label, const Settings& settings,
                           const runner::Origin& origin, const Machine& machine) {
    const WorldKind& kind = kindOf(settings);
    runner::Timeline& timeline = job.timeline;
    Document document;
    try {
        document = io::createDocument(settings, {}, machine, job.progress);
    } catch (const BudgetError& error) {
        const double held =
            timeline.hasWorld()
                ? static_cast<double>(timeline.memoryUsed() + 2 * timeline.world().memoryUsed())
                : 0;
        if (std::max(kind.memoryNeeded(settings), error.needed() - held) >
            static_cast<double>(error.budget())) {
            throw;
        }
        timeline.forgetThePast();
        Settings smallest(io::worldKindNamed(kind.name).settings);
        for (const SettingSpec& spec : kind.settings) {
            if (spec.isSize) {
                smallest.set(spec.name, toText(SettingValue(spec.minimum)));
            }
        }
        timeline.begin(label, kindOf(smallest).create(smallest, machine, job.progress),
                       {.backing = runner::Backing::Sample}, job.progress);
        document = io::createDocument(settings, {}, machine, job.progress);
    }
    timeline.begin(label, std::move(document.world), origin, job.progress);
    return document.warnings;
}

} // namespace

void createWorld(Workspace& workspace, const QString& label, const Settings& settings, runner::Origin origin,
                 const Session::Completion& done) {
    Session& session = workspace.session();
    if (session.saveState().lacksModelOf(settings)) {
        origin.backing = runner::Backing::UnsavedModel;
    }
    const auto warnings = std::make_shared<Warnings>();
    const auto begin = [=, machine = session.machine(), name = label.toStdString()](runner::JobContext& job) {
        *warnings = beginFromSettings(job, name, settings, origin, machine);
    };
    const auto finish = [&session, warnings, done](bool succeeded) {
        session.messages().warn(*warnings);
        if (done) {
            done(succeeded);
        }
    };
    askAboutUnsavedWork(workspace, Dropping::AllButSettings, [=, &session](bool goesAhead) {
        goesAhead ? session.post({label.toStdString(), runner::Access::Begins, begin}, finish)
                  : finish(false);
    });
}

void createRandomWorld(Workspace& workspace) {
    createWorld(workspace, Workspace::tr("New world"), withNewSeed(workspace.session().frame().settings));
}

void restartWorld(Workspace& workspace, const QString& label) {
    Session& session = workspace.session();
    const runner::Frame& frame = session.frame();
    // A pattern that was opened or drawn does not follow from the settings, so it is kept.
    if (session.kind().patternReader && session.hasWorld() &&
        (!frame.origin->title.empty() || frame.latestEdits.ofCells != 0)) {
        const auto reset = [name = label.toStdString()](runner::JobContext& job) {
            const Settings settings = job.timeline.world().settings();
            job.timeline.reset(name, job.progress);
            if (const Assignments changes = runner::changesBetween(job.timeline.world().settings(), settings);
                !changes.empty()) {
                job.timeline.edit(runner::settingsEdit(name, settings.table(), changes), job.progress);
            }
        };
        session.post({label.toStdString(), runner::Access::MovesInTime, reset});
        return;
    }
    // A slider's last move may not be in the frame yet.
    session.ask(
        label, &workspace, [](const World& world, Progress&) { return world.settings(); },
        [&workspace, &session, label](const Settings& settings) {
            const runner::Frame& shown = session.frame();
            createWorld(workspace, label, settings,
                        session.hasWorld() ? runner::Origin{shown.origin->title, shown.notes()}
                                           : runner::Origin());
        });
}

void createSampleWorld(Session& session, const Settings& settings) {
    const auto isOpening = [&] {
        Settings opening(session.kind().settings);
        opening.assign(session.kind().openingSettings);
        return settings == opening;
    };
    const bool keepsSeed = session.kind().isLand && isOpening();
    auto make = [&kind = io::worldKindNamed(session.kind().name), machine = session.machine(),
                 wanted = keepsSeed ? settings : withNewSeed(settings)](Progress& progress) {
        runner::Beginning beginning{nullptr, {.backing = runner::Backing::Sample}};
        try {
            beginning.world = kindOf(wanted).create(wanted, machine, progress);
        } catch (const Error&) {
            progress.throwIfCancelled();
            beginning.world = kind.create(withNewSeed(Settings(kind.settings)), machine, progress);
        }
        return beginning;
    };
    session.post(runner::beginJob(Workspace::tr("New world").toStdString(), std::move(make)));
}

void applySettings(Session& session, QWidget* parent, const QString& label, const Assignments& changes,
                   const Session::Completion& done) {
    const auto finish = [&session, done, alive = QPointer(parent),
                         cautions = session.frame().cautions](bool succeeded) {
        modelOf(session.frame().settings).empty() ? session.hold(false)
                                                  : session.releaseUnlessCautioned(cautions);
        if (done && alive) {
            done(succeeded);
        }
    };
    const auto decided = [&session, label, changes, finish](const Decision& decision) {
        if (decision.goesAhead) {
            editWithOffer(session, label.toStdString(), changes, decision.offer, finish);
        } else {
            finish(false);
        }
    };

    auto advice = std::make_shared<std::vector<Advice>>();
    const auto review = [advice, changes](runner::JobContext& job) {
        Settings proposed = job.timeline.world().settings();
        proposed.assign(changes);
        *advice = job.timeline.world().review(proposed);
        if (!advice->empty() && !job.timeline.canReturn()) {
            advice->push_back(
                {QCoreApplication::translate("Settings", "This world is too large for Undo.").toStdString()});
        }
    };
    const auto reviewed = [=, alive = QPointer(parent)](bool succeeded) {
        if (succeeded && alive && alive->isVisible()) {
            askAboutAdvice(alive, label, QCoreApplication::translate("Settings", "Apply"), *advice, decided);
        } else {
            finish(false);
        }
    };
    session.hold(true);
    session.post({label.toStdString(), runner::Access::Reads, review}, reviewed);
}

void editWithOffer(Session& session, const std::string& label, Assignments changes,
                   const std::optional<Advice>& offer, const Session::Completion& done) {
    if (offer) {
        std::ranges::copy(offer->offeredSettings, std::back_inserter(changes));
    }
    runner::Edit settings = runner::settingsEdit(label, session.kind().settings, std::move(changes));
    if (!offer || !offer->offeredAction) {
        session.edit(std::move(settings), done);
        return;
    }
    // Two edits, so that each either happens or changes nothing. The second is pointless without the first.
    settings.gesture = runner::newGesture();
    const runner::Edit action{label, offer->offeredAction, settings.gesture};
    auto both = [settings = std::move(settings), action](runner::JobContext& job) {
        job.timeline.edit(settings, job.progress);
        job.timeline.edit(action, job.progress);
    };
    session.postEditOrSave({label, runner::Access::Changes, std::move(both)}, done);
}

void askIfTooLargeForUndo(Workspace& workspace, const QString& label, const Session::Completion& answered) {
    const Session& session = workspace.session();
    std::vector<Advice> advice;
    if (session.hasWorld() && !session.frame().canReturn) {
        const QString message = Workspace::tr(
            "This world is too large to keep a copy of in the memory budget, so “%1” cannot be undone.");
        advice.push_back({message.arg(label).toStdString()});
    }
    askAboutAdvice(&workspace, label, literalLabel(label.toStdString()), advice,
                   [answered](const Decision& decision) { answered(decision.goesAhead); });
}

void editRemovingCells(Workspace& workspace, runner::Edit edit, const Session::Completion& done) {
    const QString label = qt(edit.label);
    askIfTooLargeForUndo(workspace, label,
                         [&session = workspace.session(), edit = std::move(edit), done](bool goesAhead) {
                             if (goesAhead) {
                                 session.edit(edit, done);
                             } else if (done) {
                                 done(false);
                             }
                         });
}

} // namespace cellarium::gui
