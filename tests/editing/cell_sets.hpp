#pragma once

#include "life/life_support.hpp"
#include "support/unbounded.hpp"

#include <random>

/// Shapes as plain maps of cells, to compare with.
namespace cellarium::life {

using Cells = decltype(reference::PlainLife::cells);

/// Cells that bring no colour are black.
inline Cells cellsOf(const Shape& shape) {
    Cells cells;
    shape.forEachBlock(life::BlockOrder::Rows, test::unwatched(), [&](Point corner, const Block& block) {
        block.forEachCell([&](int x, int y) {
            cells[{corner.x + x, corner.y + y}] =
                block.colours ? (*block.colours)[y * Block::side + x] : Rgb{};
        });
    });
    return cells;
}

inline Shape randomShape(const Rect& area, double density, unsigned seed) {
    std::mt19937 random(seed);
    std::bernoulli_distribution alive(density);
    BlockMap cells({});
    for (std::int64_t y = area.y; y < area.bottom(); ++y) {
        for (std::int64_t x = area.x; x < area.right(); ++x) {
            cells.addRun({x, y}, alive(random) ? 1 : 0);
        }
    }
    return Shape(std::move(cells));
}

} // namespace cellarium::life
