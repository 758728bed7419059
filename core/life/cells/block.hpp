#pragma once

#include "base/function_ref.hpp"
#include "base/geometry.hpp"
#include "base/memory.hpp"
#include "base/rgb.hpp"
#include "life/rules/states.hpp"

#include <array>
#include <bit>
#include <memory>

namespace cellarium::life {

inline Rect shifted(const Rect& box, Point by) {
    return {box.x + by.x, box.y + by.y, box.width, box.height};
}

/// As seen on the screen, where y grows downwards.
enum class Turn { Clockwise, Anticlockwise, FlipLeftRight, FlipTopBottom };

/// 64 × 64 cells: the unit in which engines, files and edits exchange cells, whatever their own layout.
struct Block {
    static constexpr int side = 64;
    /// Row by row. Only the colours of live cells mean anything.
    using Colours = std::array<Rgb, std::size_t{side} * side>;

    using Rows = std::array<std::uint64_t, side>;

    Rows rows{}; ///< Bit x of rows[y] tells whether the cell (x, y) is live, in any state but 0.
    std::shared_ptr<const Colours> colours; ///< Null where the cells bring no colours of their own.
    /// The binary digits of the live cells' states, from the lowest, which is inverted. Planes that are left
    /// out are zero, so cells of state 1 need none.
    CountedVector<Rows> digits;

    [[nodiscard]] bool alive(int x, int y) const { return (rows[y] >> x & 1) != 0; }
    [[nodiscard]] int stateAt(int x, int y) const;
    /// Gives a state above 0 to the cells of row y whose bits are set.
    void setState(std::uint64_t cells, int y, int state);
    [[nodiscard]] bool empty() const {
        return std::ranges::all_of(rows, [](std::uint64_t row) { return row == 0; });
    }
    /// Of its live cells, which it must have, seen from its corner.
    [[nodiscard]] Rect bounds() const;
    /// Both keep the cells' colours and states. The area is relative to the block's corner.
    [[nodiscard]] Block turned(Turn turn) const;
    [[nodiscard]] Block cropped(const Rect& area) const;

    /// Without colours.
    [[nodiscard]] Block mapped(const StateMap& map) const;

    /// Calls visit(state, cells) for each state above 0 in a row.
    template <class Visit>
    void forEachStateInRow(int y, const Visit& visit) const {
        forEachNumberIn(
            rows[y], static_cast<int>(digits.size()), [&](int digit) { return digits[digit][y]; },
            [&](int number, std::uint64_t cells) { visit(number ^ 1, cells); });
    }

    /// Calls visit(x, y) for each live cell, in reading order.
    template <class Visit>
    void forEachCell(const Visit& visit) const {
        for (int y = 0; y < side; ++y) {
            for (std::uint64_t row = rows[y]; row != 0; row &= row - 1) {
                visit(std::countr_zero(row), y);
            }
        }
    }
};

/// Receives a block and the position of its top left cell, whose coordinates are multiples of 64.
using BlockVisitor = FunctionRef<void(Point corner, const Block& block)>;

enum class BlockOrder {
    Any,  ///< Whichever is quickest.
    Rows, ///< Row by row from the top left.
};

/// Live cells within rectRange that can be read block by block: a BlockMap, or part of a tile engine.
class BlockSource {
public:
    virtual ~BlockSource() = default;

    /// Visits the blocks with live cells that meet the area. They may have cells outside it.
    virtual void forEachBlock(const Rect& area, BlockOrder order, BlockVisitor visit) const = 0;
    /// The corners of all blocks, in BlockOrder::Any. A source may find them without working out colours.
    virtual void forEachCorner(FunctionRef<void(Point)> visit) const {
        forEachBlock(rectRange, BlockOrder::Any, [&](Point corner, const Block&) { visit(corner); });
    }

    [[nodiscard]] virtual bool hasColours() const = 0;
    /// The most Block::digits that a block can have.
    [[nodiscard]] virtual int digits() const = 0;
    // Unless a source knows better, these read every block.
    [[nodiscard]] virtual bool empty() const { return population() == 0; }
    [[nodiscard]] virtual std::int64_t population() const;
    /// Empty when there are no cells.
    [[nodiscard]] virtual Rect bounds() const;
};

} // namespace cellarium::life
