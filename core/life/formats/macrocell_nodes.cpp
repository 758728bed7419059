#include "life/formats/macrocell_nodes.hpp"

#include "base/text.hpp"
#include "life/cells/quadtree/node_maker.hpp"

#include <cellarium/error.hpp>

#include <deque>
#include <fmt/format.h>

namespace cellarium::life {

using NodeNumber = std::uint32_t;

/// A MacrocellNode, in little memory.
struct ListedNode {
    std::array<NodeNumber, 4> quarters{}; ///< Of a leaf, the first two hold its cells instead.
    NodeNumber lastRow = 0; ///< The first node whose last row equals this one's, or 0 if that row is empty.
    std::uint16_t level = MacrocellNode::leafLevel;
    bool isLeaf = false;
};

using NodeList = std::deque<ListedNode, Counted<ListedNode>>; ///< By number.

namespace {

/// Draws those rows of a node that fall within a tree's leaf.
void drawListed(const NodeList& nodes, NodeNumber number, int left, int top, quad::Planes& planes) {
    const ListedNode& node = nodes[number];
    const int half = 1 << (node.level - 1);
    const auto isWithin = [](int y, int rows) { return y + rows > 0 && y < quad::leafSide; };
    for (int y = 0; y < 8 && node.isLeaf; ++y) {
        if (isWithin(top + y, 1)) {
            planes[0][top + y] |= (node.quarters[y / 4] >> y % 4 * 8 & 0xff) << left;
        }
    }
    for (int quarter = 0; quarter < 4 && !node.isLeaf; ++quarter) {
        const NodeNumber part = node.quarters[quarter];
        const int x = left + quarter % 2 * half;
        const int y = top + quarter / 2 * half;
        if (part != 0 && isWithin(y, half)) {
            node.level == 1 ? quad::addCells(planes, 1U << x, y, static_cast<int>(part))
                            : drawListed(nodes, part, x, y, planes);
        }
    }
}

/// Makes a tree's nodes from a file's, which lie one row lower. So each is a node of the file without its
/// last row, under the last row of the node above. Most of those rows are empty, and there are few different
/// ones.
class RowShifter {
public:
    RowShifter(const NodeList& nodes, WorkContext context)
        : nodes_(nodes),
          memory_(context.memory),
          checker_(context.progress),
          leaves_(context),
          underEmptyRow_(nodes.size(), context.memory),
          isMade_(nodes.size(), false, context.memory),
          underOtherRows_(context.memory) {}

    /// Both nodes are of this level, or 0.
    quad::NodePtr shifted(NodeNumber above, NodeNumber number, int level) {
        const NodeNumber row = nodes_[above].lastRow;
        if (row == 0) {
            if (number != 0 && !isMade_[number]) {
                underEmptyRow_[number] = made(0, number, level);
                isMade_[number] = true;
            }
            return underEmptyRow_[number];
        }
        const std::array key{row, number};
        if (const auto found = underOtherRows_.find(key); found != underOtherRows_.end()) {
            return found->second;
        }
        // Real patterns hardly grow in the move, but a small file can be made to grow a thousandfold.
        if (const auto most = 500'000 + 16 * std::ssize(nodes_); std::ssize(underOtherRows_) > most) {
            throw LimitError(fmt::format(
                "Putting this pattern in its place takes more than {} different squares", grouped(most)));
        }
        return underOtherRows_.emplace(key, made(row, number, level)).first->second;
    }

private:
    quad::NodePtr made(NodeNumber above, NodeNumber number, int level) {
        checker_.turn();
        if (level == quad::leafLevel) {
            return quad::withRoomForPlanes([&] {
                quad::Planes planes(1);
                drawListed(nodes_, above, 0, 1 - quad::leafSide, planes);
                drawListed(nodes_, number, 0, 1, planes);
                return leaves_.leaf(planes);
            });
        }
        const auto& upper = nodes_[above].quarters;
        const auto& own = nodes_[number].quarters;
        quad::Quarters quarters;
        for (int quarter = 0; quarter < 4; ++quarter) {
            quarters[quarter] = shifted((quarter < 2 ? upper : own)[quarter ^ 2], own[quarter], level - 1);
        }
        return quad::makeBranch(std::move(quarters), memory_);
    }

    const NodeList& nodes_;
    MemoryAccount memory_;
    CancelChecker checker_;
    quad::NodeMaker leaves_;
    CountedVector<quad::NodePtr> underEmptyRow_; ///< By number.
    CountedVector<bool> isMade_;                 ///< For each of those, since a node may come out empty.
    quad::Map<std::array<NodeNumber, 2>, quad::NodePtr> underOtherRows_;
};

} // namespace

struct MacrocellBuilder::State {
    WorkContext context;
    NodeList nodes{1, ListedNode(), context.memory};
    /// For ListedNode::lastRow, by the level (0 for a leaf) and the two halves of a row.
    quad::Map<std::array<NodeNumber, 4>, NodeNumber> firstWithLastRow{context.memory};
};

MacrocellBuilder::MacrocellBuilder(WorkContext context) : state_(new State{context}) {}
MacrocellBuilder::~MacrocellBuilder() = default;

void MacrocellBuilder::add(const MacrocellNode& node) {
    if (node.level < 1 || node.level > Quadtree::maximumLevel) {
        throw Error(
            fmt::format("a node's level must be from 1 to {}, not {}", Quadtree::maximumLevel, node.level));
    }
    if (node.level == 1 && std::ranges::max(node.quarters) >= maximumStates) {
        throw Error(fmt::format("a node of level 1 holds states, which end at {}", maximumStates - 1));
    }
    NodeList& nodes = state_->nodes;
    const std::size_t count = nodes.size();
    if (count > std::numeric_limits<NodeNumber>::max()) {
        throw LimitError("a macrocell file can have at most 2^32 nodes");
    }
    ListedNode listed{.level = static_cast<std::uint16_t>(node.level), .isLeaf = node.cells != 0};
    std::array<NodeNumber, 4> lastRows{};
    for (int quarter = 0; quarter < 4; ++quarter) {
        const std::size_t number = node.quarters[quarter];
        listed.quarters[quarter] = lastRows[quarter] = static_cast<NodeNumber>(number);
        if (node.level == 1 || number == 0) {
            continue;
        }
        if (number >= count) {
            throw Error(
                fmt::format("node {} refers to node {}, which does not come before it", count, number));
        }
        const ListedNode& part = nodes[number];
        if (part.level != node.level - 1) {
            throw Error(
                fmt::format("node {} has level {}, so its quarters need level {}, but node {} has level {}",
                            count, node.level, node.level - 1, number, part.level));
        }
        lastRows[quarter] = part.lastRow;
    }
    std::array<NodeNumber, 4> row{listed.level, lastRows[2], lastRows[3]};
    if (listed.isLeaf) {
        listed.quarters = {static_cast<NodeNumber>(node.cells), static_cast<NodeNumber>(node.cells >> 32)};
        row = {0, static_cast<NodeNumber>(node.cells >> 56)};
    }
    if ((row[1] | row[2]) != 0) {
        listed.lastRow =
            state_->firstWithLastRow.try_emplace(row, static_cast<NodeNumber>(count)).first->second;
    }
    nodes.push_back(listed);
}

Quadtree MacrocellBuilder::finish() const {
    const NodeList& nodes = state_->nodes;
    const ListedNode& root = nodes.back();
    if (root.level < Quadtree::minimumLevel) {
        quad::Planes planes(1);
        drawListed(nodes, static_cast<NodeNumber>(nodes.size() - 1), 0, 0, planes);
        const int half = 1 << (root.level - 1);
        quad::NodeMaker maker(state_->context);
        return Quadtree(maker.branch({nullptr, nullptr, nullptr, maker.leaf(planes)}), Quadtree::minimumLevel)
            .translated(-half, 1 - half, state_->context);
    }
    // The last row leaves the root, so the tree is twice as wide. These are its middle two columns of four.
    RowShifter shifter(nodes, state_->context);
    quad::Quarters quarters;
    for (int east = 0; east < 2; ++east) {
        const NodeNumber north = root.quarters[east];
        const NodeNumber south = root.quarters[2 + east];
        quad::Quarters upper;
        quad::Quarters lower;
        upper[3 - east] = shifter.shifted(0, north, root.level - 1);
        lower[1 - east] = shifter.shifted(north, south, root.level - 1);
        lower[3 - east] = shifter.shifted(south, 0, root.level - 1);
        quarters[east] = quad::makeBranch(std::move(upper), state_->context.memory);
        quarters[2 + east] = quad::makeBranch(std::move(lower), state_->context.memory);
    }
    return {quad::makeBranch(std::move(quarters), state_->context.memory), root.level + 1};
}

} // namespace cellarium::life
