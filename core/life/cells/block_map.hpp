#pragma once

#include "life/cells/block.hpp"

#include <map>

namespace cellarium::life {

/// A sparse set of live cells, one bit each, within rectRange.
class BlockMap {
public:
    /// Makes `length` cells live, from `start` rightwards.
    void addRun(Point start, std::int64_t length);
    /// Adds the live cells of a block, whose corner may be anywhere, with their colours if it has any.
    void add(Point corner, const Block& block);

    /// Visits the blocks that hold live cells, row by row from the top left.
    void forEachBlock(BlockVisitor visit) const;

    [[nodiscard]] std::int64_t population() const;
    /// Empty when there are no cells.
    [[nodiscard]] Rect bounds() const;

private:
    struct RowMajor {
        bool operator()(Point a, Point b) const { return a.y != b.y ? a.y < b.y : a.x < b.x; }
    };
    std::map<Point, Block, RowMajor> blocks_;
};

} // namespace cellarium::life
