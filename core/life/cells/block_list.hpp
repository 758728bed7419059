#pragma once

#include "life/cells/shape.hpp"

#include <span>

namespace cellarium::life {

/// Plane 0 tells the live cells, and the others are Block::digits, even past the last.
inline const Block::Rows& planeOf(const Block& block, std::size_t plane) {
    static constexpr Block::Rows none{};
    return plane == 0 ? block.rows : plane <= block.digits.size() ? block.digits[plane - 1] : none;
}

/// A shape's blocks in reading order, for work that needs several at a time. Those of a BlockMap are only
/// pointed to. A tree is expanded, or refused as by Shape::forEachBlock.
class BlockList {
public:
    struct Entry {
        Point corner;
        const Block* block;
    };

    BlockList(const Shape& cells, WorkContext context);

    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    /// An empty block where it has none.
    [[nodiscard]] const Block& at(Point corner) const;
    static const Block& emptyBlock();

private:
    Shape cells_; ///< Keeps the blocks alive.
    CountedVector<Entry> entries_;
};

} // namespace cellarium::life
