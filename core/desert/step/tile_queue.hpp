#pragma once

#include "desert/grid.hpp"
#include "desert/step/step_kernels.hpp"

#include <mutex>
#include <optional>
#include <vector>

namespace cellarium::desert {

/// Hands out the cells of a pass to several slots, each of which is one thread at a time.
///
/// Every tile pays for its halo, so tiles start as large as they can be. Cores differ in speed, and rows in
/// cost, so a slot that runs out of tiles takes over half of the rows that the busiest has yet to reach.
class TileQueue {
public:
    TileQueue(const Grid& grid, int threads);

    /// No more than the threads, and fewer for a small world.
    [[nodiscard]] int slotCount() const { return static_cast<int>(slots_.size()); }
    /// The slot's next tile, once it has finished the one before.
    [[nodiscard]] std::optional<Tile> next(int slot);
    /// Keeps the tile's rows down to y for the slot, and returns where the tile now ends.
    [[nodiscard]] int reach(int slot, int y);

private:
    struct alignas(64) WorkerSlot {
        std::mutex mutex;
        Tile unreached{};

        int rowsLeft();
    };

    std::optional<Tile> takeOver();

    std::mutex handingOut_;
    std::vector<Tile> waiting_;
    std::vector<WorkerSlot> slots_;
};

} // namespace cellarium::desert
