#pragma once

#include "life/cells/engine.hpp"
#include "life/kernels/tile_kernels.hpp"

namespace cellarium::life::tiles {

/// A whole pattern of a long range that fits, with its reach, into one block. Passes of such a rule take one
/// generation each, and planning one costs far more than stepping a few rows. So the block is stepped outside
/// the store, for as long as the pattern fits and keeps clear of the grid's edges.
class SmallPattern {
public:
    /// Empty unless the engine holds such a pattern, in a rule that SumKernels::advanceSmall takes.
    static std::optional<SmallPattern> of(const Engine& engine);

    /// Returns how many generations it could take.
    int advance(int generations);
    /// Where it began.
    [[nodiscard]] const Box& firstBounds() const { return firstBounds_; }
    [[nodiscard]] Shape cells() const;

private:
    SmallPattern(const Engine& engine, Box bounds);

    const Engine& engine_;
    Box firstBounds_;
    Point corner_; ///< The place in the world from which SmallBlock::x and y count.
    SmallBlock block_{};
};

} // namespace cellarium::life::tiles
