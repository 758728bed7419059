#include "life/tiles/tile_store.hpp"

namespace cellarium::life::tiles {
namespace {

Lengths lengthsAround(const Axis& axis, std::int64_t tile) {
    Lengths lengths;
    for (int side = 0; side < 3; ++side) {
        const auto neighbour = axis.neighbour(tile, side - 1);
        lengths.cells[side] = neighbour ? axis.length(*neighbour) : tileSide;
        lengths.walled[side] = !neighbour;
    }
    return lengths;
}

bool holdsNoCells(const Tile& tile) {
    if (tile.used.down == 0) {
        return true;
    }
    const int firstBand = std::countr_zero(tile.used.down);
    const int endBand = endOfBits(tile.used.down);
    for (int column = std::countr_zero(tile.used.across) / 8; column * 8 < endOfBits(tile.used.across);
         ++column) {
        Word any = 0;
        for (int phase = 0; phase < phases; ++phase) {
            for (int band = firstBand; band < endBand; ++band) {
                any |= tile.planes[0].words[column][phase][band] | tile.planes[1].words[column][phase][band];
            }
        }
        if (any != 0) {
            return false;
        }
    }
    return true;
}

} // namespace

TileStore::TileStore(const Grid& grid)
    : grid_(grid),
      across_(grid.topology, grid.area().x, grid.width),
      down_(grid.topology, grid.area().y, grid.height),
      limits_(grid.topology == Topology::Open ? rectRange : grid.area()) {}

TileStore TileStore::copy() const {
    TileStore twin(grid_);
    twin.now_ = now_;
    if (!tiles_.empty()) {
        twin.addSlab(tiles_.size() * 2 * sizeof(Plane));
    }
    for (const auto& tile : tiles_) {
        Tile& made = twin.create(tile->index);
        std::copy_n(tile->planes, 2, made.planes);
        made.restless = tile->restless;
        made.restlessShadow = tile->restlessShadow;
        made.restlessCount = tile->restlessCount;
        made.historyBroken = tile->historyBroken;
        made.used = tile->used;
        made.census = tile->census;
        if (tile->active) {
            made.active = true;
            twin.active_.push_back(&made);
        }
    }
    return twin;
}

Tile* TileStore::find(Point index) const {
    const auto found = byIndex_.find(index);
    return found == byIndex_.end() ? nullptr : found->second;
}

Tile& TileStore::create(Point index) {
    Plane* planes = takePlanes();
    Tile& tile = *tiles_.emplace_back(std::make_unique<Tile>());
    tile.planes = planes;
    tile.slot = tiles_.size() - 1;
    tile.index = index;
    tile.corner = {across_.start(index.x), down_.start(index.y)};
    tile.across = lengthsAround(across_, index.x);
    tile.down = lengthsAround(down_, index.y);
    byIndex_.emplace(index, &tile);
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            const auto x = across_.neighbour(index.x, column - 1);
            const auto y = down_.neighbour(index.y, row - 1);
            if (Tile* neighbour = x && y ? find({*x, *y}) : nullptr) {
                tile.around[row][column] = neighbour;
                neighbour->around[2 - row][2 - column] = &tile;
            }
        }
    }
    return tile;
}

void TileStore::releaseIfEmpty(Tile& tile) {
    if (!holdsNoCells(tile)) {
        return;
    }
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            if (Tile* neighbour = tile.around[row][column]) {
                neighbour->around[2 - row][2 - column] = nullptr;
            }
        }
    }
    sparePlanes_.push_back(tile.planes);
    byIndex_.erase(tile.index);
    const std::size_t slot = tile.slot;
    tiles_.back()->slot = slot;
    std::swap(tiles_[slot], tiles_.back());
    tiles_.pop_back();
}

void TileStore::disturb(Tile& tile, Shadow where) {
    if (where.across == 0 || where.down == 0) {
        return;
    }
    forEachBit(where.down, [&](int band) { tile.restless.bands[band] |= where.across; });
    tile.restlessShadow.add(where);
    tile.restlessCount = std::min(
        tile.restlessCount + std::popcount(where.across) * std::popcount(where.down), tileBands * tileBands);
    tile.used.add(where);
    tile.historyBroken = true;
    tile.census = {};
    if (!tile.active.exchange(true)) {
        active_.push_back(&tile);
    }
}

void TileStore::addSlab(std::size_t bytes) {
    const Pages& slab = slabs_.emplace_back(bytes);
    for (std::size_t pair = bytes / (2 * sizeof(Plane)); pair > 0; --pair) {
        sparePlanes_.push_back(slab.as<Plane>() + 2 * (pair - 1));
    }
    slab.touch();
}

/// Planes come in slabs of 31 pairs. Only a large world's fill a huge page: a virtual machine can take
/// milliseconds to find one, which is more than a small pattern's whole run.
Plane* TileStore::takePlanes() {
    if (sparePlanes_.empty()) {
        constexpr std::size_t hugePage = std::size_t{2} << 20;
        const double pairs =
            std::min(31.0, across_.count() * down_.count() - static_cast<double>(tiles_.size()));
        addSlab(tiles_.size() >= 512 ? hugePage : static_cast<std::size_t>(pairs) * 2 * sizeof(Plane));
    }
    Plane* planes = sparePlanes_.back();
    sparePlanes_.pop_back();
    return planes;
}

} // namespace cellarium::life::tiles
