#pragma once

#include "soups/ships.hpp"

namespace cellarium::soups {

/// One soup in one field, from its start until it has settled or outgrown the field.
class RunningSoup {
public:
    enum class State {
        Runs,
        Sleeps,  ///< The field has period 1 or 2, and the ships have escaped.
        Repeats, ///< The same, with a period that divides repeatGenerations.
        GivenUp  ///< It does not fit the field, or will not be seen to settle in it.
    };
    /// A multiple of all the usual periods.
    static constexpr std::int64_t repeatGenerations = 240;

    RunningSoup(Fields& fields, int index, ShipKinds& kinds) : field_(fields, index), ships_(field_, kinds) {}
    RunningSoup(const RunningSoup&) = delete;
    RunningSoup& operator=(const RunningSoup&) = delete;

    /// False if the points do not fit the field, which is then empty.
    bool start(std::span<const Point> points);
    /// Leaves the field empty.
    void clear();
    /// Call before each step of the fields. Unless the soup still Runs, its field must be cleared before
    /// that.
    [[nodiscard]] State prepareStep();

    [[nodiscard]] Field& field() { return field_; }
    [[nodiscard]] const Ships& ships() const { return ships_; }
    /// Of the field and the ships together, in no order.
    [[nodiscard]] CellList cells() const;
    [[nodiscard]] std::int64_t generation() const { return step_ * generationsPerStep; }
    /// By then it had settled, and its ships were clear of the rest.
    [[nodiscard]] std::int64_t lifespan() const { return lastActive_ * generationsPerStep; }

private:
    /// Puts the points in the middle of the field, together with an area, and says how far they were moved.
    /// Empty if they do not fit.
    std::optional<Point> place(std::span<const Point> points, const Rect& area);
    /// Moves everything, so that the field's cells and this area lie in its room.
    bool makeRoom(const Rect& area);
    bool checkShips();
    /// False if the soup has outgrown the field.
    bool lookAfterShips();
    bool repeats();
    /// Whether the population keeps coming back, as with a period or a ship that the field does not know.
    bool seemsRegular();

    Field field_;
    Ships ships_;
    std::int64_t step_ = 0; ///< Of the field.
    std::int64_t lastActive_ = 0;
    bool hasStepped_ = false;
    // As they were at the last look for a repeat. The cells are noted only if the activity was the same
    // twice.
    std::uint64_t activity_ = 0;
    CellList cells_;
    std::vector<int> populations_; ///< At those looks.
};

} // namespace cellarium::soups
