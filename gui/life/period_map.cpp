#include "gui/life/period_map.hpp"

#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"

#include <QPainter>
#include <ranges>

namespace cellarium::gui {
namespace {

QString textOfPeriod(std::int64_t period, std::int64_t cells) {
    const QString name = period == 0   ? QWidget::tr("Others")
                         : period == 1 ? QWidget::tr("Still")
                                       : QWidget::tr("Period %1").arg(shortText(BigInt(period)));
    return QString("%1: %2").arg(name, shortText(BigInt(cells)));
}

} // namespace

PeriodMap::PeriodMap() {
    nameControl(*this, "period-map", tr("The period of each cell"),
                tr("The period of each cell, and how many cells have it"));
    setFont(smaller(font()));
}

void PeriodMap::showPeriods(const life::CellPeriods& periods, bool hexagonal) {
    setVisible(!periods.cells.empty());
    if (periods.cells.empty()) {
        return;
    }
    constexpr std::size_t mostColours = 6;
    const auto counts = periods.counts();
    std::map<std::int64_t, std::size_t> places;
    key_.clear();
    for (const auto& [period, count] : counts | std::views::reverse) {
        if (key_.size() < mostColours || period == 1) {
            key_.emplace_back(period, 0);
        } else {
            key_.back().first = 0;
        }
        key_.back().second += count;
        places[period] = key_.size();
    }
    QStringList words;
    for (const auto& [period, count] : key_) {
        words << textOfPeriod(period, count);
    }
    setAccessibleDescription(words.join(", "));

    constexpr QSizeF room(130, 96);
    constexpr double largestCell = 8;
    const Rect box = life::boundsOf(periods.cells);
    const double slant = hexagonal ? 0.5 : 0; // Each row lies so much to the left of the one above.
    const QSizeF extent(static_cast<double>(box.width) + slant * static_cast<double>(box.height - 1),
                        static_cast<double>(box.height));
    const double fitting =
        std::min({room.width() / extent.width(), room.height() / extent.height(), largestCell});
    const double scale = fitting < 1 ? fitting : std::floor(fitting);
    const int side = scale >= 4 ? static_cast<int>(scale) - 1 : std::max(static_cast<int>(scale), 1);
    picture_ = QImage((extent * scale).toSize() + QSize(1, 1), QImage::Format_Indexed8);
    picture_.fill(0U);
    for (std::size_t i = 0; i < periods.cells.size(); ++i) {
        const Point cell = periods.cells[i];
        const auto left = static_cast<int>(scale * (static_cast<double>(cell.x - box.x) +
                                                    slant * static_cast<double>(box.bottom() - 1 - cell.y)));
        const auto top = static_cast<int>(scale * static_cast<double>(cell.y - box.y));
        for (int row = top; row < top + side; ++row) {
            std::fill_n(picture_.scanLine(row) + left, side, static_cast<uchar>(places[periods.periods[i]]));
        }
    }
    setFixedHeight(std::max(picture_.height(), static_cast<int>(key_.size()) * fontMetrics().height()));
    update();
}

void PeriodMap::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QList<QRgb> colours{0};
    const int line = fontMetrics().height();
    QRect row(picture_.width() + line, (height() - static_cast<int>(key_.size()) * line) / 2, width(), line);
    painter.setPen(palette().color(role::muted));
    for (const auto& [period, count] : key_) {
        // The second colour of lines is grey, which here is for cells that never change.
        const QColor colour = lineColour(period == 1 ? 1 : colours.size() == 1 ? 0 : colours.size());
        colours << colour.rgb();
        painter.fillRect(row.left(), row.center().y() - line / 4, line / 2, line / 2, colour);
        painter.drawText(row.adjusted(line, 0, 0, 0), Qt::AlignVCenter, textOfPeriod(period, count));
        row.translate(0, line);
    }
    picture_.setColorTable(colours);
    painter.drawImage(0, (height() - picture_.height()) / 2, picture_);
}

} // namespace cellarium::gui
