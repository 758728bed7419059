#pragma once

#include "life/objects/cycle.hpp"
#include "life/objects/matching.hpp"

/// Quick answers about one small object, for building with it. They leave out the trail of History. All may
/// throw a LimitError or Cancelled.
namespace cellarium::life {

struct Settled;

/// Of a still life, an oscillator or a spaceship.
struct Orbit {
    Motion motion;
    std::shared_ptr<const Cycle> cycle; ///< Its cells count from `origin`.
    Position origin;
};

/// Empty unless the cells, alone in the plane, come again within so many generations, and are no more than
/// 10,000.
std::optional<Orbit> orbitOf(const Pattern& given, std::int64_t longestPeriod, const Machine& machine,
                             const Progress& progress);

/// As WorldKind::findMotion.
std::optional<Motion> motionOf(const Engine& engine, const std::optional<Box>& part,
                               const Progress& progress);

/// The strip that a spaceship sweeps. Its sides run along `direction`, through the two corners of cells.
/// Those lie beside the ship.
struct Lane {
    /// Which part of the strip the ship uses.
    enum class Use { All, Arrives, Leaves };

    Point direction;
    std::array<Position, 2> sides;
    Use use = Use::All;
};
/// Of a spaceship; or of the ships that fly into a small pattern, such as a reflector, and those that leave
/// it. The pattern is run alone in the plane.
std::vector<Lane> lanesOf(const Pattern& given, const Machine& machine, const Progress& progress);
/// Of the ships of what has settled in the plane, from where they then were. Its cells count from `origin`.
std::vector<Lane> lanesLeaving(const Settled& settled, const Position& origin, const Progress& progress);

/// What repeats, as it was a generation before; or two, where the background flashes. Throws an Error for
/// anything else.
Shape takenBack(const Pattern& pattern, const Machine& machine, const Progress& progress);

/// An object in all its orientations and, if it repeats, in all its phases. Without `anyForm`, only as it is.
class ObjectForms {
public:
    ObjectForms(const Engine& engine, const Box& selection, const Progress& progress);
    ObjectForms(const Pattern& object, bool anyForm, const Machine& machine, const Progress& progress);

    /// The boxes of the copies that no other cell touches. States are not told apart. The box of one that
    /// crosses a seam reaches past the grid's edge.
    [[nodiscard]] std::vector<Box> placesIn(const Engine& engine, const Progress& progress) const;
    /// The same for cells within rectRange.
    [[nodiscard]] std::vector<Box> placesAmong(const Pattern& all, WorkContext context) const;

private:
    /// By Rule::phaseAt. Each has its first cell at (0, 0), and is dead all around.
    std::array<std::vector<CellMask>, 2> forms_;
};

} // namespace cellarium::life
