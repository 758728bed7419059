#pragma once

#include "life/editing/selection.hpp"
#include "life/objects/motion.hpp"

/// What a paste would do, for showing before it is made. All may throw a LimitError or Cancelled.
namespace cellarium::life {

/// Neither a paste nor a world is tried with more cells than this, since the user waits.
inline constexpr std::int64_t mostCellsInATrial = 100'000;

/// A paste that has been made on a copy of the world. It shares nothing with the world.
struct PasteTrial {
    Shape overlap; ///< The world's cells that lie under the paste's live ones.
    Shape removed; ///< The world's cells that the paste kills.
    /// All of the world afterwards. Empty if it has too many cells, or a schedule that would change its
    /// future.
    std::optional<Pattern> result;
};

/// As paste(). Empty if the paste, or the part of the world beneath it, has too many cells.
std::optional<PasteTrial> tryPaste(const LifeWorld& world, const Shape& cells, PasteMode mode,
                                   const Progress& progress);

/// What becomes of a pattern.
struct Reaction {
    static constexpr std::int64_t mostGenerations = 10'000;

    std::string summary; ///< One short sentence.
    /// The generations until it has settled, or grows regularly. 0 also where that is not known.
    std::int64_t generations = 0;
    Shape cells;             ///< After those, unless they are 0.
    std::vector<Lane> lanes; ///< Of the ships among those cells, in a world without edges.
};

/// Runs all of the pattern in its grid, so the answer is what the world will really do.
Reaction reactionOf(const Pattern& pattern, const Machine& machine, Progress& progress);

} // namespace cellarium::life
