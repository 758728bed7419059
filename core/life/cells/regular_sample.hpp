#pragma once

#include "life/cells/block_list.hpp"

namespace cellarium::life {

/// A few blocks of a regular pattern, which stand for all of it in local work: any that does the same
/// everywhere, leaves empty space empty, and in which a cell has no effect beyond `reach` cells.
///
/// A block of the result then follows from the 3 × 3 blocks around its place. The sample keeps those around
/// the first place of each such neighbourhood, where they are. The work runs on the sample as on any shape,
/// and every other place gets a copy of its first one's result.
class RegularSample {
public:
    static constexpr int reach = Block::side;

    /// Empty unless the cells are a BlockList of which a sample is a small part.
    static std::optional<RegularSample> of(const Shape& cells, WorkContext context);

    [[nodiscard]] const Shape& cells() const { return cells_; }
    /// From what the work made of the sample, what it makes of the whole.
    [[nodiscard]] Shape spread(const Shape& result, WorkContext context) const;

private:
    /// Places that lie side by side, and have one neighbourhood.
    struct Run {
        Point corner;
        std::int64_t length;
        std::size_t neighbourhood; ///< Its index in `firstPlaces_`.
    };

    explicit RegularSample(const MemoryAccount& memory) : runs_(memory), firstPlaces_(memory) {}
    /// False once there are more neighbourhoods than that.
    bool findRuns(const BlockList& blocks, std::size_t mostNeighbourhoods, WorkContext context);

    Shape cells_;
    CountedVector<Run> runs_; ///< In reading order, of all places that have a block among their nine.
    CountedVector<Point> firstPlaces_;
    std::size_t placeCount_ = 0;
};

} // namespace cellarium::life
