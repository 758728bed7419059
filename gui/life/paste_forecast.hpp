#pragma once

#include "gui/life/floating_cells.hpp"
#include "gui/life/live_query.hpp"
#include "gui/support/background_work.hpp"
#include "gui/support/widgets.hpp"
#include "life/editing/paste_outcome.hpp"

namespace cellarium::gui {

/// Shows what a floating paste would do where it is: the cells that it meets, and what the reaction leaves.
///
/// The paste is tried on a copy of the world, on the simulation thread, which is quick. The reaction may take
/// long, so it has a thread of its own, and is cancelled as soon as the paste or the world changes. Nothing
/// is shown while the world runs.
class PasteForecast : public FloatingFrame {
    Q_DECLARE_TR_FUNCTIONS(PasteForecast)

public:
    explicit PasteForecast(Workspace& workspace);

    /// The cells count from `origin`.
    void follow(const life::Shape& cells, const Position& origin, life::PasteMode mode);
    void stop() { trial_.set({}); }

    /// These go below and above the floating cells.
    void drawReaction(QPainter& painter, const Canvas& canvas) const;
    void drawContact(QPainter& painter, const Canvas& canvas) const;

private:
    void takeTrial();
    void startReaction(const life::Pattern& pattern);
    void showReaction(const life::Reaction& reaction);
    void say(const QString& contact, const QString& reaction);

    Workspace& workspace_;
    QLabel* contactText_ = plainLabel();
    QLabel* reactionText_ = plainLabel();
    QAction* showsReaction_;
    LiveQuery<std::optional<life::PasteTrial>> trial_;
    std::vector<FloatingCells> contact_;
    std::optional<FloatingCells> left_;
    std::vector<life::Lane> lanes_;
    BackgroundWork reacting_;
};

} // namespace cellarium::gui
