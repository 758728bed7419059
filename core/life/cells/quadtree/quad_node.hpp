#pragma once

#include "base/geometry.hpp"
#include "base/memory.hpp"
#include "life/rules/states.hpp"

#include <cellarium/big_int.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <boost/container/static_vector.hpp>
#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

/// The nodes of a Quadtree. A node of level k is a square of 2^k cells a side; null is an empty one.
/// Nodes never change, and are shared within a tree and between trees. Whoever walks them counts levels.
namespace cellarium::life::quad {

/// A row of a leaf is then one word of 32 bits, and four leaves are one Block.
inline constexpr int leafLevel = 5;
inline constexpr int leafSide = 1 << leafLevel;

/// Bit x of rows[y] is the cell (x, y).
using Rows = std::array<std::uint32_t, leafSide>;

/// A leaf's cells: first the live ones, and then the digits of their states as in Block::digits.
using Planes = boost::container::static_vector<Rows, 1 + maximumDigits>;

struct Node {
    /// The live part of the cells. Exact up to exactShareLevel; far above, it may round to 0 or 1.
    double share;
    Counted<std::byte> allocator;
    /// The squares of 64 × 64 cells in it that have live ones. Exact up to 2^24, and 0 only in a leaf.
    float blocks;
    mutable std::atomic<std::uint32_t> references = 0;
};
inline constexpr int exactShareLevel = 26; ///< Such a square has 2^52 cells, which a double can count.

/// Frees a node that has lost its last reference.
void destroy(const Node* node) noexcept;

// NOLINTBEGIN(readability-identifier-naming): as boost::intrusive_ptr asks.
inline void intrusive_ptr_add_ref(const Node* node) noexcept {
    node->references.fetch_add(1, std::memory_order_relaxed);
}
inline void intrusive_ptr_release(const Node* node) noexcept {
    if (node->references.fetch_sub(1, std::memory_order_acq_rel) == 1) {
        destroy(node);
    }
}
// NOLINTEND(readability-identifier-naming)

/// With std::shared_ptr, a branch would take nearly twice the memory.
using NodePtr = boost::intrusive_ptr<const Node>;
/// North-west, north-east, south-west, south-east: bit 0 of the index is east, bit 1 south.
using Quarters = std::array<NodePtr, 4>;

struct Leaf : Node {
    Rows rows;
    std::unique_ptr<const CountedVector<Rows>> digits; ///< Null, or up to the last plane that is not zero.
};

struct Branch : Node {
    Quarters quarters;
};

/// What a node takes on the heap.
inline constexpr std::size_t leafBytes = sizeof(Leaf) + CountedHeap::overhead;
inline constexpr std::size_t branchBytes = sizeof(Branch) + CountedHeap::overhead;

/// Both give null for an empty square. A node is booked until the last tree that has it is gone.
NodePtr makeLeaf(const Planes& planes, const MemoryAccount& memory);
NodePtr makeBranch(Quarters quarters, const MemoryAccount& memory);

/// Whether a walk of a tree may come to this node more than once, and so should remember what it found there.
inline bool mayBeShared(const NodePtr& node) {
    return node && node->references.load(std::memory_order_relaxed) > 1;
}

inline const Rows& rowsOf(const Node* leaf) {
    static constexpr Rows none{};
    return leaf != nullptr ? static_cast<const Leaf*>(leaf)->rows : none;
}

/// Those of Planes that are not zero, and any before them. At least 1.
inline int planeCountOf(const Node* leaf) {
    const auto* digits = leaf != nullptr ? static_cast<const Leaf*>(leaf)->digits.get() : nullptr;
    return 1 + (digits != nullptr ? static_cast<int>(digits->size()) : 0);
}

/// Any of a leaf's Planes, even one past its last.
inline const Rows& rowsOf(const Node* leaf, int plane) {
    if (plane == 0 || plane >= planeCountOf(leaf)) {
        return rowsOf(plane == 0 ? leaf : nullptr);
    }
    return (*static_cast<const Leaf*>(leaf)->digits)[plane - 1];
}

/// The planes rowsAt(0) to rowsAt(count − 1).
template <class RowsAt>
Planes planesFrom(int count, const RowsAt& rowsAt) {
    Planes planes;
    for (int plane = 0; plane < count; ++plane) {
        planes.push_back(rowsAt(plane));
    }
    return planes;
}

/// Runs `work` in a stack frame of its own. Planes are too large for the frames of a walk, which may go
/// thousands of levels deep.
template <class Work>
[[gnu::noinline]] auto withRoomForPlanes(const Work& work) {
    return work();
}

/// Calls visit(state, cells) for each state above 0 in a row of a leaf.
template <class Visit>
void forEachStateInRow(const Node* leaf, int y, const Visit& visit) {
    forEachNumberIn(
        rowsOf(leaf)[y], planeCountOf(leaf) - 1, [&](int digit) { return rowsOf(leaf, digit + 1)[y]; },
        [&](int number, std::uint32_t cells) { visit(number ^ 1, cells); });
}

int stateAt(const Node* leaf, int x, int y);
/// Gives a state above 0 to cells of row y that had none. It adds the planes that this needs.
void addCells(Planes& planes, std::uint32_t cells, int y, int state);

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
