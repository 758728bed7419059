#pragma once

#include "gui/shell/canvas/drawing.hpp"
#include "gui/shell/session/session.hpp"
#include "gui/shell/workspace.hpp"
#include "life/life_world.hpp"

namespace cellarium::gui {

/// A question about the world that is asked again whenever the world has changed and stands still.
template <class Answer>
class LiveQuery : public QObject {
public:
    /// Runs on the simulation thread.
    using Question = std::function<Answer(const life::Engine&, const Progress&)>;
    using WorldQuestion = std::function<Answer(const life::LifeWorld&, const Progress&)>;

    /// `changed` is called when the answer comes or goes.
    LiveQuery(Session& session, QString label, std::function<void()> changed)
        : session_(session), label_(std::move(label)), changed_(std::move(changed)) {
        connect(&session, &Session::frameArrived, this, [this] { update(); });
        connect(&session, &Session::runningChanged, this, [this] { update(); });
        connect(&session, &Session::worldReplaced, this, [this] { set({}); });
    }

    /// An empty one ends the asking.
    void set(const Question& question) {
        setForWorld(question
                        ? [question](const life::LifeWorld& world,
                                     const Progress& progress) { return question(world.engine(), progress); }
                        : WorldQuestion());
    }
    void setForWorld(WorldQuestion question) {
        question_ = std::move(question);
        forget();
        update();
    }
    /// Empty while it is not known.
    [[nodiscard]] const std::optional<Answer>& answer() const { return answer_; }

private:
    void forget() {
        asked_.reset();
        ++round_;
        if (std::exchange(answer_, std::nullopt)) {
            changed_();
        }
    }

    void update() {
        if (!question_ || asked_ == session_.frame().version()) {
            return;
        }
        forget();
        if (session_.running() || !session_.settled()) {
            return;
        }
        asked_ = session_.frame().version();
        session_.ask(
            label_, this,
            [question = question_](const World& world, Progress& progress) {
                return question(life::asLife(world), progress);
            },
            [this, round = round_](Answer answer) {
                if (round == round_) {
                    answer_.emplace(std::move(answer));
                    changed_();
                }
            });
    }

    Session& session_;
    QString label_;
    std::function<void()> changed_;
    WorldQuestion question_;
    std::optional<runner::Version> asked_;
    std::uint64_t round_ = 0; ///< Tells a late answer from the one that is waited for.
    std::optional<Answer> answer_;
};

/// Lights up the boxes that answer a question on the canvas.
class ObjectMarks : public LiveQuery<std::vector<Box>> {
public:
    ObjectMarks(Workspace& workspace, const std::function<void()>& changed)
        : LiveQuery(workspace.session(), Workspace::tr("Finding the objects"), [&workspace, changed] {
              workspace.repaintCanvases();
              changed();
          }) {
        setParent(&workspace);
        workspace.addOverlay([this](const Canvas& canvas, QPainter& painter) {
            if (answer()) {
                drawMarks(painter, canvas.camera(), *answer());
            }
        });
    }
};

} // namespace cellarium::gui
