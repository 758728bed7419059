#include "gui/features/panels/series_view.hpp"

#include "gui/features/panels/plot.hpp"
#include "gui/support/icons.hpp"
#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QTreeWidget>
#include <cmath>
#include <span>

namespace cellarium::gui {
namespace {

/// Empty for what a plot cannot show.
std::optional<double> plottable(const ReadingValue& value) {
    constexpr double largest = 1e300;
    const std::optional<double> number = numberOf(value);
    return number && std::abs(*number) < largest ? number : std::nullopt;
}

/// Keeps the same points of every line, so that areas which lie on each other leave no gaps.
QList<QPointF> everyNthOf(const QList<QPointF>& points, qsizetype stride) {
    QList<QPointF> kept;
    for (qsizetype i = 0; i < points.size(); ++i) {
        if (i % std::max<qsizetype>(stride, 1) == 0 || i + 1 == points.size()) {
            kept << points[i];
        }
    }
    return kept;
}

constexpr int columnsPerReading = 3; ///< Its label, its value and a gap.

/// A reading's own colour is darkened or lightened until it shows on the panel.
QColor colourOfLine(const Reading& reading, std::size_t index, const QPalette& palette) {
    if (!reading.colour) {
        return lineColour(index);
    }
    const QColor own = qt(*reading.colour);
    if (reading.stacked) {
        return own; // An area shows in any colour.
    }
    const bool dark = palette.window().color().lightness() < 128;
    return QColor::fromHsl(own.hslHue(), own.hslSaturation(),
                           dark ? std::max(own.lightness(), 110) : std::min(own.lightness(), 150));
}

/// `swatch` may be invalid, for none. A colour is its own swatch.
void showReading(QTreeWidgetItem& row, int column, const Reading& reading, QColor swatch) {
    row.setText(column, qt(reading.label));
    row.setToolTip(column, plainTooltip(qt(reading.label)));
    row.setText(column + 1, shortText(reading.value));
    row.setTextAlignment(column + 1, Qt::AlignRight | Qt::AlignVCenter);
    row.setToolTip(column + 1, plainTooltip(qt(toText(reading.value))));
    if (const auto* colour = std::get_if<Rgb>(&reading.value)) {
        swatch = qt(*colour);
    }
    if (row.data(column, Qt::UserRole).value<QColor>() != swatch) {
        row.setData(column, Qt::UserRole, swatch);
        row.setIcon(column, swatch.isValid() ? swatchIcon(swatch) : QIcon());
    }
}

} // namespace

SeriesView::SeriesView(Emphasis emphasis)
    : emphasis_(emphasis),
      table_(new QTreeWidget),
      history_(new QWidget),
      header_(new QHBoxLayout),
      title_(plainLabel()),
      charts_(new QComboBox),
      against_(new QComboBox),
      plot_(new Plot) {
    nameControl(*table_, "readings", tr("Readings"));
    plot_->setAccessibleName(tr("Plot"));
    table_->setHeaderHidden(true);
    table_->setRootIsDecorated(false);
    table_->setUniformRowHeights(true);
    table_->setIconSize({12, 12});
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->setFocusPolicy(Qt::TabFocus);
    table_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table_->header()->setStretchLastSection(false);
    table_->header()->setMinimumSectionSize(6);
    table_->setMinimumHeight(20);

    nameControl(*charts_, "chart", tr("Chart"), tr("What to plot"));
    charts_->setFocusPolicy(Qt::TabFocus);
    charts_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    nameControl(*against_, "against", tr("Plot against"),
                tr("What runs along the plot: the step, or a setting of the schedule"));
    against_->setFocusPolicy(Qt::TabFocus);
    against_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    against_->addItem(tr("by step"));
    header_->addWidget(title_, 1);
    header_->addWidget(charts_, 1);
    header_->addWidget(against_);
    auto* historyColumn = new QVBoxLayout(history_);
    historyColumn->setContentsMargins({});
    historyColumn->addLayout(header_);
    historyColumn->addWidget(plot_, 1);
    history_->hide();

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    if (emphasis == Emphasis::Values) {
        column->addWidget(table_, 100);
        column->addWidget(history_, 1);
    } else {
        column->addWidget(history_, 1);
        column->addWidget(table_, 1);
    }
    connect(against_, &QComboBox::activated, this, [this] { fillPlot(); });
    connect(charts_, &QComboBox::activated, this, [this] {
        fillTable();
        fillPlot();
    });
}

void SeriesView::addButton(QWidget* button) {
    header_->addWidget(button);
    setTabOrder(against_, button);
}

void SeriesView::choosePlot(std::string_view plot) {
    constexpr std::string_view joint = " against ";
    const std::size_t split = std::min(plot.find(joint), plot.size());
    const auto reading = std::ranges::find(series_.latest(), plot.substr(0, split), &Reading::key);
    if (!plot.empty() && reading != series_.latest().end() && !reading->chart.empty()) {
        charts_->setCurrentText(qt(reading->chart));
        against_->setCurrentIndex(
            std::max(against_->findData(qt(plot.substr(std::min(split + joint.size(), plot.size())))), 0));
        fillTable();
        fillPlot();
    }
}

void SeriesView::setLogarithmic(Qt::Orientation axis, bool on) {
    logarithmicSteps_ = axis == Qt::Horizontal ? on : logarithmicSteps_;
    plot_->setLogarithmic(axis, on);
    fillPlot();
}

void SeriesView::listScheduledSettings() {
    int row = 1;
    for (const Reading& reading : series_.latest()) {
        if (reading.scheduled && numberOf(reading.value)) {
            if (against_->itemData(row) != qt(reading.key)) {
                against_->insertItem(row, tr("by %1").arg(qt(reading.label).toLower()), qt(reading.key));
            }
            ++row;
        }
    }
    while (against_->count() > row) {
        against_->removeItem(row);
    }
    against_->setVisible(row > 1);
}

void SeriesView::setSeries(const runner::Series& series, bool plotted, Readings means) {
    series_ = series;
    means_ = std::move(means);
    listCharts();
    listScheduledSettings();
    plotted_ = plotted && charts_->count() > 0;
    history_->setVisible(plotted_);
    fillTable();
    if (plotted_) {
        replot_.request();
    }
}

void SeriesView::listCharts() {
    const QString shown = charts_->currentText();
    for (int i = series_.latest().empty() ? 0 : charts_->count(); i-- > 0;) {
        if (std::ranges::count(series_.latest(), charts_->itemText(i).toStdString(), &Reading::chart) == 0) {
            charts_->removeItem(i);
        }
    }
    int listed = 0;
    for (const Reading& reading : series_.latest()) {
        const int row = charts_->findText(qt(reading.chart));
        if (!reading.chart.empty() && row < 0) {
            charts_->insertItem(listed++, qt(reading.chart));
        }
        listed = std::max(listed, row + 1);
    }
    if (charts_->currentText() != shown) { // That one is gone.
        charts_->setCurrentIndex(0);
    }
    charts_->setVisible(charts_->count() > 1);
    title_->setVisible(charts_->count() == 1);
    title_->setText(charts_->currentText());
}

bool SeriesView::isPlotted(const Reading& reading) const {
    return plotted_ && qt(reading.chart) == charts_->currentText();
}

int SeriesView::rowsFor(std::size_t readings) {
    constexpr std::size_t mostInOneColumn = 10;
    return static_cast<int>(readings > mostInOneColumn ? (readings + 1) / 2 : readings);
}

void SeriesView::fillTable() {
    std::vector<const Reading*> listed;
    for (const Reading& reading : means_.empty() ? series_.latest() : means_) {
        if (!reading.label.empty() &&
            (emphasis_ == Emphasis::Values || reading.chart.empty() || isPlotted(reading))) {
            listed.push_back(&reading);
        }
    }
    if (emphasis_ == Emphasis::History) { // The legend lies next to its plot.
        std::ranges::stable_partition(listed, [this](const Reading* reading) { return isPlotted(*reading); });
    }
    const int count = static_cast<int>(listed.size());
    const int rows = emphasis_ == Emphasis::Values ? rowsFor(listed.size()) : count;
    if (std::exchange(listedCount_, count) != count) {
        table_->clear();
        table_->setColumnCount(rows < count ? 2 * columnsPerReading - 1 : columnsPerReading - 1);
        for (int column = 0; column < table_->columnCount(); ++column) {
            const bool isLabel = column % columnsPerReading == 0;
            table_->header()->setSectionResizeMode(column, isLabel ? QHeaderView::Stretch
                                                                   : QHeaderView::ResizeToContents);
        }
        while (table_->topLevelItemCount() < rows) {
            new QTreeWidgetItem(table_);
        }
    }
    std::size_t lines = 0;
    for (int i = 0; i < count; ++i) {
        const Reading& reading = *listed[i];
        showReading(*table_->topLevelItem(i % rows), i / rows * columnsPerReading, reading,
                    isPlotted(reading) ? colourOfLine(reading, lines++, palette()) : QColor());
    }
    if (constexpr int fewRows = 6; emphasis_ == Emphasis::Values && rows > 0) { // So few never scroll.
        table_->setMinimumHeight(rows <= fewRows ? rows * table_->sizeHintForRow(0) + 2 : 20);
    }
    // The table takes what its rows need, and leaves the rest to the plot.
    table_->setMaximumHeight(plotted_ && rows > 0 ? rows * table_->sizeHintForRow(0) + 2 : QWIDGETSIZE_MAX);
}

void SeriesView::fillPlot() {
    std::vector<Plot::Line> lines;
    QList<QPointF> stack; // The top of the areas so far.
    const Readings& readings = series_.latest();
    const std::string key = against_->currentData().toString().toStdString();
    const auto along = key.empty() ? readings.end() : std::ranges::find(readings, key, &Reading::key);
    const bool byStep = along == readings.end();
    bool isSwitch = false;
    constexpr std::size_t mostLines = 32; // More would take long to draw, and could not be told apart.
    for (std::size_t i = 0; i < readings.size() && lines.size() < mostLines; ++i) {
        if (!isPlotted(readings[i])) {
            continue;
        }
        QList<QPointF> points;
        for (const auto& sample : series_.samples()) {
            if (const auto x = plottable(byStep ? sample->step : sample->values[along - readings.begin()]),
                y = plottable(sample->values[i]);
                x && y) {
                points.emplace_back(*x, *y);
            }
        }
        if (byStep && readings[i].stacked) {
            points =
                everyNthOf(points, logarithmicSteps_ ? 1 : points.size() / std::max(plot_->width(), 100));
            for (qsizetype at = 0; at < std::min(stack.size(), points.size()); ++at) {
                points[at].ry() = std::min(points[at].y() + stack[at].y(), 1.0);
            }
            stack = points;
        }
        isSwitch = std::holds_alternative<bool>(readings[i].value);
        lines.push_back({colourOfLine(readings[i], lines.size(), palette()), points});
    }
    using enum Plot::Shape;
    plot_->setLines(std::move(lines), !byStep ? Paths : !stack.empty() ? Areas : isSwitch ? Switch : Lines);
}

} // namespace cellarium::gui
