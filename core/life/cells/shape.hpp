#pragma once

#include "base/work_context.hpp"
#include "image/viewport.hpp"
#include "life/cells/block_map.hpp"
#include "life/rules/palette.hpp"

namespace cellarium::life {

class BlockList;
class Quadtree;

/// Where a box lies once it has turned about its middle. The opposite turn, or four alike, bring it back.
Box turnedBox(const Box& box, Turn turn);

/// Live cells at fixed coordinates, outside any world: a file's content, the clipboard, a selection.
/// Immutable, so copies are cheap and may cross threads.
///
/// It holds either blocks, which may have colours, or a tree, which has none but may be of any size. Both
/// keep states. Work costs by blocks or by nodes, and only forEachBlock expands a tree.
class Shape {
public:
    Shape() : Shape(BlockMap({})) {}
    /// A view of cells that something else holds: see Engine::view.
    explicit Shape(std::shared_ptr<const BlockSource> view) : blocks_(std::move(view)), isView_(true) {}
    explicit Shape(BlockMap blocks) : blocks_(std::make_shared<const BlockMap>(std::move(blocks))) {}
    /// It shares the list, which a shared_ptr must hold.
    explicit Shape(const BlockList& blocks);
    explicit Shape(Quadtree tree);

    /// Null for blocks.
    [[nodiscard]] const Quadtree* tree() const { return tree_.get(); }
    /// The cells as a tree, without their colours.
    [[nodiscard]] Quadtree toTree(WorkContext context) const;
    /// A copy of a view's cells, which outlives what they stand in. Any other shape is its own copy.
    [[nodiscard]] Shape detached(WorkContext context) const;

    [[nodiscard]] bool empty() const;
    [[nodiscard]] bool hasColours() const;
    /// The most Block::digits that its cells need. With 0, all are in state 1.
    [[nodiscard]] int digits() const;
    [[nodiscard]] BigInt population() const;
    [[nodiscard]] std::optional<Box> bounds() const;
    /// The number of blocks that forEachBlock would visit; approximate past 2^53. Throws Cancelled.
    [[nodiscard]] double blockCount(const Progress& progress) const;

    /// Visits the blocks that hold live cells. A tree that is too large for that throws a LimitError before
    /// the first visit. Throws Cancelled.
    void forEachBlock(BlockOrder order, const Progress& progress, BlockVisitor visit) const;
    /// Null for a tree.
    [[nodiscard]] const BlockSource* blocks() const { return blocks_.get(); }

    /// Blocks that leave rectRange become a tree; if they have colours, that is a LimitError.
    [[nodiscard]] Shape translated(const BigInt& right, const BigInt& down, WorkContext context) const;
    /// The cells turn with the box, which then lies at turnedBox(box, turn).
    [[nodiscard]] Shape turned(const Box& box, Turn turn, WorkContext context) const;
    /// Only the cells inside the box.
    [[nodiscard]] Shape cropped(const Box& box, WorkContext context) const;
    [[nodiscard]] Shape withoutColours(WorkContext context) const;
    /// With other states. Cells that all have state 1, and keep it, also keep their colours.
    [[nodiscard]] Shape mapped(const StateMap& map, WorkContext context) const;
    /// See Rule::onlyLife. For a rule that keeps no history, it costs nothing.
    [[nodiscard]] Shape onlyLife(const Rule& rule, WorkContext context) const;

    /// Resizes the image to the viewport and sets every pixel; those without a live cell are transparent.
    /// Cells that bring no colour are drawn in `ink`.
    void paint(const Viewport& viewport, Palette palette, Rgb ink, Image& image) const;

private:
    /// The blocks that `add` makes of each of these.
    [[nodiscard]] Shape rebuilt(WorkContext context,
                                FunctionRef<void(Point, const Block&, BlockMap&)> add) const;

    std::shared_ptr<const BlockSource> blocks_; ///< Exactly one of the two is set.
    std::shared_ptr<const Quadtree> tree_;
    bool isView_ = false;
};

} // namespace cellarium::life
