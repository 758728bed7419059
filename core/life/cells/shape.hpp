#pragma once

#include "image/viewport.hpp"
#include "life/cells/block_map.hpp"
#include "life/palette.hpp"

namespace cellarium::life {

class Quadtree;

/// Where a box lies once it has turned about its middle. The opposite turn, or four alike, bring it back.
Box turnedBox(const Box& box, Turn turn);

/// Live cells at fixed coordinates, outside any world: a file's content, the clipboard, a selection.
/// Immutable, so copies are cheap and may cross threads.
///
/// It holds either blocks, which may have colours, or a tree, which has none but may be of any size.
/// Work costs by blocks or by nodes, and only forEachBlock expands a tree.
class Shape {
public:
    Shape() : Shape(BlockMap()) {}
    explicit Shape(BlockMap blocks) : blocks_(std::make_shared<const BlockMap>(std::move(blocks))) {}
    explicit Shape(Quadtree tree);

    /// Null for blocks.
    [[nodiscard]] const Quadtree* tree() const { return tree_.get(); }
    /// The cells as a tree, without their colours.
    [[nodiscard]] Quadtree toTree() const;

    [[nodiscard]] bool empty() const;
    [[nodiscard]] bool hasColours() const;
    [[nodiscard]] BigInt population() const;
    [[nodiscard]] std::optional<Box> bounds() const;
    /// The number of blocks that forEachBlock would visit; approximate past 2^53.
    [[nodiscard]] double blockCount() const;

    /// Visits the blocks that hold live cells, row by row from the top left. A tree that is too large for
    /// that throws a LimitError before the first visit.
    void forEachBlock(BlockVisitor visit) const;

    /// Blocks that leave rectRange become a tree; if they have colours, that is a LimitError.
    [[nodiscard]] Shape translated(const BigInt& right, const BigInt& down) const;
    /// The cells turn with the box, which then lies at turnedBox(box, turn).
    [[nodiscard]] Shape turned(const Box& box, Turn turn) const;
    /// Only the cells inside the box.
    [[nodiscard]] Shape cropped(const Box& box) const;
    [[nodiscard]] Shape withoutColours() const;

    /// Resizes the image to the viewport and sets every pixel; those without a live cell are transparent.
    /// Cells that bring no colour are drawn in `ink`.
    void paint(const Viewport& viewport, Palette palette, Rgb ink, Image& image) const;

private:
    std::shared_ptr<const BlockMap> blocks_; ///< Exactly one of the two is set.
    std::shared_ptr<const Quadtree> tree_;
};

} // namespace cellarium::life
