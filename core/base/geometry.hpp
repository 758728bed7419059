#pragma once

#include <cellarium/big_int.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace cellarium {

/// A cell of any world. x grows rightwards and y downwards; z is 0 in flat worlds.
struct Position {
    BigInt x;
    BigInt y;
    BigInt z;
    bool operator==(const Position&) const = default;
};

/// A cell, where 64 bits are known to be enough.
struct Point {
    std::int64_t x = 0;
    std::int64_t y = 0;
    bool operator==(const Point&) const = default;
    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
};

/// Row by row from the top, and in a row from the left.
struct ReadingOrder {
    bool operator()(Point a, Point b) const { return a.y != b.y ? a.y < b.y : a.x < b.x; }
};

/// The cells from (x, y) up to, but not including, (right(), bottom()).
template <class Number>
struct Rectangle {
    Number x{};
    Number y{};
    Number width{};
    Number height{};

    bool operator==(const Rectangle&) const = default;
    [[nodiscard]] Number right() const { return x + width; }
    [[nodiscard]] Number bottom() const { return y + height; }
    [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
    [[nodiscard]] bool contains(const Number& column, const Number& row) const {
        return column >= x && column < right() && row >= y && row < bottom();
    }
    [[nodiscard]] bool contains(const Rectangle& other) const {
        return other.x >= x && other.right() <= right() && other.y >= y && other.bottom() <= bottom();
    }
    /// Empty when the two do not meet.
    [[nodiscard]] Rectangle intersected(const Rectangle& other) const {
        return between(std::max(x, other.x), std::max(y, other.y), std::min(right(), other.right()),
                       std::min(bottom(), other.bottom()));
    }
    /// The smallest rectangle around both. An empty one counts for nothing.
    [[nodiscard]] Rectangle united(const Rectangle& other) const {
        if (empty() || other.empty()) {
            return empty() ? other : *this;
        }
        return between(std::min(x, other.x), std::min(y, other.y), std::max(right(), other.right()),
                       std::max(bottom(), other.bottom()));
    }
    static Rectangle between(const Number& left, const Number& top, const Number& right,
                             const Number& bottom) {
        return {left, top, right - left, bottom - top};
    }
};

using Box = Rectangle<BigInt>;
using Rect = Rectangle<std::int64_t>;

/// Coordinates within ±2^61 can be added and subtracted in 64 bits without overflow.
inline constexpr Rect rectRange{-(1LL << 61), -(1LL << 61), 1LL << 62, 1LL << 62};

inline Box toBox(const Rect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

/// The part of the box that lies within `limits`; may be empty.
inline Rect clipped(const Box& box, const Rect& limits = rectRange) {
    const Box part = box.intersected(toBox(limits));
    if (part.empty()) {
        return {};
    }
    return {*part.x.toInt64(), *part.y.toInt64(), *part.width.toInt64(), *part.height.toInt64()};
}

} // namespace cellarium
