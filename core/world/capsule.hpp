#pragma once

#include <cellarium/big_int.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace cellarium {

/// What a brush stroke covers on its slice, in a world with edges: the cells within size/2 of a line.
/// Axis 0 counts columns and axis 1 rows, from 0.
class Capsule {
public:
    using Cell = std::array<BigInt, 2>;

    Capsule(const Cell& from, const Cell& to, int size)
        : from_{nearby(from[0]), nearby(from[1])},
          along_{nearby(to[0]) - from_[0], nearby(to[1]) - from_[1]},
          radius_(size / 2.0) {}

    [[nodiscard]] double radius() const { return radius_; }

    /// The first cell that may be covered on an axis of this length, and the one after the last.
    [[nodiscard]] std::pair<int, int> span(int axis, int length) const {
        const auto inside = [length](double place) {
            return static_cast<int>(std::clamp<double>(place, 0, length));
        };
        return {inside(from_[axis] + std::min(along_[axis], 0.0) - radius_),
                inside(from_[axis] + std::max(along_[axis], 0.0) + radius_ + 1)};
    }

    /// From the line.
    [[nodiscard]] double squaredDistance(int column, int row) const {
        const double x = column - from_[0];
        const double y = row - from_[1];
        const double lengthSquared = std::max(along_[0] * along_[0] + along_[1] * along_[1], 1.0);
        const double share = std::clamp((x * along_[0] + y * along_[1]) / lengthSquared, 0.0, 1.0);
        const double offX = x - share * along_[0];
        const double offY = y - share * along_[1];
        return offX * offX + offY * offY;
    }

    [[nodiscard]] bool covers(int column, int row) const {
        return squaredDistance(column, row) <= radius_ * radius_;
    }

private:
    /// Keeps the squares of coordinates finite.
    static double nearby(const BigInt& coordinate) { return std::clamp(coordinate.toDouble(), -1e15, 1e15); }

    std::array<double, 2> from_;
    std::array<double, 2> along_;
    double radius_;
};

} // namespace cellarium
