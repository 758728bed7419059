#include "life/cells/shape.hpp"

#include "life/hash/quadtree.hpp"

#include <cellarium/error.hpp>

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

Quadtree turnedAboutOrigin(const Quadtree& tree, Turn turn) {
    switch (turn) {
    case Turn::Clockwise:
        return tree.turnedClockwise();
    case Turn::Anticlockwise:
        return tree.turnedAnticlockwise();
    case Turn::FlipLeftRight:
        return tree.flippedLeftRight();
    default:
        return tree.flippedTopBottom();
    }
}

BlockMap turnedAboutOrigin(const BlockMap& blocks, Turn turn) {
    BlockMap result;
    blocks.forEachBlock([&](Point corner, const Block& block) {
        const Rect place = turnedAboutOrigin(Rect{corner.x, corner.y, Block::side, Block::side}, turn);
        result.add({place.x, place.y}, block.turned(turn));
    });
    return result;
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

Shape::Shape(Quadtree tree) : tree_(std::make_shared<const Quadtree>(std::move(tree))) {}

Quadtree Shape::toTree() const {
    return tree_ ? *tree_ : Quadtree(*blocks_);
}

bool Shape::empty() const {
    return tree_ ? tree_->empty() : blocks_->blockCount() == 0;
}

bool Shape::hasColours() const {
    return blocks_ && blocks_->hasColours();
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

double Shape::blockCount() const {
    return tree_ ? tree_->blockCount() : static_cast<double>(blocks_->blockCount());
}

void Shape::forEachBlock(BlockVisitor visit) const {
    if (tree_) {
        tree_->forEachBlock(visit);
    } else {
        blocks_->forEachBlock(visit);
    }
}

Shape Shape::translated(const BigInt& right, const BigInt& down) const {
    if (empty() || (right == 0 && down == 0)) {
        return *this;
    }
    if (tree_) {
        return Shape(tree_->translated(right, down));
    }
    const Rect from = blocks_->bounds();
    if (!toBox(rectRange).contains(Box{from.x + right, from.y + down, from.width, from.height})) {
        if (hasColours()) {
            throw LimitError("Cells of several colours cannot lie more than 2^61 cells from the origin");
        }
        return Shape(toTree().translated(right, down));
    }
    const Point shift{*right.toInt64(), *down.toInt64()};
    BlockMap moved;
    blocks_->forEachBlock([&](Point corner, const Block& block) { moved.add(corner + shift, block); });
    return Shape(std::move(moved));
}

Shape Shape::turned(const Box& box, Turn turn) const {
    const Shape cells =
        tree_ ? Shape(turnedAboutOrigin(*tree_, turn)) : Shape(turnedAboutOrigin(*blocks_, turn));
    const Box from = turnedAboutOrigin(box, turn);
    const Box to = turnedBox(box, turn);
    return cells.translated(to.x - from.x, to.y - from.y);
}

Shape Shape::cropped(const Box& box) const {
    if (tree_) {
        return Shape(tree_->cropped(box));
    }
    const Rect area = clipped(box);
    if (area.contains(blocks_->bounds())) {
        return *this;
    }
    BlockMap kept;
    blocks_->forEachBlock(area, [&](Point corner, const Block& block) {
        kept.add(corner, block.cropped({area.x - corner.x, area.y - corner.y, area.width, area.height}));
    });
    return Shape(std::move(kept));
}

Shape Shape::withoutColours() const {
    if (!hasColours()) {
        return *this;
    }
    BlockMap plain;
    blocks_->forEachBlock([&](Point corner, const Block& block) { plain.add(corner, Block{block.rows}); });
    return Shape(std::move(plain));
}

} // namespace cellarium::life
