#pragma once

#include "life/tiles/axis.hpp"
#include "life/tiles/tile.hpp"

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

namespace cellarium::life::tiles {

/// The tiles of a world in any topology. Only those with live cells, or with activity nearby, exist.
class TileStore {
public:
    static constexpr std::size_t bytesPerTile = 2 * sizeof(Plane) + sizeof(Tile);

    explicit TileStore(const Grid& grid);
    /// The cells and their activity, without colours.
    [[nodiscard]] TileStore copy() const;

    [[nodiscard]] const Axis& across() const { return across_; }
    [[nodiscard]] const Axis& down() const { return down_; }
    /// The cells that can exist: the grid, or in Open as far as 64 bits safely go.
    [[nodiscard]] const Rect& limits() const { return limits_; }

    /// Which of each tile's planes holds the present generation.
    [[nodiscard]] int now() const { return now_; }
    void swapPlanes() { now_ ^= 1; }

    [[nodiscard]] std::span<const std::unique_ptr<Tile>> tiles() const { return tiles_; }
    [[nodiscard]] Point indexAt(Point cell) const { return {across_.tileAt(cell.x), down_.tileAt(cell.y)}; }
    [[nodiscard]] Tile* find(Point index) const;
    /// Makes an empty tile where there is none.
    Tile& create(Point index);
    /// Frees a tile, which must not be active, if both its planes are empty.
    void releaseIfEmpty(Tile& tile);

    /// The tiles that the next pass must look at. Each has Tile::active set.
    [[nodiscard]] std::vector<Tile*>& active() { return active_; }
    /// Call after changing cells by hand: the patches in the shadow become restless.
    void disturb(Tile& tile, Shadow where);

private:
    struct IndexHash {
        std::size_t operator()(Point index) const noexcept { return index.x * 0x9e3779b1ULL + index.y; }
    };

    void addSlab(std::size_t bytes);
    Plane* takePlanes();

    Grid grid_;
    Axis across_;
    Axis down_;
    Rect limits_;
    int now_ = 0;
    std::vector<std::unique_ptr<Tile>> tiles_;
    std::unordered_map<Point, Tile*, IndexHash> byIndex_;
    std::vector<Tile*> active_;
    std::vector<Pages> slabs_;
    std::vector<Plane*> sparePlanes_; ///< Pairs of empty planes within the slabs.
};

} // namespace cellarium::life::tiles
