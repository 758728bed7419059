#pragma once

#include "gui/support/throttle.hpp"
#include "runner/series.hpp"

#include <QCoreApplication>
#include <QWidget>

class QComboBox;
class QHBoxLayout;
class QLabel;
class QTreeWidget;

namespace cellarium::gui {

class Plot;

/// The latest readings of a Series as a table, and the history of one chart's readings as a plot.
/// The table is the plot's legend.
class SeriesView : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(SeriesView)

public:
    enum class Emphasis {
        Values, ///< The table comes first and lists everything.
        History ///< The plot comes first, and the table leaves out what belongs to other charts.
    };

    explicit SeriesView(Emphasis emphasis);

    /// The table shows any `means` in place of the latest readings.
    void setSeries(const runner::Series& series, bool plotted, Readings means = {});
    /// By keys, as in Notes::plot. What the series lacks is ignored.
    void choosePlot(std::string_view plot);
    void setLogarithmic(Qt::Orientation axis, bool on);
    /// Beside the list of charts.
    void addButton(QWidget* button);

    /// The rows that the table needs with the emphasis on values: many readings stand side by side.
    [[nodiscard]] static int rowsFor(std::size_t readings);

private:
    void listCharts();
    void listScheduledSettings();
    void fillTable();
    void fillPlot();
    [[nodiscard]] bool isPlotted(const Reading& reading) const;

    Emphasis emphasis_;
    runner::Series series_{0, runner::Series::WhenFull::Thin};
    bool plotted_ = false;
    int listedCount_ = 0; ///< The readings that the table has places for.
    QTreeWidget* table_;
    QWidget* history_;
    QHBoxLayout* header_;
    QLabel* title_; ///< In place of a list of one chart.
    QComboBox* charts_;
    QComboBox* against_;
    Readings means_;
    bool logarithmicSteps_ = false;
    Plot* plot_;
    Throttle replot_{std::chrono::milliseconds(300), [this] { fillPlot(); }};
};

} // namespace cellarium::gui
