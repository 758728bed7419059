#pragma once

#include "life/cells/quadtree/quadtree.hpp"
#include "life/cells/shape.hpp"

/// A Quadtree as the list of nodes that a macrocell file holds. The format's origin is taken care of:
/// the last node is the root, and its south-east quarter begins at (0, 1).
namespace cellarium::life {

/// One line of the file. Nodes are numbered from 1 in the order of the list; 0 is an empty square.
struct MacrocellNode {
    static constexpr int leafLevel = 3;

    int level = leafLevel;                 ///< The square is 2^level cells a side.
    std::uint64_t cells = 0;               ///< Of a leaf: bit 8y + x is the cell (x, y).
    std::array<std::size_t, 4> quarters{}; ///< Else the numbers of nw, ne, sw and se; at level 1, states.
};

/// Whether the list starts from leaves of 8 × 8 bits, or from nodes of level 1.
enum class MacrocellForm { TwoStates, ManyStates };

class MacrocellBuilder {
public:
    explicit MacrocellBuilder(WorkContext context);
    ~MacrocellBuilder();

    /// Throws an Error that gives the cause, but not the line, for a level out of range or a quarter that
    /// is not an earlier node of the level below.
    void add(const MacrocellNode& node);
    /// Empty if no node was added. Throws a LimitError if the tree would be vastly larger than the list.
    [[nodiscard]] Quadtree finish() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Visits each node after its quarters, and no empty ones. The root comes last and is never a leaf.
///
/// It makes no copy of the cells. Equal squares are listed once as long as there is room to remember them,
/// and up to some millions; a file that lists one twice is only longer. Throws a BudgetError or Cancelled.
void forEachMacrocellNode(const Shape& cells, MacrocellForm form, const MemoryAccount& memory,
                          Progress& progress, FunctionRef<void(const MacrocellNode&)> visit);

} // namespace cellarium::life
