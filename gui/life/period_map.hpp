#pragma once

#include "life/objects/cell_periods.hpp"

#include <QImage>
#include <QWidget>

namespace cellarium::gui {

/// A picture of an oscillator in which each cell has the colour of its period, beside a key to the colours.
class PeriodMap : public QWidget {
public:
    PeriodMap();

    /// It hides while there are no cells.
    void showPeriods(const life::CellPeriods& periods, bool hexagonal);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QImage picture_; ///< Of places in key_, from 1.
    /// The periods and the numbers of their cells, the longest first. A period of 0 stands for all others.
    std::vector<std::pair<std::int64_t, std::int64_t>> key_;
};

} // namespace cellarium::gui
