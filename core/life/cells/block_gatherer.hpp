#pragma once

#include "life/cells/quadtree/node_maker.hpp"
#include "life/cells/shape.hpp"

#include <deque>

namespace cellarium::life {

/// Gathers cells that come in any order, where a BlockMap would search its tree for each.
class BlockGatherer {
public:
    explicit BlockGatherer(WorkContext context)
        : context_(context), blocks_(context.memory), byCorner_(context.memory) {}

    /// Empty at first, and it never moves. The corner lies within rectRange.
    Block& at(Point corner) {
        Block*& block = byCorner_[corner];
        if (block == nullptr) {
            block = &blocks_.emplace_back();
            block->digits = CountedVector<Block::Rows>(context_.memory);
        }
        return *block;
    }

    [[nodiscard]] Shape shape() const {
        CountedVector<std::pair<Point, Block*>> order(byCorner_.begin(), byCorner_.end(), context_.memory);
        CancelChecker checker(context_.progress, 1024);
        std::ranges::sort(order, checker.less(),
                          [](const auto& each) { return std::pair(each.first.y, each.first.x); });
        BlockMap all(context_.memory);
        for (const auto& [corner, block] : order) {
            checker.turn();
            all.add(corner, *block);
        }
        return Shape(std::move(all));
    }

private:
    WorkContext context_;
    std::deque<Block, Counted<Block>> blocks_;
    quad::Map<Point, Block*> byCorner_;
};

} // namespace cellarium::life
