#pragma once

#include "base/geometry.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace cellarium::life {

enum class Topology { Closed, Wrap, Open, Klein, Cross, Sphere };
/// The side that makes a strip of a Closed grid, and a tube of a Wrap one.
enum class Endless { Neither, Width, Height };
/// The edges of a Klein bottle that join in reverse.
enum class Twist { TopAndBottom, LeftAndRight };

/// The space that cells live in. Coordinates follow Golly: the grid is centred on (0, 0).
struct Grid {
    /// A grid of so many cells each way fills a few hundred gigabytes of tiles, so memory is the tighter
    /// limit.
    static constexpr std::int64_t maximumSide = 1'000'000;

    Topology topology = Topology::Open;
    std::int64_t width = 100; ///< Without edges, a size matters only to a random fill.
    std::int64_t height = 100;
    Endless endless = Endless::Neither;
    Twist twist = Twist::TopAndBottom;
    Point shift; ///< How far the top and bottom edges join askew, and how far the left and right do.

    bool operator==(const Grid&) const = default;

    /// With what its topology does not use at the default, and its shift reduced. Throws a SettingError for
    /// choices that contradict each other. Engines take only such grids.
    [[nodiscard]] Grid normalised() const;

    /// For a rule of this range. As in Golly, a side is at least twice a long range, and so never endless.
    [[nodiscard]] Grid widenedFor(int range) const;

    [[nodiscard]] Rect area() const { return {-(width / 2), -(height / 2), width, height}; }
    /// The cells that can exist: along an endless axis, as far as 64 bits safely go.
    [[nodiscard]] Rect limits() const;
    [[nodiscard]] std::optional<Box> edges() const {
        return topology == Topology::Open ? std::nullopt : std::optional(toBox(limits()));
    }
    /// Whether it has an end in all four directions.
    [[nodiscard]] bool isFinite() const { return topology != Topology::Open && endless == Endless::Neither; }
    /// Whether some edges join other than straight across.
    [[nodiscard]] bool isTwisted() const { return topology > Topology::Open || shift != Point{}; }

    /// The cell that is seen at a place; empty past a closed edge. In a twisted grid, the place lies at most
    /// one side's length outside.
    [[nodiscard]] std::optional<Point> cellAt(Point place) const;
};

/// The middle of the range of 64-bit cells. A pattern in it is far from the limits of an Open grid.
inline constexpr Rect farFromLimits{rectRange.x / 2, rectRange.y / 2, rectRange.width / 2,
                                    rectRange.height / 2};

/// The columns or the rows between two areas, whichever are more; negative if they overlap. A change that
/// spreads by a cell a generation takes that long to cross the gap.
inline std::int64_t gapBetween(const Rect& a, const Rect& b) {
    return std::max({a.x - b.right(), b.x - a.right(), a.y - b.bottom(), b.y - a.bottom()});
}

// A grid as Golly writes it after a rule: ":T30,20", ":K40*,20", ":P0,68".

/// The grid of a whole rule; Open if it has no suffix. Throws an Error that names the rule and the cause.
Grid parseGridSuffix(std::string_view ruleWithSuffix);
/// What comes before the colon.
std::string_view withoutGridSuffix(std::string_view ruleWithSuffix);
/// With its colon. Empty for an Open grid.
std::string gridSuffix(const Grid& grid);

} // namespace cellarium::life
