#include "life/cells/quadtree/node_maker.hpp"
#include "life/cells/quadtree/quadtree.hpp"
#include "life/cells/set_operations.hpp"

#include <bit>

namespace cellarium::life {
namespace {

using quad::leafLevel;
using quad::leafSide;
using quad::Node;
using quad::NodePtr;
using quad::Quarters;
using quad::quartersOf;
using quad::Rows;
using quad::rowsOf;

/// Cuts the square of one node's size out of four nodes, at one offset from their corner.
class TreeShifter {
public:
    TreeShifter(quad::Path across, quad::Path down, WorkContext context)
        : across_(std::move(across)), down_(std::move(down)), maker_(context), known_(context.memory) {}

    NodePtr window(std::array<const NodePtr*, 4> square, int level) {
        if (across_.startsNode(level) && down_.startsNode(level)) {
            return *square[0];
        }
        // Nodes that the window does not reach stay out of the key.
        const int reached = (across_.startsNode(level) ? 0 : 1) | (down_.startsNode(level) ? 0 : 2);
        Square key{};
        for (int quarter = 0; quarter < 4; ++quarter) {
            key[quarter] = (quarter & reached) == quarter ? square[quarter]->get() : nullptr;
        }
        if (key == Square{}) {
            return nullptr;
        }
        if (const auto found = known_.find(key); found != known_.end()) {
            return found->second;
        }
        return known_[key] = level == leafLevel ? ofLeaves(key) : ofBranches(key, level);
    }

private:
    using Square = std::array<const Node*, 4>;

    NodePtr ofLeaves(const Square& square) {
        const int planes = quad::planeCountOf(std::ranges::max(square, {}, quad::planeCountOf));
        return maker_.leaf(planes, [&](int plane) {
            Rows rows;
            for (int y = 0; y < leafSide; ++y) {
                const int from = y + down_.withinLeaf();
                const std::uint64_t west = rowsOf(square[from / leafSide * 2], plane)[from % leafSide];
                const std::uint64_t east = rowsOf(square[from / leafSide * 2 + 1], plane)[from % leafSide];
                rows[y] = static_cast<std::uint32_t>((west | east << leafSide) >> across_.withinLeaf());
            }
            return rows;
        });
    }

    NodePtr ofBranches(const Square& square, int level) {
        const auto part = [&](int x, int y) {
            return &quartersOf(square[x / 2 + y / 2 * 2])[x % 2 + y % 2 * 2];
        };
        Quarters quarters;
        for (int quarter = 0; quarter < 4; ++quarter) {
            const int x = across_.half(level) + quarter % 2;
            const int y = down_.half(level) + quarter / 2;
            quarters[quarter] =
                window({part(x, y), part(x + 1, y), part(x, y + 1), part(x + 1, y + 1)}, level - 1);
        }
        return maker_.branch(quarters);
    }

    quad::Path across_;
    quad::Path down_;
    quad::NodeMaker maker_;
    quad::Map<Square, NodePtr> known_;
};

/// Keeps the cells inside a box, or those outside it.
class TreeCutter {
public:
    /// The box is not empty and lies within the root.
    TreeCutter(const Box& box, int rootLevel, bool keepInside, WorkContext context)
        : edges_{{{box.x, rootLevel},
                  {box.y, rootLevel},
                  {box.right() - 1, rootLevel},
                  {box.bottom() - 1, rootLevel}}},
          keepInside_(keepInside),
          maker_(context) {
        known_.fill(quad::Map<const Node*, NodePtr>(context.memory));
    }

    /// Bit e of `crossing` says that edges_[e] runs through the node. An edge runs through all nodes of a
    /// level at the same place, so the node and these bits decide the result.
    NodePtr cut(const NodePtr& node, int level, unsigned crossing = 0b1111) {
        if (!node || crossing == 0) {
            return keepInside_ ? node : nullptr;
        }
        auto& known = known_[crossing];
        if (const auto found = known.find(node.get()); found != known.end()) {
            return found->second;
        }
        return known[node.get()] =
                   level == leafLevel ? ofLeaf(node.get(), crossing) : ofBranch(node.get(), level, crossing);
    }

private:
    NodePtr ofLeaf(const Node* leaf, unsigned crossing) {
        std::array<int, 4> limits{0, 0, leafSide - 1, leafSide - 1};
        for (int edge = 0; edge < 4; ++edge) {
            limits[edge] = (crossing >> edge & 1) != 0 ? edges_[edge].withinLeaf() : limits[edge];
        }
        const std::uint32_t columns = ~0U << limits[0] & ~0U >> (leafSide - 1 - limits[2]);
        return maker_.leaf(quad::planeCountOf(leaf), [&](int plane) {
            Rows rows = rowsOf(leaf, plane);
            for (int y = 0; y < leafSide; ++y) {
                const std::uint32_t inside = y >= limits[1] && y <= limits[3] ? columns : 0;
                rows[y] &= keepInside_ ? inside : ~inside;
            }
            return rows;
        });
    }

    /// The edges that run through one quarter of a node; empty if it lies outside the box.
    [[nodiscard]] std::optional<unsigned> crossingOf(int quarter, int level, unsigned crossing) const {
        for (int edge = 0; edge < 4; ++edge) {
            const int half = quarter >> edge % 2 & 1;
            if ((crossing >> edge & 1) != 0 && half != edges_[edge].half(level)) {
                if (half == edge / 2) {
                    return std::nullopt;
                }
                crossing &= ~(1U << edge);
            }
        }
        return crossing;
    }

    NodePtr ofBranch(const Node* branch, int level, unsigned crossing) {
        Quarters quarters;
        for (int quarter = 0; quarter < 4; ++quarter) {
            const NodePtr& part = quartersOf(branch)[quarter];
            if (const auto edges = crossingOf(quarter, level, crossing)) {
                quarters[quarter] = cut(part, level - 1, *edges);
            } else if (!keepInside_) {
                quarters[quarter] = part;
            }
        }
        return maker_.branch(quarters);
    }

    std::array<quad::Path, 4> edges_; ///< The box's first column and row, and its last column and row.
    bool keepInside_;
    quad::NodeMaker maker_;
    std::array<quad::Map<const Node*, NodePtr>, 16> known_;
};

Quadtree cutTree(const Quadtree& tree, const Box& box, bool keepInside, WorkContext context) {
    const BigInt reach = BigInt(1) << (tree.level() - 1);
    const Box part = box.intersected(Box::between(-reach, -reach, reach, reach));
    if (part.empty()) {
        return keepInside ? Quadtree() : tree;
    }
    return {TreeCutter(part, tree.level(), keepInside, context).cut(tree.root(), tree.level()), tree.level()};
}

/// A tree in which each node's quarter q comes from its quarter order[q], and `ofLeaf` makes the leaves.
Quadtree rebuildTree(const Quadtree& tree, std::array<int, 4> order,
                     FunctionRef<quad::Planes(const Node*)> ofLeaf, WorkContext context) {
    quad::Map<const Node*, NodePtr> known(context.memory);
    CancelChecker checker(context.progress);
    const auto rearrange = [&](const auto& self, const NodePtr& node, int level) -> NodePtr {
        if (const auto found = known.find(node.get()); !node || found != known.end()) {
            return node ? found->second : nullptr;
        }
        checker.turn();
        Quarters quarters;
        for (int quarter = 0; quarter < 4 && level > leafLevel; ++quarter) {
            quarters[quarter] = self(self, quartersOf(node.get())[order[quarter]], level - 1);
        }
        NodePtr made =
            level > leafLevel
                ? quad::makeBranch(std::move(quarters), context.memory)
                : quad::withRoomForPlanes([&] { return quad::makeLeaf(ofLeaf(node.get()), context.memory); });
        if (quad::mayBeShared(node)) {
            known.emplace(node.get(), made);
        }
        return made;
    };
    return {rearrange(rearrange, tree.root(), tree.level()), tree.level()};
}

/// The same, where `ofRows` turns each plane of the leaves.
Quadtree rearrangeTree(const Quadtree& tree, std::array<int, 4> order, Rows (*ofRows)(const Rows&),
                       WorkContext context) {
    const auto ofLeaf = [ofRows](const Node* leaf) {
        return quad::planesFrom(quad::planeCountOf(leaf),
                                [&](int plane) { return ofRows(rowsOf(leaf, plane)); });
    };
    return rebuildTree(tree, order, ofLeaf, context);
}

Rows transposedRows(const Rows& rows) {
    Rows columns{};
    for (int y = 0; y < leafSide; ++y) {
        for (std::uint32_t row = rows[y]; row != 0; row &= row - 1) {
            columns[std::countr_zero(row)] |= 1U << y;
        }
    }
    return columns;
}

Rows upendedRows(const Rows& rows) {
    Rows upended;
    std::ranges::reverse_copy(rows, upended.begin());
    return upended;
}

} // namespace

Quadtree Quadtree::translated(const BigInt& right, const BigInt& down, WorkContext context) const {
    // The result is a window on four nodes of its own size, which are the quarters of a larger root.
    const int level = std::max({level_, right.bitWidth() + 1, down.bitWidth() + 1}) + 1;
    const BigInt reach = BigInt(1) << (level - 1);
    TreeShifter shifter({-reach - right, level + 1}, {-reach - down, level + 1}, context);
    const Quarters around = quartersOf(rootAt(level + 1).get());
    return {shifter.window({&around[0], &around[1], &around[2], &around[3]}, level), level};
}

Quadtree Quadtree::turned(Turn turn, WorkContext context) const {
    switch (turn) {
    case Turn::Clockwise:
        return rearrangeTree(
            *this, {2, 0, 3, 1}, [](const Rows& rows) { return transposedRows(upendedRows(rows)); }, context);
    case Turn::Anticlockwise:
        return rearrangeTree(
            *this, {1, 3, 0, 2}, [](const Rows& rows) { return upendedRows(transposedRows(rows)); }, context);
    case Turn::FlipLeftRight:
        return rearrangeTree(
            *this, {1, 0, 3, 2},
            [](const Rows& rows) { return transposedRows(upendedRows(transposedRows(rows))); }, context);
    case Turn::FlipTopBottom:
        break;
    }
    return rearrangeTree(*this, {2, 3, 0, 1}, upendedRows, context);
}

Quadtree Quadtree::copied(WorkContext context) const {
    return rearrangeTree(*this, {0, 1, 2, 3}, [](const Rows& rows) { return rows; }, context);
}

Quadtree Quadtree::mapped(const StateMap& map, WorkContext context) const {
    const auto ofLeaf = [&map](const Node* leaf) {
        quad::Planes planes(1);
        for (int y = 0; y < leafSide; ++y) {
            quad::forEachStateInRow(leaf, y, [&](int state, std::uint32_t cells) {
                if (map[state] != 0) {
                    quad::addCells(planes, cells, y, map[state]);
                }
            });
        }
        return planes;
    };
    return rebuildTree(*this, {0, 1, 2, 3}, ofLeaf, context);
}

Quadtree Quadtree::cropped(const Box& box, WorkContext context) const {
    return cutTree(*this, box, true, context);
}

Quadtree Quadtree::erased(const Box& box, WorkContext context) const {
    return cutTree(*this, box, false, context);
}

bool Quadtree::equals(const Quadtree& other, WorkContext context) const {
    quad::Map<std::array<const Node*, 2>, bool> seen(context.memory);
    const auto areEqual = [&](const auto& self, const Node* a, const Node* b, int level) -> bool {
        if (a == b || a == nullptr || b == nullptr) {
            return a == b;
        }
        if (std::exchange(seen[{a, b}], true)) {
            return true; // A difference would have ended the walk.
        }
        bool same = true;
        if (level == leafLevel) {
            for (int plane = 0; plane < std::max(quad::planeCountOf(a), quad::planeCountOf(b)); ++plane) {
                same = same && rowsOf(a, plane) == rowsOf(b, plane);
            }
            return same;
        }
        context.progress.throwIfCancelled();
        for (int quarter = 0; quarter < 4; ++quarter) {
            same = same && self(self, quartersOf(a)[quarter].get(), quartersOf(b)[quarter].get(), level - 1);
        }
        return same;
    };
    return level_ == other.level_ && areEqual(areEqual, root_.get(), other.root_.get(), level_);
}

Quadtree Quadtree::united(const Quadtree& other, WorkContext context) const {
    return combined(other, *this, setUnion, context);
}

} // namespace cellarium::life
