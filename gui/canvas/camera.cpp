#include "gui/canvas/camera.hpp"

#include "base/text.hpp"

#include <QString>
#include <array>
#include <cmath>

namespace cellarium::gui {
namespace {

constexpr std::array<double, 14> zoomNotches{1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128};
constexpr int furthestLevel = maximumCountBits + 64;

} // namespace

void Camera::setScreen(QSizeF size, double pixelRatio) {
    size_ = size;
    pixelRatio_ = pixelRatio;
}

BigInt Camera::toDistance(double logicalPixels) const {
    return BigInt(std::llround(std::ldexp(logicalPixels * pixelRatio_ / magnification_, fractionBits)))
           << level_;
}

double Camera::toLogical(const BigInt& distance, double halfScreen) const {
    constexpr double safeDistance = 1 << 22;
    const double screenPixels = std::ldexp((distance >> level_).toDouble(), -fractionBits) * magnification_;
    return std::floor(std::clamp(screenPixels, -safeDistance, safeDistance) + halfScreen * pixelRatio_ +
                      0.5) /
           pixelRatio_;
}

Camera::Cell Camera::cellAt(QPointF point) const {
    const double halfPixel = 0.499 / pixelRatio_; // A point stands for the screen pixel that starts at it.
    return {(centreX_ + toDistance(point.x() + halfPixel - size_.width() / 2)) >> fractionBits,
            (centreY_ + toDistance(point.y() + halfPixel - size_.height() / 2)) >> fractionBits};
}

QPointF Camera::toWidget(const BigInt& column, const BigInt& row) const {
    return {toLogical((column << fractionBits) - centreX_, size_.width() / 2),
            toLogical((row << fractionBits) - centreY_, size_.height() / 2)};
}

QRectF Camera::toWidget(const Box& cells) const {
    return {toWidget(cells.x, cells.y), toWidget(cells.right(), cells.bottom())};
}

Viewport Camera::viewport() const {
    const Cell first = cellAt({-1, -1});
    const auto span = [&](double side) {
        return static_cast<int>(std::ceil((side + 2) * pixelRatio_ / magnification_)) + 1;
    };
    return {.left = first.column >> level_,
            .top = first.row >> level_,
            .level = level_,
            .width = span(size_.width()),
            .height = span(size_.height())};
}

double Camera::cellSize() const {
    return std::ldexp(magnification_ / pixelRatio_, -level_);
}

QString Camera::scaleText() const {
    if (level_ == 0 && magnification_ >= 1) {
        return QString("%1:1").arg(magnification_, 0, 'g', 3);
    }
    constexpr int plainLevels = 9;
    return level_ <= plainLevels ? QString("1:%1").arg((1 << level_) / magnification_, 0, 'g', 3)
                                 : QString("1:2^%1").arg(level_);
}

void Camera::pan(QPointF shift) {
    centreX_ -= toDistance(shift.x());
    centreY_ -= toDistance(shift.y());
}

void Camera::zoomIn(QPointF fixed) {
    if (magnification_ < 1) {
        setZoom(level_, 1, fixed);
    } else if (level_ > 0) {
        setZoom(level_ - 1, 1, fixed);
    } else if (const auto* notch = std::ranges::upper_bound(zoomNotches, magnification_);
               notch != zoomNotches.end()) {
        setZoom(0, *notch, fixed);
    }
}

void Camera::zoomOut(QPointF fixed) {
    if (magnification_ > 1) {
        setZoom(level_, *(std::ranges::lower_bound(zoomNotches, magnification_) - 1), fixed);
    } else if (level_ < furthestLevel) {
        setZoom(level_ + 1, 1, fixed);
    }
}

void Camera::setZoom(int level, double magnification, QPointF fixed) {
    const QPointF offset = fixed - QPointF(size_.width(), size_.height()) / 2;
    pan(-offset);
    level_ = level;
    magnification_ = magnification;
    pan(offset);
}

void Camera::fit(const Box& cells, double share, double largestCell) {
    const auto magnificationAt = [&](int level) {
        const auto room = [&](double side, const BigInt& length) {
            return std::max(1.0, side * share * pixelRatio_) / (((length - 1) >> level) + 1).toDouble();
        };
        return std::min(room(size_.width(), cells.width), room(size_.height(), cells.height));
    };
    constexpr int screenBits = 16;
    level_ = std::max(0, std::max(cells.width, cells.height).bitWidth() - screenBits);
    // A smooth picture looks better a little shrunk than at half the detail and enlarged.
    while (magnificationAt(level_) < (smooth_ ? 0.7 : 1)) {
        ++level_;
    }
    magnification_ = std::min({magnificationAt(level_), largestCell * pixelRatio_, zoomNotches.back()});
    if (!smooth_) {
        magnification_ = std::floor(magnification_);
    }
    centreOn(cells);
}

void Camera::centreOn(const Box& cells) {
    centreX_ = (cells.x + cells.right()) << (fractionBits - 1);
    centreY_ = (cells.y + cells.bottom()) << (fractionBits - 1);
}

} // namespace cellarium::gui
