#pragma once

#include "life/analysis/separator.hpp"
#include "soups/field.hpp"

#include <unordered_map>

namespace cellarium::soups {

/// The ships that have been taken out of a Field, and fly on by formula.
///
/// That is exact. Nothing travels faster than one cell a generation, so a ship that has enough clear space
/// around it cannot be reached within a step. One that has not is put back into the field.
class Ships {
public:
    /// A small pattern that comes again, moved, after each step of the field.
    struct Kind {
        std::uint64_t bits; ///< As Patch::even.
        Point move;
        Rect reach; ///< All that it covers during a step, from the patch's corner.
        std::vector<std::string> codes;
    };
    struct Ship {
        const Kind* kind;
        Point origin;            ///< Where its corner would have been at step 0.
        std::int64_t safeUntil;  ///< The step at which its surroundings must be looked at again.
        bool hasJustLeft = true; ///< The field does not yet know that it has changed.

        [[nodiscard]] Point cornerAt(std::int64_t step) const {
            return origin + Point{step * kind->move.x, step * kind->move.y};
        }
        [[nodiscard]] Rect reachAt(std::int64_t step) const;
    };

    /// Both must outlive it.
    Ships(Field& field, life::Separator& separator) : field_(field), separator_(separator) {}

    void clear();
    [[nodiscard]] const std::vector<Ship>& all() const { return ships_; }
    [[nodiscard]] CellList cellsAt(std::int64_t step) const;

    /// Takes out the ships that it finds. Call check() next.
    void takeOut(Field::Where where, std::int64_t step);
    /// The first step at which check() must be called.
    [[nodiscard]] std::int64_t nextCheck() const { return nextCheck_; }
    /// Puts back those that are not safe for the coming step. False if one of them is outside the field's
    /// room.
    [[nodiscard]] bool check(std::int64_t step);
    /// Whether none can meet another again, or anything within the field's bounds of activity.
    [[nodiscard]] bool haveEscaped(std::int64_t step) const;

private:
    /// Null for what is no ship.
    const Kind* kindOf(std::uint64_t bits);
    /// How many steps are safe from now on.
    [[nodiscard]] std::int64_t safeStepsOf(const Ship& ship, std::int64_t step, const Rect& activity) const;
    [[nodiscard]] bool convoyFliesFreely(Point move, std::int64_t step) const;

    Field& field_;
    life::Separator& separator_;
    std::vector<Ship> ships_;
    std::int64_t nextCheck_ = INT64_MAX;
    std::unordered_map<std::uint64_t, Kind> kinds_;
    /// Patches that are no ships, each in the place that its hash picks. Most patches are seen over and over.
    std::vector<std::uint64_t> others_ = std::vector<std::uint64_t>(1 << 15);
};

} // namespace cellarium::soups
