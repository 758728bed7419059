#include "desert/step/tile_queue.hpp"

#include <gtest/gtest.h>

namespace cellarium::desert {
namespace {

/// Hands take turns, and slot n gets through 3^n rows in each.
TEST(DesertTileQueue, UnevenHandsCoverEachCellOnceAndEndTogether) {
    for (const Grid grid : {Grid{512, 512}, Grid{1500, 300}, Grid{16, 2000}}) {
        TileQueue queue(grid, 3);
        ASSERT_EQ(queue.slotCount(), 3);
        std::vector<int> visits(grid.cells());
        std::optional<Tile> tiles[] = {queue.next(0), queue.next(1), queue.next(2)};
        int turnsWithAnIdleHand = 0;
        const auto takeRow = [&](int slot) {
            std::optional<Tile>& tile = tiles[slot];
            if (tile && tile->top >= queue.reach(slot, tile->top)) {
                tile = queue.next(slot);
            } else if (tile) {
                const auto row = visits.begin() + tile->top++ * grid.width;
                std::for_each(row + tile->left, row + tile->right, [](int& count) { ++count; });
            }
        };
        while (tiles[0] || tiles[1] || tiles[2]) {
            for (const int slot : {0, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2}) {
                takeRow(slot);
            }
            turnsWithAnIdleHand += tiles[0] && tiles[1] && tiles[2] ? 0 : 1;
        }
        EXPECT_EQ(std::ranges::count(visits, 1), std::ssize(visits));
        EXPECT_LE(turnsWithAnIdleHand, stepsPerPass + 1);
    }
}

} // namespace
} // namespace cellarium::desert
