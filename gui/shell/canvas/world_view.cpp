#include "gui/shell/canvas/world_view.hpp"

#include "gui/shell/canvas/drawing.hpp"
#include "gui/shell/canvas/tilted_view.hpp"
#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QGridLayout>
#include <QSlider>

namespace cellarium::gui {
namespace {

/// Shows where the other two slices cut this one.
void drawSliceLines(const Canvas& canvas, QPainter& painter) {
    const std::optional<Box>& edges = canvas.session().frame().extent.edges;
    const std::int64_t depth = canvas.session().frame().extent.depth;
    if (!edges || canvas.session().kind().dimensions != 3) {
        return;
    }
    const QRectF world = canvas.squareOf({edges->x, edges->y, 0}) |
                         canvas.squareOf({edges->right() - 1, edges->bottom() - 1, depth - 1});
    const QPointF point =
        canvas.squareOf(canvas.session().viewpoint().focus()).center().toPoint() + QPointF(0.5, 0.5);
    const double gap = std::max(6.0, canvas.camera().cellSize() / 2 + 5); // The chosen cell stays clear.
    painter.setClipRect(world);
    painter.setOpacity(0.55);
    drawContrasting(painter, [&] {
        painter.drawLine(QPointF(0, point.y()), point - QPointF(gap, 0));
        painter.drawLine(point + QPointF(gap, 0), QPointF(canvas.width(), point.y()));
        painter.drawLine(QPointF(point.x(), 0), point - QPointF(0, gap));
        painter.drawLine(point + QPointF(0, gap), QPointF(point.x(), canvas.height()));
    });
}

QWidget* titledPane(const QString& title, std::initializer_list<QWidget*> controls, QWidget* picture) {
    auto* header = new QWidget;
    header->setFixedHeight(header->fontMetrics().height() + 12);
    auto* row = new QHBoxLayout(header);
    row->setContentsMargins(10, 0, 10, 0);
    QLabel* heading = headingLabel(title);
    row->addWidget(heading);
    // The arrows and Page Up and Down act on one picture, so its title shows which.
    QObject::connect(qApp, &QApplication::focusChanged, heading, [=](const QWidget*, const QWidget* now) {
        heading->setForegroundRole(now == picture ? role::accent : QPalette::WindowText);
    });
    row->addStretch();
    for (QWidget* control : controls) {
        row->addWidget(control);
    }
    auto* pane = new QWidget;
    pane->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* column = new QVBoxLayout(pane);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(header);
    column->addWidget(picture);
    return pane;
}

} // namespace

WorldView::WorldView(Session& session) : session_(session) {
    setMinimumSize(320, 240);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(2);
    grid->setVerticalSpacing(0);
    if (isDeep() || session.kind().settings.defaultsFor) { // Settings may give it depth.
        QWidget* top = slicePane(Projection::Top, tr("Top"));
        grid->addWidget(top, 0, 0);
        grid->addWidget(slicePane(Projection::Front, tr("Front")), 1, 0);
        grid->addWidget(slicePane(Projection::Side, tr("Side")), 1, 1);
        volume_ = new VolumeView(session);
        QLabel* hint = noteLabel(tr("Drag to turn"));
        hint->setWordWrap(false);
        grid->addWidget(titledPane(tr("Volume"), {hint}, volume_), 0, 1);
        const auto arrange = [this, grid, top] {
            top->layout()->itemAt(0)->widget()->setVisible(isDeep()); // Its title.
            canvases_.front()->setAccessibleName(isDeep() ? tr("Top") : Canvas::tr("Canvas"));
            for (int pane = 1; pane < grid->count(); ++pane) {
                grid->itemAt(pane)->widget()->setVisible(isDeep());
            }
        };
        connect(&session, &Session::kindChanged, this, arrange);
        arrange();
    } else {
        grid->addWidget(canvases_.emplace_back(new Canvas(session, Projection::Top)), 0, 0);
    }
    if (session.kind().isLand) {
        tilted_ = new TiltedView(*canvases_.front());
        grid->addWidget(tilted_, 0, 0);
    }
    setFocusProxy(canvases_.front());
}

void WorldView::setTilted(bool tilted) {
    tilted_->setVisible(tilted);
    canvases_.front()->setCovered(tilted);
}

VolumeView* WorldView::tilted() const {
    return tilted_ != nullptr && !tilted_->isHidden() ? tilted_ : nullptr;
}

QWidget* WorldView::slicePane(Projection projection, const QString& title) {
    Canvas* canvas = canvases_.emplace_back(new Canvas(session_, projection));
    canvas->setAccessibleName(title);
    canvas->addOverlay(drawSliceLines);

    const auto axis = axisAcross(projection);
    const QChar axisName = axis == &Position::z ? 'z' : axis == &Position::y ? 'y' : 'x';
    QLabel* place = noteLabel();
    place->setWordWrap(false);
    auto* slider = new QSlider(Qt::Horizontal);
    nameControl(*slider, QString("slice-") + axisName, tr("%1 slice").arg(title),
                tr("Where the slice lies  (Page Up, Page Down)"));
    slider->setFocusPolicy(Qt::NoFocus);
    slider->setFixedWidth(140);
    connect(slider, &QSlider::valueChanged, this, [this, axis](int value) {
        Position focus = session_.viewpoint().focus();
        focus.*axis = value;
        session_.viewpoint().setFocus(focus);
    });
    QObject::connect(&session_.viewpoint(), &Viewpoint::focusMoved, this,
                     [this, axis, axisName, slider, place] {
                         const std::optional<Box>& edges = session_.frame().extent.edges;
                         const std::int64_t depth = session_.frame().extent.depth;
                         const auto along = [&](const Position& cell) {
                             return static_cast<int>((cell.*axis).toDouble());
                         };
                         const QSignalBlocker quiet(slider);
                         slider->setRange(along({edges->x, edges->y, 0}),
                                          along({edges->right(), edges->bottom(), depth}) - 1);
                         slider->setValue(along(session_.viewpoint().focus()));
                         place->setText(QString("%1 = %2").arg(axisName).arg(slider->value()));
                     });
    return titledPane(title, {place, slider}, canvas);
}

Canvas& WorldView::currentCanvas() const {
    const auto focused = std::ranges::find(canvases(), focusWidget());
    return focused == canvases().end() ? *canvases_.front() : **focused;
}

bool WorldView::focusNextPicture() const {
    QList<QWidget*> pictures(canvases().begin(), canvases().end());
    pictures << volume();
    const qsizetype current = pictures.indexOf(QApplication::focusWidget());
    QWidget* next = current < 0 ? nullptr : pictures.value(current + 1);
    if (next != nullptr) {
        next->setFocus(Qt::TabFocusReason);
    }
    return next != nullptr;
}

void WorldView::moveSlice(int cells) {
    Position focus = session_.viewpoint().focus();
    focus.*axisAcross(currentCanvas().projection()) += cells;
    session_.viewpoint().setFocus(focus);
}

} // namespace cellarium::gui
