#pragma once

#include "life/cells/block_map.hpp"

namespace cellarium::life {

/// Live cells at fixed coordinates, outside any world: a file's content, the clipboard, a selection.
/// Immutable, so copies are cheap and may cross threads.
class Shape {
public:
    Shape() : Shape(BlockMap()) {}
    explicit Shape(BlockMap blocks) : blocks_(std::make_shared<const BlockMap>(std::move(blocks))) {}

    [[nodiscard]] BigInt population() const { return blocks_->population(); }
    [[nodiscard]] std::optional<Box> bounds() const {
        const Rect rect = blocks_->bounds();
        return rect.empty() ? std::nullopt : std::optional(toBox(rect));
    }

    /// Visits the blocks that hold live cells, row by row from the top left.
    void forEachBlock(BlockVisitor visit) const { blocks_->forEachBlock(visit); }

private:
    std::shared_ptr<const BlockMap> blocks_;
};

} // namespace cellarium::life
