#pragma once

#include "life/objects/cell_list.hpp"

/// Finds the places where given cells are alive and others dead.
namespace cellarium::life {

/// What a place must have around it. Cells that are in neither list may be anything.
struct CellMask {
    CellList live; ///< At least one.
    CellList dead;
    std::vector<std::uint8_t> states; ///< One for each live cell; with none, any state will do.

    bool operator==(const CellMask&) const = default;
};

/// For each mask, the places of its first live cell in all matches, which may overlap. The cells and the
/// masks lie within rectRange. Throws Cancelled or a LimitError.
///
/// Every live cell might be a mask's first. Each further cell of the mask then strikes out some of those
/// candidates, 64 at a time, by an `and` with the pattern's rows moved by its offset. Few rows of a block
/// have any left after the nearest cells, so the time follows the number of blocks and hardly a mask's size.
std::vector<Shape> matchesOf(std::span<const CellMask> masks, const Shape& cells, WorkContext context);

} // namespace cellarium::life
