#pragma once

#include "base/work_context.hpp"
#include "image/viewport.hpp"
#include "life/cells/block.hpp"
#include "life/cells/quadtree/quad_node.hpp"
#include "life/rules/palette.hpp"

namespace cellarium::life {

/// Live cells with states but without colours, anywhere on the plane, as a tree in which equal squares are
/// stored once.
///
/// It is immutable: copies cost nothing and may cross threads, and an edited tree shares what is unchanged.
/// Work costs by the number of different squares or less, never by cells; only forEachBlock expands.
/// An edit that would pass maximumLevel throws a LimitError.
/// life/formats/macrocell_nodes.hpp builds and lists trees node by node.
class Quadtree {
public:
    /// The smallest root is one Block.
    static constexpr int minimumLevel = quad::leafLevel + 1;
    /// Coordinates lie within ±2^(maximumLevel − 1). Walks recurse once a level, and must fit a thread's
    /// stack.
    static constexpr int maximumLevel = 8192;
    /// The most that forEachBlock expands a tree into. They take half a gigabyte.
    static constexpr std::int64_t maximumBlocks = 1 << 20;

    Quadtree() = default;
    /// From whatever calls the visitor once for each of its blocks, in any order. Colours are dropped.
    static Quadtree ofBlocks(FunctionRef<void(BlockVisitor)> forEachBlock, WorkContext context);
    /// The root, of minimumLevel or more, is centred: its south-east quarter begins at (0, 0).
    Quadtree(quad::NodePtr root, int level);

    /// The smallest centred square that holds all cells. Null when there are none.
    [[nodiscard]] const quad::NodePtr& root() const { return root_; }
    [[nodiscard]] int level() const { return level_; }
    /// The root within empty space, as a centred node of level() or more.
    [[nodiscard]] quad::NodePtr rootAt(int level) const;
    /// The square of leafLevel or more that begins at (column · 2^level, row · 2^level).
    [[nodiscard]] quad::NodePtr nodeAt(int level, const BigInt& column, const BigInt& row) const;

    [[nodiscard]] bool empty() const { return !root_; }
    [[nodiscard]] int stateAt(const BigInt& x, const BigInt& y) const;
    [[nodiscard]] bool alive(const BigInt& x, const BigInt& y) const { return stateAt(x, y) != 0; }
    /// As Shape::digits.
    [[nodiscard]] int digits() const;
    /// By state, up to the highest that it has. The first is 0.
    [[nodiscard]] std::vector<BigInt> stateCounts() const;
    [[nodiscard]] BigInt population() const;
    [[nodiscard]] std::optional<Box> bounds() const;
    /// See life/cells/checksum.hpp.
    [[nodiscard]] std::uint64_t checksum(Rgb colour, const Rule& rule = {}) const;
    /// Whether both have the same cells in the same states.
    [[nodiscard]] bool equals(const Quadtree& other, WorkContext context) const;
    /// In bytes, with the nodes that other trees share.
    [[nodiscard]] std::size_t memoryUsed() const;

    /// The number of blocks that hold live cells; approximate past 2^24. It takes no walk of the tree.
    [[nodiscard]] double blockCount() const;
    /// The same for the squares that begin at multiples of 2^level, from minimumLevel up. This takes one.
    [[nodiscard]] double squareCount(int level) const;
    /// Visits those blocks row by row from the top left. Throws a LimitError, before the first visit, if
    /// there are more than `limit` or a cell lies outside rectRange.
    void forEachBlock(BlockVisitor visit, std::int64_t limit = maximumBlocks) const;

    /// Resizes the image to the viewport and sets every pixel. It costs by pixels.
    void paint(const Viewport& viewport, Palette palette, Rgb colour, Image& image) const;

    /// Each square of the result is cut from up to four neighbours, so in the worst case there are far more
    /// different ones than before.
    [[nodiscard]] Quadtree translated(const BigInt& right, const BigInt& down, WorkContext context) const;
    /// About the corner of the cell (0, 0): clockwise, (x, y) becomes (−1 − y, x).
    [[nodiscard]] Quadtree turned(Turn turn, WorkContext context) const;
    /// The same cells in nodes of their own, for another account.
    [[nodiscard]] Quadtree copied(WorkContext context) const;
    /// Only the cells inside the box.
    [[nodiscard]] Quadtree cropped(const Box& box, WorkContext context) const;
    /// Only the cells outside the box.
    [[nodiscard]] Quadtree erased(const Box& box, WorkContext context) const;
    [[nodiscard]] Quadtree mapped(const StateMap& map, WorkContext context) const;
    /// The cells of both. Where both have one, it takes the other's state.
    [[nodiscard]] Quadtree united(const Quadtree& other, WorkContext context) const;

private:
    quad::NodePtr root_;
    int level_ = minimumLevel;
};

} // namespace cellarium::life
