#pragma once

#include "life/objects/cell_list.hpp"

/// Finds the places where given cells are alive and others dead. States are not told apart.
namespace cellarium::life {

/// What a place must have around it. Cells that are in neither list may be anything.
struct CellMask {
    CellList live; ///< At least one.
    CellList dead;

    bool operator==(const CellMask&) const = default;
};

struct MaskMatch {
    std::size_t mask; ///< Its index.
    Point place;      ///< Where the mask's (0, 0) lies.

    bool operator==(const MaskMatch&) const = default;
};

/// All matches, mask by mask and then in reading order. They may overlap. The cells and the masks lie within
/// rectRange. Throws Cancelled or a LimitError.
///
/// Every live cell might be a mask's first. Each further cell of the mask then strikes out some of those
/// candidates, 64 at a time, by an `and` with the pattern's rows moved by its offset. Few rows of a block
/// have any left after the nearest cells, so the time follows the number of blocks and hardly a mask's size.
CountedVector<MaskMatch> matchesOf(std::span<const CellMask> masks, const Shape& cells, WorkContext context);

} // namespace cellarium::life
