#pragma once

#include "life/life_world.hpp"

namespace cellarium::life {

/// Cells that are about to be pasted, and may first be turned and phased. They count from the cell that they
/// are carried by, which starts as their middle. A member that throws an Error or Cancelled has changed
/// nothing.
class FloatingPattern {
public:
    /// There must be cells. They follow the world's rule.
    FloatingPattern(const Shape& cells, const LifeWorld& world, const Progress& progress);

    [[nodiscard]] const Pattern& pattern() const { return now_; }
    /// How far it has been advanced.
    [[nodiscard]] std::int64_t generations() const { return generations_; }

    void turn(Turn turn, const Progress& progress);
    /// By one generation, or two where the background flashes. Only what repeats can go back beyond its
    /// start.
    void advance(bool forwards, const Progress& progress);

private:
    [[nodiscard]] Shape advanced(const Shape& cells, std::int64_t generations,
                                 const Progress& progress) const;

    Machine machine_;
    Shape start_;
    Pattern now_;
    std::int64_t generations_ = 0;
};

} // namespace cellarium::life
