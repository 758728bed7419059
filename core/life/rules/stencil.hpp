#pragma once

#include <cstdint>

namespace cellarium::life {

/// One generation of a rule, as the kernels take it. Empty space stays empty. See circuits.hpp.
struct Stencil {
    /// The circuit that runs it, from the quickest.
    enum class Form { Conway, VonNeumann, Hexagonal, Moore, Any } form;
    // For the forms that count the neighbours of a neighbourhood. Bit n: a dead or a live cell with n live
    // neighbours lives in the next generation.
    unsigned birth;
    unsigned survival;

    /// For Any: the rule as an exclusive or of terms, each an and of cells. Take the nine cells in reading
    /// order. Entry k gathers the terms with exactly those cells, from the third on, whose bits are set in k.
    /// Its bits 4 to 7 tell which there are: with neither of the first two cells, the first, the second, and
    /// both. The low bits are zero, which saves the kernel a shift.
    std::uint8_t terms[128];
    /// The same as a table, by the first seven cells. An entry's bit 0 is the result with neither of the last
    /// two, bit 1 with the first, bit 2 with the second and bit 3 with both. Bits 4 to 7 repeat those.
    std::uint8_t outcomes[128];
};

/// How the states beyond the first two come about.
enum class StateLaw {
    Decay,   ///< A cell that does not survive counts up through the other states.
    History, ///< Odd states are alive, and keep marks and a trail. With more than 7 states, this is Super.
    Tree,    ///< By a StateTree.
    /// A tree of up to 8 states in which only one set of states counts among the neighbours, and a two-state
    /// rule on those chooses between two next states for each cell, as in WireWorld.
    Choice,
};

/// One level of a StateTree, in a form that a vector of cells can look up by shuffles.
struct ByteLevel {
    /// Indexed by a node's number in its level, times 2^digits, plus a state. In the last level an entry is
    /// the new state. In the others it is the next node's number, as a byte that is rotated up by `digits`,
    /// so that only the state has to be put into it to make the low byte of the next index.
    const std::uint8_t* entries;
    int size; ///< It may be read up to the next multiple of 128.
};

/// A range-1 rule of more than two states, as the kernels take it. See kernels/state_laws.hpp.
struct StateStencil {
    StateLaw law;
    int states;
    int digits;

    // For History.
    unsigned neighbours;  ///< Bit 3·row + column is set for each.
    Stencil anyNeighbour; ///< Gives the cells that have a neighbour in a plane.

    // For Tree, as in StateTree. A place is 3·row + column.
    const std::uint32_t* entries;
    std::uint32_t root;
    int depth;
    int places[9];
    ByteLevel byteLevels[9]; ///< All are empty if any level has too many nodes.
    bool zeroStays;          ///< State 0 never changes, whatever is around it.

    // For Choice. Bit s of each is for the state s.
    unsigned counted;
    unsigned nextDigits[3][2]; ///< [digit][the two-state rule's verdict]
};

/// The stencils for the coming generation and the one after, and so on in turn. They have the same form.
struct Stencils {
    const Stencil* first;
    const Stencil* second;
    /// Null for two states. With more, `first` and `second` still say who lives, for the laws that ask.
    const StateStencil* states;
};

/// A SumRule as its kernel takes it.
///
/// Let T(x, y) be the total of all cells up to the column x and the row y. Any weighted sum around a cell is
/// then a sum of multiples of T at the corners of the weights' shape: four for a square of any size. T is
/// a summed-area table: Crow, "Summed-area tables for texture mapping", SIGGRAPH 1984.
///
/// A slanting edge, such as a diamond's, has corners in every row. Those of one diagonal are summed at once,
/// as the difference of two entries in a table that adds up T along the diagonals.
struct SumStencil {
    enum class Table {
        Totals,    ///< T(x, y).
        DownRight, ///< T(x, y) + T(x − 1, y − 1) + …
        DownLeft,  ///< T(x, y) + T(x + 1, y − 1) + …
    };
    struct Corner {
        int x; ///< From the cell, between −range − 1 and range.
        int y;
        int factor;
        Table table;
    };
    struct Interval {
        int first;
        int last;
    };
    struct Intervals {
        const Interval* items;
        int count;
    };

    int range;
    int sumBytes; ///< 1, 2 or 4. Totals may overflow, since only their differences matter.
    const Corner* corners;
    int cornerCount;
    bool hasDiagonals;  ///< Some corner is in another table than the totals.
    Intervals birth[2]; ///< By phase.
    Intervals survival[2];
    const int* stateValues; ///< Null where state 1 counts 1 and the others nothing.
};

} // namespace cellarium::life
