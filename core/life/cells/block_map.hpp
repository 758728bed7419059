#pragma once

#include "life/cells/block.hpp"

#include <map>

namespace cellarium::life {

/// A sparse set of live cells, one bit each, within rectRange. Adding is fastest in reading order.
class BlockMap {
public:
    /// About what one block takes, without colours.
    static constexpr std::size_t bytesPerBlock = sizeof(Block) + 64;

    /// Makes `length` cells live, from `start` rightwards.
    void addRun(Point start, std::int64_t length);
    /// Makes the cell (start.x + i, start.y) live for each bit i. start.x is a multiple of 64.
    void addWord(Point start, std::uint64_t bits);
    /// Adds the live cells of a block, whose corner may be anywhere, with their colours if it has any.
    void add(Point corner, const Block& block);

    /// Visits the blocks that hold live cells, row by row from the top left.
    void forEachBlock(BlockVisitor visit) const;
    /// The same for the blocks that meet an area. They are not cropped.
    void forEachBlock(const Rect& area, BlockVisitor visit) const;

    [[nodiscard]] std::size_t blockCount() const { return blocks_.size(); }
    [[nodiscard]] bool hasColours() const;
    [[nodiscard]] std::int64_t population() const;
    /// Empty when there are no cells.
    [[nodiscard]] Rect bounds() const;

private:
    struct RowMajor {
        bool operator()(Point a, Point b) const { return a.y != b.y ? a.y < b.y : a.x < b.x; }
    };
    using Blocks = std::map<Point, Block, RowMajor>;

    /// The block that was last added to. It points into one map, so copying or moving forgets it.
    struct Bookmark {
        std::optional<Blocks::iterator> place;

        Bookmark() = default;
        Bookmark(const Bookmark& /*other*/) noexcept {}
        Bookmark(Bookmark&& other) noexcept { other.place.reset(); }
        Bookmark& operator=(const Bookmark& other) noexcept { return *this = Bookmark(other); }
        Bookmark& operator=(Bookmark&& other) noexcept {
            place.reset();
            other.place.reset();
            return *this;
        }
        ~Bookmark() = default;
    };

    Block& blockAt(Point corner);

    Blocks blocks_;
    Bookmark last_;
};

} // namespace cellarium::life
