#include "life/engines/transfer.hpp"

#include "life/tiles/tile_engine.hpp"

#include <bit>
#include <set>

namespace cellarium::life {
namespace {

constexpr int tileLevel = std::countr_zero(unsigned{tiles::tileSide});

} // namespace

std::unique_ptr<Engine> onTiles(const Engine& source, const Laws& laws, const Progress& progress) {
    auto target = std::make_unique<TileEngine>(laws, source.generation(), source.machine());
    target->paste(cellsUnder(laws, source, progress), sharedColourUnder(laws, source).value_or(Rgb{}),
                  progress);
    return target;
}

std::unique_ptr<HashEngine> onHashLife(const Engine& source, const Laws& laws, const Progress& progress) {
    const std::optional<Rgb> colour =
        source.bounds() ? sharedColourUnder(laws, source) : laws.colouring.ink(0);
    requireHashLife(laws, colour);
    Quadtree cells = cellsUnder(laws, source, progress).toTree({source.machine().memory, progress});
    return std::make_unique<HashEngine>(laws, source.generation(), source.machine(), std::move(cells),
                                        *colour);
}

Footprint footprintOf(const Shape& cells, const Progress& progress) {
    if (const Quadtree* tree = cells.tree()) {
        return {tree->blockCount(), tree->squareCount(tileLevel)};
    }
    std::set<std::pair<std::int64_t, std::int64_t>> tiles;
    double blocks = 0;
    cells.forEachBlock(BlockOrder::Any, progress, [&](Point corner, const Block&) {
        tiles.emplace(corner.x >> tileLevel, corner.y >> tileLevel);
        ++blocks;
    });
    return {blocks, static_cast<double>(tiles.size())};
}

Footprint footprintOfTiles(const Engine& tiles) {
    constexpr int blocksPerTile = tiles::tileSide * tiles::tileSide / (Block::side * Block::side);
    constexpr double cellsPerBlock = 150; // Of ash or a typical construction. A glider stream has fewer.
    const double count = static_cast<double>(tiles.memoryUsed()) /
                         static_cast<double>(tiles::TileStore::bytesPerTile(tiles.laws().rule.digits()));
    const Box box = tiles.bounds().value_or(Box{});
    const double inBox = (box.width.toDouble() / Block::side + 1) * (box.height.toDouble() / Block::side + 1);
    const double blocks = std::min(tiles.population(std::nullopt).toDouble() / cellsPerBlock, inBox);
    return {std::clamp(blocks, count, count * blocksPerTile), count};
}

bool suitTiles(const Shape& cells, const Footprint& footprint, const Rule& rule, std::size_t memoryBudget) {
    // A quarter of the budget leaves room for the pattern to grow, for a snapshot, and for the tree it
    // leaves.
    return footprint.tiles * static_cast<double>(tiles::TileStore::bytesPerTile(rule.digits())) <=
               static_cast<double>(memoryBudget) / 4 &&
           (cells.tree() == nullptr || footprint.blocks <= Quadtree::maximumBlocks) &&
           toBox(farFromLimits).contains(cells.bounds().value_or(Box{}));
}

} // namespace cellarium::life
