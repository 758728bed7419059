#include "gui/shell/canvas/canvas.hpp"

#include "gui/shell/canvas/drawing.hpp"
#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"

#include <QMouseEvent>
#include <QPainter>

namespace cellarium::gui {
namespace {

constexpr double worldShare = 0.96;      ///< Of the canvas, for a fitted world with edges.
constexpr double patternShare = 0.7;     ///< For a pattern that is followed, which needs room to grow.
constexpr double fittedShare = 0.9;      ///< For a pattern or a selection that is fitted once.
constexpr double largestFittedCell = 16; ///< In pixels, so that a tiny pattern has room around it.
constexpr double mostDetailPixels = 1920 * 1200;

} // namespace

std::optional<Box> liveCells(const runner::Frame& frame) {
    for (const Reading& reading : frame.statistics.latest()) {
        if (const auto* box = std::get_if<Box>(&reading.value)) {
            return *box;
        }
    }
    return std::nullopt;
}

Canvas::Canvas(Session& session, Projection projection)
    : session_(session),
      projection_(projection),
      viewportIndex_(session.viewpoint().addViewport()),
      camera_(session.kind().continuous) {
    nameControl(*this, "canvas", tr("Canvas"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(120, 100);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);

    QObject::connect(&session, &Session::frameArrived, this, [this] { showFrame(); });
    QObject::connect(&session, &Session::settingsChanged, this, [this] { update(); });
    QObject::connect(&session.viewpoint(), &Viewpoint::probeMoved, this, [this] { update(); });
    QObject::connect(&session.viewpoint(), &Viewpoint::focusMoved, this, [this] { applyCamera(); });
    QObject::connect(&session, &Session::worldReplaced, this, [this] { fit(); });
    QObject::connect(&session, &Session::edgesChanged, this, [this] {
        if (staysFitted_ && edges()) {
            fit();
        }
        update();
    });
}

Position Canvas::cellAt(QPointF point) const {
    const auto [column, row] = camera_.cellAt(point);
    return positionOnSlice(projection_, column, row, session_.viewpoint().focus(),
                           session_.frame().extent.depth);
}

Box Canvas::onSlice(const Position& cell) const {
    const BigInt row = projection_ == Projection::Top ? cell.y : session_.frame().extent.depth - 1 - cell.z;
    return {projection_ == Projection::Side ? cell.y : cell.x, row, 1, 1};
}

bool Canvas::isOnSlice(const Position& cell) const {
    return cell.*axisAcross(projection_) == session_.viewpoint().focus().*axisAcross(projection_);
}

std::optional<Box> Canvas::edges() const {
    return edgesOfSlice(session_.frame().extent, projection_);
}

std::optional<Box> Canvas::limits() const {
    const std::vector<Side>& sides = session_.frame().extent.sides;
    if (edges() || sides.empty()) {
        return edges();
    }
    return Box::between(sides.front().from.x, sides.front().from.y, sides.back().to.x, sides.back().to.y);
}

QRectF Canvas::squareOf(const Position& cell) const {
    const QRectF around = camera_.toWidget(onSlice(cell));
    const double lean = camera_.isHexagonal() ? around.width() / 6 : 0;
    return around.adjusted(lean, 0, -lean, 0);
}

void Canvas::setTool(Tool* tool) {
    tool_ = tool;
    toolIsDown_ = false;
    setCursor(tool->cursor(*this));
    update();
}

void Canvas::setGridShown(bool shown) {
    gridShown_ = shown;
    update();
}

void Canvas::setCovered(bool covered) {
    isCovered_ = covered;
    applyCamera();
}

void Canvas::pan(QPointF shift) {
    camera_.pan(shift);
    noteUserMove();
}

void Canvas::zoom(int notches, QPointF fixed) {
    constexpr double smallestWorld = 24; // In pixels. A smaller one would be hard to find again.
    for (; notches > 0; --notches) {
        camera_.zoomIn(fixed);
    }
    for (; notches < 0; ++notches) {
        const auto box = edges();
        if (box && std::max(box->width, box->height).toDouble() * camera_.cellSize() < smallestWorld) {
            break;
        }
        camera_.zoomOut(fixed);
    }
    noteUserMove();
}

void Canvas::fit() {
    camera_.setHexagonal(session_.frame().extent.hexagonal);
    if (const auto box = edges()) {
        camera_.fit(*box, worldShare, height());
    } else {
        camera_.fit(session_.frame().content.value_or(Box{0, 0, 1, 1}), fittedShare, largestFittedCell,
                    false);
    }
    staysFitted_ = true;
    applyCamera();
}

void Canvas::fit(const Box& cells) {
    camera_.fit(cells, fittedShare, 3 * largestFittedCell, false);
    noteUserMove();
}

void Canvas::centreOn(const Position& cell) {
    camera_.centreOn(onSlice(cell));
    noteUserMove();
}

void Canvas::showActualSize() {
    camera_.setActualSize();
    noteUserMove();
}

void Canvas::follow() {
    const std::optional<Box> cells = liveCells(session_.frame());
    if (!cells) {
        return;
    }
    Camera fitted = camera_;
    fitted.fit(*cells, patternShare, largestFittedCell);
    if (const auto box = edges()) { // There is nothing to gain from going further out than the whole world.
        Camera whole = camera_;
        whole.fit(*box, worldShare, height());
        if (fitted.cellSize() <= whole.cellSize()) {
            fit();
            return;
        }
    }
    const QRectF room =
        QRectF(rect()).adjusted(width() * 0.1, height() * 0.1, -width() * 0.1, -height() * 0.1);
    const QRectF shown = camera_.toWidget(*cells);
    const bool outgrown = shown.width() > room.width() || shown.height() > room.height();
    const bool shrunk = fitted.level() + 1 < camera_.level() || fitted.cellSize() > 3 * camera_.cellSize();
    if (outgrown || shrunk || !shown.adjusted(0, 0, 1, 1).intersects(rect())) {
        camera_ = fitted;
    } else {
        camera_.pan(
            {std::max(0.0, room.left() - shown.left()) + std::min(0.0, room.right() - shown.right()),
             std::max(0.0, room.top() - shown.top()) + std::min(0.0, room.bottom() - shown.bottom())});
    }
    staysFitted_ = false;
    applyCamera();
}

void Canvas::reveal(const Position& cell) {
    if (!QRectF(rect()).contains(squareOf(cell).center())) {
        centreOn(cell);
    }
}

void Canvas::noteUserMove() {
    staysFitted_ = false;
    applyCamera();
    movedByUser();
}

void Canvas::fitScreen() {
    pixelRatio_ = devicePixelRatio();
    camera_.setScreen(size(), pixelRatio_);
    if (staysFitted_) {
        fit();
    } else {
        applyCamera();
    }
}

void Canvas::applyCamera() {
    Viewport viewport = camera_.viewport();
    viewport.projection = projection_;
    viewport.focus = session_.viewpoint().focus();
    if (viewport.level == 0) {
        // About a pixel for each of the screen's, unless those are too many for land at 60 frames a second.
        const double sharpness = session_.kind().isLand
                                     ? std::min(pixelRatio_, std::sqrt(mostDetailPixels / width() / height()))
                                     : pixelRatio_;
        viewport.detail = std::clamp(qRound(camera_.cellSize() * sharpness), 1, Viewport::mostDetail);
    }
    session_.viewpoint().setViewport(viewportIndex_, isCovered_ ? Viewport() : viewport);
    if (pointer_) {
        track(pointer_->point, pointer_->modifiers);
    }
    update();
    cameraMoved();
}

void Canvas::showFrame() {
    const Extent& extent = session_.frame().extent;
    if (extent.hexagonal != camera_.isHexagonal()) {
        camera_.setHexagonal(extent.hexagonal);
        staysFitted_ ? fit() : applyCamera();
    }
    // From one step to the next, nothing changes outside the edges.
    const auto& viewports = session_.frame().request.viewports;
    const bool sameView =
        viewportIndex_ < viewports.size() &&
        std::exchange(shownViewport_, viewports[viewportIndex_]) == viewports[viewportIndex_];
    const auto box = edges();
    update(box && sameView && !extent.hexagonal ? camera_.toWidget(*box).adjusted(-4, -4, 4, 4).toRect()
                                                : rect());
}

void Canvas::track(QPointF point, Qt::KeyboardModifiers modifiers) {
    pointer_ = {cellAt(point), point, modifiers};
    session_.viewpoint().setHovered(pointer_->cell);
    if (tool_) {
        setCursor(tool_->cursor(*this));
    }
    update();
}

void Canvas::drawWorld(QPainter& painter) const {
    const runner::Frame& frame = session_.frame();
    const Image& picture = *frame.pictures[viewportIndex_];
    const Viewport& painted = frame.request.viewports[viewportIndex_];
    const bool continuous = session_.kind().continuous;
    const bool categories = session_.kind().views[frame.style.view].scales.empty();
    const bool hasSquares = !session_.kind().isLand || picture.width() <= painted.width;
    const bool close = hasSquares && camera_.cellSize() >= (continuous ? 20 : 5);
    const std::optional<Box> box = limits();
    if (camera_.isHexagonal()) {
        if (!box && !picture.pixels().empty()) {
            painter.fillRect(rect(), groundColour(picture));
        }
        drawAsHexagons(painter, camera_, picture, painted.left, painted.top, painted.level,
                       close && gridShown_);
    } else {
        drawPicture(painter, camera_, picture, painted, box, continuous && !close && !categories);
        if (partsCells()) {
            drawGrid(painter, camera_, box, ground_());
        }
        if (close && gridShown_) {
            drawGrid(painter, camera_, box);
        }
        if (const auto& regions = frame.regions[viewportIndex_]) {
            drawBorders(painter, camera_, *regions, painted);
        }
    }
    const std::vector<Side>& sides = frame.extent.sides;
    if (camera_.isHexagonal() || std::ranges::any_of(sides, &Side::join)) {
        drawSides(painter, camera_, sides, palette().color(role::muted));
    } else if (box) {
        drawEdges(painter, camera_.toWidget(*box), palette().color(role::muted));
    }
}

void Canvas::paintEvent(QPaintEvent* /*event*/) {
    if (pixelRatio_ != devicePixelRatio()) {
        fitScreen(); // The window has moved to another screen.
    }
    QPainter painter(this);
    painter.fillRect(rect(), palette().color(role::backdrop));
    if (viewportIndex_ >= session_.frame().pictures.size()) {
        return;
    }
    drawWorld(painter);
    const auto isolated = [&](const auto& draw) {
        painter.save();
        draw(*this, painter);
        painter.restore();
    };
    std::ranges::for_each(overlays_, isolated);
    if (tool_) {
        isolated(std::bind_front(&Tool::paint, tool_.data()));
    }
    if (const auto& pinned = session_.viewpoint().pinned(); pinned && isOnSlice(*pinned)) {
        drawMarker(painter, squareOf(*pinned), palette().color(role::accent));
    }
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) {
    fitScreen();
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    track(event->position(), event->modifiers());
    const Pointer pointer = *pointer_;
    if (event->button() == Qt::RightButton) {
        const auto& pinned = session_.viewpoint().pinned();
        const bool onPin =
            pinned && isOnSlice(*pinned) && markerAround(squareOf(*pinned)).contains(pointer.point);
        session_.viewpoint().setPinned(onPin ? std::nullopt : std::optional(pointer.cell));
    } else if (event->button() == Qt::LeftButton && tool_) {
        toolIsDown_ = true;
        tool_->press(*this, pointer);
    }
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::MiddleButton) && pointer_) {
        pan(event->position() - pointer_->point);
    }
    track(event->position(), event->modifiers());
    if (toolIsDown_ && tool_) {
        tool_->drag(*this, Pointer(*pointer_));
    }
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && std::exchange(toolIsDown_, false) && tool_) {
        tool_->release(*this, {cellAt(event->position()), event->position(), event->modifiers()});
        track(event->position(), event->modifiers());
    }
}

void Canvas::wheelEvent(QWheelEvent* event) {
    wheelRest_ += event->angleDelta().y(); // Touchpads send parts of a notch.
    const int notches = wheelRest_ / QWheelEvent::DefaultDeltasPerStep;
    wheelRest_ %= QWheelEvent::DefaultDeltasPerStep;
    if (notches != 0) {
        zoom(notches, event->position());
    }
}

void Canvas::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    session_.viewpoint().setHovered(std::nullopt);
    update();
}

} // namespace cellarium::gui
