#pragma once

#include "life/cells/shape.hpp"

/// Cells as an array with a number for each place of an area, row by row.
namespace cellarium::life {

/// The cells lie within the area.
template <class Number>
void readStates(const Shape& cells, const Rect& area, std::span<Number> states) {
    std::ranges::fill(states, 0);
    cells.forEachBlock(BlockOrder::Any, Progress(), [&](Point corner, const Block& block) {
        block.forEachCell([&](int x, int y) {
            states[(corner.y + y - area.y) * area.width + corner.x + x - area.x] =
                static_cast<Number>(block.stateAt(x, y));
        });
    });
}

template <class Number>
Shape shapeOfStates(const Rect& area, std::span<const Number> states, const MemoryAccount& memory) {
    BlockMap cells(memory);
    for (std::int64_t y = 0; y < area.height; ++y) {
        for (std::int64_t x = 0; x < area.width; ++x) {
            if (const auto state = static_cast<int>(states[y * area.width + x]); state > 0) {
                cells.addRun({area.x + x, area.y + y}, 1, state);
            }
        }
    }
    return Shape(std::move(cells));
}

} // namespace cellarium::life
