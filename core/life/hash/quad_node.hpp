#pragma once

#include "base/geometry.hpp"
#include "base/memory.hpp"

#include <cellarium/big_int.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

/// The nodes of a Quadtree. A node of level k is a square of 2^k cells a side; null is an empty one.
/// Nodes never change, and are shared within a tree and between trees. Whoever walks them counts levels.
namespace cellarium::life::quad {

inline constexpr int leafLevel = 5;
inline constexpr int leafSide = 1 << leafLevel;

/// Bit x of rows[y] is the cell (x, y).
using Rows = std::array<std::uint32_t, leafSide>;

struct Node {
    /// The live part of the cells. Exact up to exactShareLevel; far above, it may round to 0 or 1.
    double share;
};
inline constexpr int exactShareLevel = 26;

using NodePtr = std::shared_ptr<const Node>;
/// North-west, north-east, south-west, south-east: bit 0 of the index is east, bit 1 south.
using Quarters = std::array<NodePtr, 4>;

struct Leaf : Node {
    Rows rows;
};

struct Branch : Node {
    Quarters quarters;
};

/// What a node takes on the heap, with its reference counts and its allocator.
inline constexpr std::size_t nodeOverhead = 24 + CountedHeap::overhead;
inline constexpr std::size_t leafBytes = sizeof(Leaf) + nodeOverhead;
inline constexpr std::size_t branchBytes = sizeof(Branch) + nodeOverhead;

/// Both give null for an empty square. A node is booked until the last tree that has it is gone.
NodePtr makeLeaf(const Rows& rows, const MemoryAccount& memory);
NodePtr makeBranch(Quarters quarters, const MemoryAccount& memory);

/// Whether a walk of a tree may come to this node more than once, and so should remember what it found there.
inline bool mayBeShared(const NodePtr& node) {
    return node.use_count() > 1;
}

inline const Rows& rowsOf(const Node* leaf) {
    static constexpr Rows none{};
    return leaf != nullptr ? static_cast<const Leaf*>(leaf)->rows : none;
}

inline const Quarters& quartersOf(const Node* branch) {
    static const Quarters none;
    return branch != nullptr ? static_cast<const Branch*>(branch)->quarters : none;
}

/// Reorders items by the quarter that cornerOf(item) lies in, around the point where the four meet.
template <class Item, class CornerOf>
std::array<std::span<Item>, 4> splitIntoQuarters(std::span<Item> items, Point middle,
                                                 const CornerOf& cornerOf) {
    const auto isNorth = [&](const Item& item) { return cornerOf(item).y < middle.y; };
    const auto isWest = [&](const Item& item) { return cornerOf(item).x < middle.x; };
    const auto south = std::partition(items.begin(), items.end(), isNorth);
    const auto northEast = std::partition(items.begin(), south, isWest);
    const auto southEast = std::partition(south, items.end(), isWest);
    return {{{items.begin(), northEast}, {northEast, south}, {south, southEast}, {southEast, items.end()}}};
}

/// The way from a root, centred on (0, 0), down to one column or row.
class Path {
public:
    /// The coordinate lies within the root.
    Path(const BigInt& coordinate, int rootLevel);

    /// 1 if the way leads into the east or south half of the node of this level, else 0.
    [[nodiscard]] int half(int level) const { return bits_[level - 1] ? 1 : 0; }
    [[nodiscard]] int withinLeaf() const { return withinLeaf_; }
    /// Whether it ends in the first column or row of the node of this level.
    [[nodiscard]] bool startsNode(int level) const { return level <= trailingZeros_; }

private:
    std::vector<bool> bits_;
    int withinLeaf_;
    int trailingZeros_;
};

} // namespace cellarium::life::quad
