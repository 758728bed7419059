#include "gui/panels/plot.hpp"

#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"

#include <QAreaSeries>
#include <QBoxLayout>
#include <QCategoryAxis>
#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <cmath>

namespace cellarium::gui {
namespace {

/// 0.25, 1500, 20k, 3.5M, 1e21: with as many digits as tell ticks `spacing` apart.
QString tickText(double value, double spacing) {
    if (std::abs(value) < spacing / 2) {
        return "0";
    }
    const int digits = std::clamp(
        static_cast<int>(std::floor(std::log10(std::abs(value))) - std::floor(std::log10(spacing))) + 1, 1,
        12);
    const double size = std::abs(value);
    if (size >= 1e15 || size < 1e-4) {
        return QString::number(value, 'g', digits).remove('+');
    }
    for (const auto& [unit, letter] : {std::pair{1e12, 'T'}, {1e9, 'G'}, {1e6, 'M'}, {1e3, 'k'}}) {
        if (size >= unit && spacing >= unit / 10) {
            return QString::number(value / unit, 'g', std::max(digits, 3)) + letter;
        }
    }
    return QString::number(value, 'g', 12);
}

/// The values along one axis.
struct AxisSpan {
    double low = INFINITY;
    double high = -INFINITY;
    bool whole = true;

    void include(double value) {
        low = std::min(low, value);
        high = std::max(high, value);
        whole = whole && value == std::floor(value);
    }
};

/// Sets the range, and labels round numbers within it. If `rounded`, it grows to the ticks on either side.
void fitAxis(QCategoryAxis& axis, const AxisSpan& span, int ticks, bool rounded) {
    double low = span.low;
    double high = span.high;
    if (high - low <= std::abs(high) * 1e-9) {
        const double margin = high == 0 ? 1 : std::abs(high) / 10;
        low -= low == 0 ? 0 : margin;
        high += margin;
    }
    const double rough = (high - low) / ticks;
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    const double multiple = rough > 5 * decade ? 10 : rough > 2 * decade ? 5 : rough > decade ? 2 : 1;
    const double spacing = std::max(multiple * decade, span.whole ? 1.0 : 0.0);
    if (rounded) {
        low = std::floor(low / spacing) * spacing;
        high = std::ceil(high / spacing) * spacing;
    }
    QStringList labels;
    QList<double> places;
    for (double i = std::ceil(low / spacing - 1e-6); i * spacing <= high + spacing * 1e-6; ++i) {
        places << std::clamp(i * spacing, low, high);
        labels << tickText(i * spacing, spacing);
    }
    if (labels != axis.categoriesLabels()) {
        for (const QString& label : axis.categoriesLabels()) {
            axis.remove(label);
        }
        axis.setStartValue(low - spacing);
        for (qsizetype i = 0; i < labels.size(); ++i) {
            axis.append(labels[i], places[i]);
        }
    }
    axis.setRange(low, high);
}

} // namespace

struct Plot::Parts {
    QChart* chart = new QChart;
    QCategoryAxis* x = new QCategoryAxis;
    QCategoryAxis* y = new QCategoryAxis;
    std::vector<QLineSeries*> lines;
    bool filled = false; ///< Each line is then the top of an area, and the chart holds the areas.
};

Plot::Plot() : parts_(std::make_unique<Parts>()) {
    QChart& chart = *parts_->chart;
    chart.legend()->hide();
    chart.setBackgroundRoundness(0);
    chart.setMargins({2, 8, 16, 0});
    chart.layout()->setContentsMargins(0, 0, 0, 0);
    chart.addAxis(parts_->x, Qt::AlignBottom);
    chart.addAxis(parts_->y, Qt::AlignLeft);
    for (QCategoryAxis* axis : {parts_->x, parts_->y}) {
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setLabelsFont(smaller(font()));
        axis->setTruncateLabels(false);
        axis->setLineVisible(false);
    }
    parts_->x->setGridLineVisible(false);

    auto* view = new QChartView(&chart);
    view->setFrameShape(QFrame::NoFrame);
    view->setRenderHint(QPainter::Antialiasing);
    view->setFocusPolicy(Qt::NoFocus);
    view->setAcceptDrops(false);
    view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(view);
    setObjectName("plot");
    setMinimumHeight(80);
    applyPalette();
}

Plot::~Plot() = default;

void Plot::setLines(const std::vector<Line>& lines, Shape shape) {
    auto& series = parts_->lines;
    const bool filled = shape == Shape::Areas;
    if (series.size() != lines.size() || filled != parts_->filled) {
        parts_->chart->removeAllSeries();
        parts_->filled = filled;
        series.assign(lines.size(), nullptr);
        for (std::size_t i = 0; i < lines.size(); ++i) {
            QLineSeries* line = series[filled ? lines.size() - 1 - i : i] = new QLineSeries;
            line->setMarkerSize(3);
            QAbstractSeries* shown = line;
            if (filled) {
                shown = new QAreaSeries(line);
                line->setParent(shown);
            }
            parts_->chart->addSeries(shown);
            shown->attachAxis(parts_->x);
            shown->attachAxis(parts_->y);
        }
    }

    AxisSpan across;
    AxisSpan up;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        series[i]->clear(); // Or each change of an axis would lay the old points out again.
        for (const QPointF& point : lines[i].points) {
            across.include(point.x());
            up.include(point.y());
        }
    }
    if (across.low > across.high) {
        across.include(0);
    }
    if (up.low > up.high || filled) {
        up.include(0);
    }
    if (shape != Shape::Paths) {
        across.include(across.low + 10);
    }
    fitAxis(*parts_->x, across, std::max(3, width() / 80), false);
    fitAxis(*parts_->y, up, std::clamp(height() / 32, 2, 6), true);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        series[i]->setPen(QPen(lines[i].colour, 1.5, Qt::SolidLine, Qt::SquareCap, Qt::BevelJoin));
        series[i]->setPointsVisible(lines[i].points.size() == 1); // One point makes no line.
        series[i]->replace(lines[i].points);
        if (auto* area = qobject_cast<QAreaSeries*>(series[i]->parent())) {
            area->setBrush(lines[i].colour);
            area->setPen(QPen(lines[i].colour, 0));
        }
    }
}

qsizetype Plot::pointCount() const {
    return parts_->lines.empty() ? 0 : parts_->lines.front()->count();
}

void Plot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        applyPalette();
    }
}

void Plot::applyPalette() {
    parts_->chart->setBackgroundBrush(palette().window());
    parts_->chart->setBackgroundPen(QPen(palette().window(), 2));
    parts_->y->setGridLineColor(palette().color(QPalette::Midlight));
    parts_->x->setLabelsColor(palette().color(role::muted));
    parts_->y->setLabelsColor(palette().color(role::muted));
}

} // namespace cellarium::gui
