#pragma once

#include <cstdint>

namespace cellarium::life {

/// A SumRule as its kernel takes it.
///
/// Let T(x, y) be the total of all cells up to the column x and the row y. Any weighted sum around a cell is
/// then a sum of multiples of T at the corners of the weights' shape: four for a square of any size.
struct SumStencil {
    struct Corner {
        int x; ///< From the cell, between −range − 1 and range.
        int y;
        int factor;
    };
    struct Interval {
        int first;
        int last;
    };
    struct Intervals {
        const Interval* items;
        int count;
    };

    int range;
    int sumBytes; ///< 1, 2 or 4. Totals may overflow, since only their differences matter.
    const Corner* corners;
    int cornerCount;
    Intervals birth[2]; ///< By phase.
    Intervals survival[2];
    const int* stateValues; ///< Null where state 1 counts 1 and the others nothing.
};

} // namespace cellarium::life
