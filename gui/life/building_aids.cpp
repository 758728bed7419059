#include "gui/life/workbench.hpp"

#include "gui/life/floating_cells.hpp"
#include "gui/life/live_query.hpp"
#include "gui/life/selection.hpp"
#include "gui/shell/files/opening.hpp"
#include "gui/support/dialogs.hpp"
#include "gui/support/text.hpp"

namespace cellarium::gui {
namespace {

struct BuildingAids {
    Q_DECLARE_TR_FUNCTIONS(BuildingAids)
};

void needSelection(QAction* action, const Selection& selection) {
    action->setEnabled(false);
    QObject::connect(&selection, &Selection::changed, action,
                     [action, &selection] { action->setEnabled(selection.box().has_value()); });
}

void addEmptyPattern(Workspace& workspace) {
    const auto create = [&workspace] {
        const Settings& present = workspace.session().frame().settings;
        Settings settings(life::kind().settings);
        for (const char* kept : {"rule", "rule-text", "rules", "colors", "rgb"}) {
            settings.set(kept, present.text(kept));
        }
        settings.set("topology", "open");
        openNewWorld(workspace, settings, true);
    };
    workspace.addAction(InMenu::FileNew,
                        {"new-pattern",
                         BuildingAids::tr("New emp&ty pattern"),
                         "file",
                         {Qt::CTRL | Qt::Key_T},
                         Reach::Window,
                         BuildingAids::tr("In a tab of its own, with this rule and no edges.")},
                        create);
}

/// The past counts by generations, so the world begins anew. Undo brings the old one back.
void setGeneration(Session& session, const QString& label, const BigInt& generation) {
    const runner::Origin origin{session.saveState().title().toStdString(),
                                session.frame().notes(),
                                session.saveState().file(),
                                runner::Backing::None,
                                {},
                                session.saveState().fileStamp()};
    session.standStill();
    session.postEditOrSave(
        {label.toStdString(), runner::Access::Changes, [=](runner::JobContext& job) {
             job.timeline.begin(label.toStdString(),
                                life::withGeneration(asLife(job.timeline.world()), generation, job.progress),
                                origin, job.progress);
         }});
}

void askToSetGeneration(Workspace& workspace, const QString& label, const BigInt& generation) {
    Session& session = workspace.session();
    std::vector<Advice> advice;
    if (std::ranges::any_of(*session.frame().editMarks, &runner::EditMark::liesAhead)) {
        advice.push_back(
            {BuildingAids::tr("The run begins anew here, without the edits that lie ahead.").toStdString()});
    }
    askAboutAdvice(&workspace, label, BuildingAids::tr("Drop them"), advice,
                   [&session, label, generation](const Decision& decision) {
                       if (decision.goesAhead) {
                           setGeneration(session, label, generation);
                       }
                   });
}

void addSetGeneration(Workspace& workspace) {
    workspace.addAction(
        InMenu::RunStepping, {"set-generation", BuildingAids::tr("Set generati&on…")}, [&workspace] {
            const QString title = BuildingAids::tr("Set generation");
            Session& session = workspace.session();
            askCounts(&workspace, title,
                      BuildingAids::tr("The cells stay as they are, and the run begins here."),
                      {{BuildingAids::tr("Generation"), "0", 0, session.frame().step}},
                      BuildingAids::tr("Set"), [&workspace, title](const std::vector<BigInt>& counts) {
                          askToSetGeneration(workspace, title, counts.front());
                      });
        });
}

void addLane(Workspace& workspace, const Selection& selection) {
    using Question = LiveQuery<std::vector<life::Lane>>;
    auto* lane = new Question(workspace.session(), BuildingAids::tr("Finding the lane"),
                              [&workspace] { workspace.repaintCanvases(); });
    lane->setParent(&workspace);
    QObject::connect(&selection, &Selection::changed, lane, [lane, &selection] {
        constexpr int widestShip = 512; // Each change of the selection asks anew, so that must be quick.
        const std::optional<Box>& box = selection.box();
        if (!box || std::max(box->width, box->height) > widestShip) {
            lane->set({});
            return;
        }
        lane->set([box](const life::Engine& engine, const Progress& progress) {
            return life::lanesOf(engine.pattern(box, progress), engine.machine(), progress);
        });
    });
    workspace.addOverlay([lane](const Canvas& canvas, QPainter& painter) {
        if (lane->answer()) {
            drawLanes(painter, canvas, *lane->answer());
        }
    });
}

void addCopies(Workspace& workspace, const Selection& selection) {
    auto* marks = new ObjectMarks(workspace, [] {});
    const auto find = [&workspace, &selection, marks] {
        Session& session = workspace.session();
        session.setRunning(false);
        session.ask(
            BuildingAids::tr("Finding copies"), marks,
            [box = *selection.box()](const World& world, Progress& progress) {
                const life::ObjectForms forms(asLife(world).engine(), box, progress);
                return std::pair(forms, forms.placesIn(asLife(world).engine(), progress).size());
            },
            [&session, marks](const auto& found) {
                marks->set(std::bind_front(&life::ObjectForms::placesIn, found.first));
                session.messages().say(
                    Notice::Passing,
                    found.second == 0
                        ? BuildingAids::tr("There is no such object. Select a whole one.")
                        : BuildingAids::tr("Marked %1, in any orientation and phase. Esc removes the marks.")
                              .arg(shortText(BigInt(found.second))));
            });
    };
    needSelection(workspace.addAction(InMenu::EditFind,
                                      {"find-copies",
                                       BuildingAids::tr("Find copies of the selection"),
                                       "search",
                                       {Qt::CTRL | Qt::SHIFT | Qt::Key_F}},
                                      find),
                  selection);
    workspace.onEscape(Escape::Gesture, [marks] {
        const bool hadSome = marks->answer().has_value();
        marks->set({});
        return hadSome;
    });
}

} // namespace

void addBuildingAids(Workspace& workspace, const Selection& selection) {
    addEmptyPattern(workspace);
    addSetGeneration(workspace);
    addLane(workspace, selection);
    addCopies(workspace, selection);
    Canvas& canvas = workspace.view().currentCanvas();
    canvas.setGround([&session = workspace.session()] { return qt(canvasBackground(session)); });
    needSelection(workspace.addAction(InMenu::ViewFraming,
                                      {"fit-selection",
                                       BuildingAids::tr("Fit the &selection"),
                                       {},
                                       {Qt::SHIFT | Qt::Key_F},
                                       Reach::Canvas},
                                      [&canvas, &selection] { canvas.fit(*selection.box()); }),
                  selection);
    workspace.addAction(InMenu::ViewFraming,
                        {"origin", BuildingAids::tr("Go to the o&rigin"), {}, {Qt::Key_M}, Reach::Canvas},
                        [&canvas] { canvas.centreOn({}); });
}

} // namespace cellarium::gui
