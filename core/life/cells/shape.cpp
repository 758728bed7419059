#include "life/cells/shape.hpp"

#include "life/cells/quadtree/quadtree.hpp"
#include "life/cells/shifted_blocks.hpp"

#include <algorithm>
#include <cellarium/error.hpp>
#include <ranges>

namespace cellarium::life {
namespace {

/// Where a turn about the corner of the cell (0, 0) takes a rectangle.
template <class Number>
Rectangle<Number> turnedAboutOrigin(const Rectangle<Number>& box, Turn turn) {
    switch (turn) {
    case Turn::Clockwise:
        return {-box.bottom(), box.x, box.height, box.width};
    case Turn::Anticlockwise:
        return {box.y, -box.right(), box.height, box.width};
    case Turn::FlipLeftRight:
        return {-box.right(), box.y, box.width, box.height};
    default:
        return {box.x, -box.bottom(), box.width, box.height};
    }
}

} // namespace

Box turnedBox(const Box& box, Turn turn) {
    if (turn == Turn::FlipLeftRight || turn == Turn::FlipTopBottom) {
        return box;
    }
    // Rounding towards zero makes the next turn undo this one's shift.
    const BigInt shift =
        box.width >= box.height ? (box.width - box.height) / 2 : -((box.height - box.width) / 2);
    return {box.x + shift, box.y - shift, box.height, box.width};
}

Shape::Shape(const BlockList& blocks) : blocks_(blocks.shared_from_this()) {}

Shape::Shape(Quadtree tree) : tree_(std::make_shared<const Quadtree>(std::move(tree))) {}

Quadtree Shape::toTree(WorkContext context) const {
    if (tree_) {
        return *tree_;
    }
    return Quadtree::ofBlocks(
        [&](BlockVisitor visit) { forEachBlock(BlockOrder::Any, context.progress, visit); }, context);
}

Shape Shape::rebuilt(WorkContext context, FunctionRef<void(Point, const Block&, BlockMap&)> add) const {
    BlockMap result(context.memory);
    forEachBlock(BlockOrder::Any, context.progress,
                 [&](Point corner, const Block& block) { add(corner, block, result); });
    return Shape(std::move(result));
}

Shape Shape::detached(WorkContext context) const {
    if (!isView_) {
        return *this;
    }
    return rebuilt(context,
                   [](Point corner, const Block& block, BlockMap& copy) { copy.add(corner, block); });
}

bool Shape::empty() const {
    return tree_ ? tree_->empty() : blocks_->empty();
}

bool Shape::hasColours() const {
    return blocks_ && blocks_->hasColours();
}

int Shape::digits() const {
    return tree_ ? tree_->digits() : blocks_->digits();
}

BigInt Shape::population() const {
    return tree_ ? tree_->population() : blocks_->population();
}

std::optional<Box> Shape::bounds() const {
    if (empty()) {
        return std::nullopt;
    }
    return tree_ ? tree_->bounds() : toBox(blocks_->bounds());
}

double Shape::blockCount(const Progress& progress) const {
    if (tree_) {
        return tree_->blockCount();
    }
    if (const BlockList* list = BlockList::in(*this)) {
        return static_cast<double>(list->entries().size());
    }
    double count = 0;
    forEachBlock(BlockOrder::Any, progress, [&](Point, const Block&) { ++count; });
    return count;
}

void Shape::forEachBlock(BlockOrder order, const Progress& progress, BlockVisitor visit) const {
    CancelChecker checker(progress, 64);
    const auto checkAndVisit = [&](Point corner, const Block& block) {
        checker.turn();
        visit(corner, block);
    };
    if (tree_) {
        tree_->forEachBlock(checkAndVisit);
    } else {
        blocks_->forEachBlock(rectRange, order, checkAndVisit);
    }
}

Shape Shape::translated(const BigInt& right, const BigInt& down, WorkContext context) const {
    if (empty() || (right == 0 && down == 0)) {
        return *this;
    }
    if (tree_) {
        return Shape(tree_->translated(right, down, context));
    }
    const Rect from = blocks_->bounds();
    if (!toBox(rectRange).contains(Box{from.x + right, from.y + down, from.width, from.height})) {
        if (hasColours()) {
            throw LimitError("Cells of several colours cannot lie more than 2^61 cells from the origin");
        }
        return Shape(toTree(context).translated(right, down, context));
    }
    const Point shift{*right.toInt64(), *down.toInt64()};
    if (!isView_ && !hasColours()) {
        return shiftedBlocks(*BlockList::of(*this, context), shift, context);
    }
    return rebuilt(context, [&](Point corner, const Block& block, BlockMap& moved) {
        moved.add(corner + shift, block);
    });
}

Shape Shape::turned(const Box& box, Turn turn, WorkContext context) const {
    const auto addTurned = [turn](Point corner, const Block& block, BlockMap& result) {
        const Rect place = turnedAboutOrigin(Rect{corner.x, corner.y, Block::side, Block::side}, turn);
        result.add({place.x, place.y}, block.turned(turn));
    };
    const Shape cells = tree_ ? Shape(tree_->turned(turn, context)) : rebuilt(context, addTurned);
    const Box from = turnedAboutOrigin(box, turn);
    const Box to = turnedBox(box, turn);
    return cells.translated(to.x - from.x, to.y - from.y, context);
}

Shape Shape::cropped(const Box& box, WorkContext context) const {
    if (tree_) {
        return Shape(tree_->cropped(box, context));
    }
    const Rect area = clipped(box);
    if (area.contains(blocks_->bounds())) {
        return *this;
    }
    BlockMap kept(context.memory);
    CancelChecker checker(context.progress);
    blocks_->forEachBlock(area, BlockOrder::Any, [&](Point corner, const Block& block) {
        checker.turn();
        kept.add(corner, block.cropped({area.x - corner.x, area.y - corner.y, area.width, area.height}));
    });
    return Shape(std::move(kept));
}

Shape Shape::withoutColours(WorkContext context) const {
    if (!hasColours()) {
        return *this;
    }
    return rebuilt(context, [](Point corner, const Block& block, BlockMap& plain) {
        plain.add(corner, Block{block.rows, nullptr, block.digits});
    });
}

Shape Shape::mapped(const StateMap& map, WorkContext context) const {
    if (std::ranges::equal(std::span(map).first(1 << std::max(digits(), 1)),
                           std::views::iota(0, 1 << std::max(digits(), 1)))) {
        return *this;
    }
    if (tree_) {
        return Shape(tree_->mapped(map, context));
    }
    return rebuilt(context, [&](Point corner, const Block& block, BlockMap& result) {
        result.add(corner, block.mapped(map));
    });
}

Shape Shape::onlyLife(const Rule& rule, WorkContext context) const {
    return rule.keepsHistory() ? mapped(Rule().statesFrom(rule), context) : *this;
}

} // namespace cellarium::life
