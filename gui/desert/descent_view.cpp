#include "gui/desert/descent_view.hpp"

#include "desert/story/names.hpp"
#include "desert/view/painter.hpp"
#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"

#include <QPainter>
#include <QToolTip>
#include <ranges>

namespace cellarium::gui {

DescentView::DescentView(std::function<void(std::optional<desert::Genome>)> choose)
    : choose_(std::move(choose)) {
    nameControl(*this, "descent", tr("Tree of descent"));
    setFont(smaller(font()));
    setMinimumHeight(40);
}

void DescentView::setDescent(desert::Descent descent) {
    if (descent != descent_) {
        descent_ = std::move(descent);
        layout_ = layOut(descent_, chosen_);
        update();
    }
}

void DescentView::setChosen(std::optional<desert::Genome> chosen) {
    if (std::exchange(chosen_, chosen) != chosen) {
        layout_ = layOut(descent_, chosen_);
        update();
    }
}

QString DescentView::describe(desert::Genome genome, double presentShare) const {
    const QString introduction = qt(desert::nameAndKindOf(genome));
    const desert::Branch* branch = descent_.find(genome);
    if (branch == nullptr) {
        return tr("%1, is new.").arg(introduction);
    }
    const QString first = shortText(BigInt(branch->first));
    const QString origin =
        branch->parent == desert::Branch::noParent
            ? tr("%1, appeared at step %2.").arg(introduction, first)
            : tr("%1, appeared at step %2, most likely from %3.")
                  .arg(introduction, first, qt(desert::nameOf(descent_.branches[branch->parent].genome)));
    const QString peak = QString::number(100 * std::max(branch->peak, presentShare), 'f', 1);
    return origin + ' ' +
           (presentShare > 0 || descent_.isAlive(*branch)
                ? tr("Its peak so far is %1%.").arg(peak)
                : tr("It reached %1%, and died out at step %2.").arg(peak, shortText(BigInt(branch->last))));
}

QRectF DescentView::plot() const {
    return QRectF(rect()).adjusted(1, 2, -1, -fontMetrics().height() - 4);
}

/// `side` is -1 for its upper edge, 0 for its middle and 1 for its lower edge.
QPointF DescentView::pointOf(const Spindle& spindle, std::size_t share, double side) const {
    const std::int64_t start = descent_.samples.front().step;
    const auto steps = static_cast<double>(std::max<std::int64_t>(1, descent_.samples.back().step - start));
    const auto step = static_cast<double>(descent_.samples[spindle.firstSample + share].step - start);
    const QRectF area = plot();
    return {area.left() + area.width() * step / steps,
            area.top() +
                area.height() * (spindle.middle + side * spindle.shares[share] / 2) / layout_.height};
}

std::optional<desert::Genome> DescentView::speciesAt(QPointF place) const {
    std::optional<desert::Genome> nearest;
    double leastDistance = 5;
    for (const Spindle& spindle : layout_.spindles) {
        for (std::size_t i = 0; i < spindle.shares.size(); ++i) {
            const std::size_t next = std::min(i + 1, spindle.shares.size() - 1);
            const double left = pointOf(spindle, i, 0).x();
            const double right = pointOf(spindle, next, 0).x();
            const double x = std::clamp(place.x(), left, right);
            const auto edgeAt = [&](double side) {
                return std::lerp(pointOf(spindle, i, side).y(), pointOf(spindle, next, side).y(),
                                 right > left ? (x - left) / (right - left) : 0);
            };
            const double distance =
                std::hypot(place.x() - x, std::max({edgeAt(-1) - place.y(), place.y() - edgeAt(1), 0.0}));
            if (distance < leastDistance) {
                leastDistance = distance;
                nearest = spindle.branch.genome;
            }
        }
    }
    return nearest;
}

void DescentView::paintSpindle(QPainter& painter, const Spindle& spindle) const {
    const QColor colour = qt(desert::colourOfSpecies(spindle.branch.genome));
    QPolygonF outline;
    for (std::size_t i = 0; i < spindle.shares.size(); ++i) {
        outline << pointOf(spindle, i, -1);
    }
    for (std::size_t i = spindle.shares.size(); i-- > 0;) {
        outline << pointOf(spindle, i, 1);
    }
    const bool isChosen = spindle.branch.genome == chosen_;
    painter.setOpacity(!chosen_ || isChosen ? 1 : 0.3);
    if (spindle.parent != desert::Branch::noParent) {
        const QPointF start = pointOf(spindle, 0, 0);
        painter.setPen(QPen(palette().color(role::muted), 0));
        painter.drawLine(start, QPointF(start.x(), pointOf(layout_.spindles[spindle.parent], 0, 0).y()));
    }
    painter.setPen(QPen(isChosen ? palette().color(QPalette::WindowText) : colour.darker(125), 0));
    painter.setBrush(colour);
    painter.drawPolygon(outline);
}

/// Where the spindle is thickest for the length of the name, if it is thick enough there.
void DescentView::paintName(QPainter& painter, const Spindle& spindle) const {
    const QString name = qt(desert::nameOf(spindle.branch.genome));
    const double length = fontMetrics().horizontalAdvance(name) + 4;
    QRectF best;
    for (std::size_t first = 0; first < spindle.shares.size(); ++first) {
        const double left = pointOf(spindle, first, 0).x();
        std::size_t thinnest = first;
        std::size_t last = first;
        while (last + 1 < spindle.shares.size() && pointOf(spindle, last, 0).x() < left + length) {
            ++last;
            thinnest = spindle.shares[last] < spindle.shares[thinnest] ? last : thinnest;
        }
        const QRectF room(QPointF(left, pointOf(spindle, thinnest, -1).y()),
                          QPointF(pointOf(spindle, last, 0).x(), pointOf(spindle, thinnest, 1).y()));
        best = room.width() >= length && room.height() > best.height() ? room : best;
    }
    if (best.height() >= 0.7 * fontMetrics().height()) {
        const bool isFaded = chosen_ && chosen_ != spindle.branch.genome;
        const bool isLight = qGray(qt(desert::colourOfSpecies(spindle.branch.genome)).rgb()) > 120;
        painter.setPen(isFaded ? palette().color(role::muted) : QColor(isLight ? Qt::black : Qt::white));
        painter.drawText(best, Qt::AlignCenter | Qt::TextDontClip, name);
    }
}

void DescentView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(palette().color(role::muted));
    if (layout_.spindles.empty()) {
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         tr("The tree of descent will grow here."));
        return;
    }
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignLeft,
                     tr("Step %1").arg(shortText(BigInt(descent_.samples.front().step))));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignRight,
                     shortText(BigInt(descent_.samples.back().step)));
    painter.setPen(palette().color(role::border));
    painter.drawLine(plot().bottomLeft() + QPointF(0, 2), plot().bottomRight() + QPointF(0, 2));
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Spindle& spindle :
         layout_.spindles | std::views::reverse) { // A parent covers the lines that join it.
        paintSpindle(painter, spindle);
    }
    painter.setOpacity(1);
    for (const Spindle& spindle : layout_.spindles) {
        paintName(painter, spindle);
    }
}

void DescentView::mousePressEvent(QMouseEvent* event) {
    choose_(speciesAt(event->position()));
}

bool DescentView::event(QEvent* event) {
    if (const auto* help = dynamic_cast<QHelpEvent*>(event);
        help != nullptr && event->type() == QEvent::ToolTip) {
        const std::optional<desert::Genome> species = speciesAt(help->pos());
        QToolTip::showText(
            help->globalPos(),
            plainTooltip(species ? describe(*species)
                                 : tr("Each branch is a species, as wide as its share of all life. "
                                      "Click one to see where it lives.")));
        return true;
    }
    return QWidget::event(event);
}

} // namespace cellarium::gui
