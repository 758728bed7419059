#include "gui/life/object_marks.hpp"

#include "gui/canvas/drawing.hpp"
#include "life/analysis/fate.hpp"

namespace cellarium::gui {

ObjectMarks::ObjectMarks(Workspace& workspace) : QObject(&workspace), workspace_(workspace) {
    connect(&workspace.session(), &Session::frameArrived, this, [this] { update(); });
    connect(&workspace.session(), &Session::runningChanged, this, [this] { update(); });
    workspace.addOverlay(
        [this](const Canvas& canvas, QPainter& painter) { drawMarks(painter, canvas.camera(), boxes_); });
}

void ObjectMarks::mark(std::string code) {
    code_ = std::move(code);
    searched_.reset();
    show(std::nullopt);
    update();
}

void ObjectMarks::update() {
    Session& session = workspace_.session();
    if (code_.empty() || searched_ == session.frame().version()) {
        return;
    }
    show(std::nullopt);
    if (session.running() || !session.settled()) {
        return;
    }
    searched_ = session.frame().version();
    session.ask(
        tr("Finding the objects"), this,
        [code = code_](const World& world, Progress& progress) {
            return life::placesOf(code, life::asLife(world), progress);
        },
        [this, code = code_, version = searched_](std::vector<Box> boxes) {
            if (code == code_ && version == workspace_.session().frame().version()) {
                show(std::move(boxes));
            }
        });
}

void ObjectMarks::show(std::optional<std::vector<Box>> boxes) {
    counted(boxes ? std::optional(boxes->size()) : std::nullopt);
    boxes_ = std::move(boxes).value_or(std::vector<Box>());
    workspace_.repaintCanvases();
}

} // namespace cellarium::gui
