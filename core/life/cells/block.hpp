#pragma once

#include "base/function_ref.hpp"
#include "base/geometry.hpp"
#include "base/rgb.hpp"

#include <array>
#include <bit>
#include <memory>

namespace cellarium::life {

/// As seen on the screen, where y grows downwards.
enum class Turn { Clockwise, Anticlockwise, FlipLeftRight, FlipTopBottom };

/// 64 × 64 cells: the unit in which engines, files and edits exchange cells, whatever their own layout.
struct Block {
    static constexpr int side = 64;
    /// Row by row. Only the colours of live cells mean anything.
    using Colours = std::array<Rgb, std::size_t{side} * side>;

    std::array<std::uint64_t, side> rows{}; ///< Bit x of rows[y] is the cell (x, y).
    std::shared_ptr<const Colours> colours; ///< Null where the cells bring no colours of their own.

    [[nodiscard]] bool alive(int x, int y) const { return (rows[y] >> x & 1) != 0; }
    [[nodiscard]] bool empty() const {
        return std::ranges::all_of(rows, [](std::uint64_t row) { return row == 0; });
    }
    /// Both keep the cells' colours. The area is relative to the block's corner.
    [[nodiscard]] Block turned(Turn turn) const;
    [[nodiscard]] Block cropped(const Rect& area) const;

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

} // namespace cellarium::life
