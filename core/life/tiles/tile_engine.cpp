#include "life/tiles/tile_engine.hpp"

#include "life/saving/saved_cells.hpp"
#include "life/tiles/page_reader.hpp"
#include "life/tiles/tile_census.hpp"
#include "life/tiles/tile_editing.hpp"
#include "life/tiles/tile_painter.hpp"

#include <cmath>
#include <set>

namespace cellarium::life {

using tiles::CellColours;
using tiles::PageReader;
using tiles::Tile;
using tiles::TileStore;

TileEngine::TileEngine(const Laws& laws, BigInt generation, const Machine& machine)
    : laws_(laws),
      generation_(std::move(generation)),
      machine_(machine),
      store_(laws.grid),
      colours_(laws.colouring, generation_),
      scheduler_(machine) {}

double TileEngine::memoryFor(std::int64_t width, std::int64_t height, Colouring colouring, bool anyColours) {
    const auto count = [](std::int64_t cells) { return tiles::Axis(Topology::Closed, 0, cells).count(); };
    const std::size_t colours =
        CellColours(colouring, 0).bytesPerTile(anyColours || colouring.scheme == Scheme::Rainbow, anyColours);
    return count(width) * count(height) * static_cast<double>(TileStore::bytesPerTile + colours);
}

void TileEngine::setLaws(const Laws& laws) {
    if (laws.grid.topology != laws_.grid.topology || laws.grid.edges() != laws_.grid.edges()) {
        TileEngine moved(laws, generation_, machine_);
        const auto shared = sharedColour();
        PageReader reader(store_, colours_, kernels());
        moved.pasteBlocks(
            [&](BlockVisitor visit) { reader.forEachBlock(moved.store_.limits(), !shared, visit); },
            shared.value_or(Rgb{}));
        *this = std::move(moved);
        return;
    }
    if (laws.colouring != laws_.colouring) {
        if (const auto shared = sharedColour()) {
            colours_.unify(store_, *shared);
        } else {
            requireRoom(store_.tiles().size(), CellColours(laws.colouring, 0).bytesPerTile(true, true));
        }
        colours_.setColouring(store_, laws.colouring, generation_);
        generationsMixed_ = 0;
    }
    if (laws.rule != laws_.rule) {
        for (const auto& tile : store_.tiles()) {
            store_.disturb(*tile, tile->used);
        }
    }
    laws_ = laws;
}

void TileEngine::advance(const BigInt& generations, Progress& progress) {
    if (generations > 0 && !colours_.mixed() && colours_.birthsDiffer()) {
        mixColours(store_.tiles().size(), false);
    }
    const BigInt end = generation_ + generations;
    const double total = generations.toDouble();
    for (double done = 0; generation_ < end && !progress.cancelled(); progress.report(done / total)) {
        const BigInt remaining = end - generation_;
        if (store_.active().empty()) {
            // Everything sleeps, and the two planes are all the future there is.
            if (remaining % 2 != 0) {
                store_.swapPlanes();
            }
            generation_ = end;
        } else {
            const std::int64_t longest = colours_.mixed() ? 1 : scheduler_.bestPass(store_);
            const auto pass =
                static_cast<int>((std::min(remaining.toInt64().value_or(longest), longest) - 1) | 1);
            scheduler_.run(store_, colours_, laws_.rule, pass,
                           [this](Point index) -> Tile& { return makeTile(index); });
            generation_ += pass;
            done += pass;
        }
        colours_.setGeneration(generation_);
        keepColoursLean();
    }
}

/// Old colours may die out. Looking for that takes a while, so it is done less and less often.
void TileEngine::keepColoursLean() {
    ++generationsMixed_;
    if (colours_.mixed() && laws_.colouring.scheme != Scheme::Rainbow && generationsMixed_ >= 64 &&
        std::has_single_bit(generationsMixed_)) {
        const auto shared = sharedColour();
        if (shared &&
            (laws_.colouring.scheme == Scheme::Hybrid || shared == laws_.colouring.ink(generation_))) {
            colours_.unify(store_, *shared);
        }
    }
}

BigInt TileEngine::population(const std::optional<Box>& area) const {
    const tiles::Census census = censusOf(store_, kernels(), machine_.workers);
    if (within(area).contains(census.bounds)) {
        return census.population;
    }
    std::int64_t count = 0;
    for (const auto& tile : store_.tiles()) {
        const tiles::Census& own = censusOf(*tile, store_.now(), kernels());
        count += within(area).contains(own.bounds) ? own.population
                                                   : countWithin(*tile, store_.now(), within(area));
    }
    return count;
}

std::optional<Box> TileEngine::bounds() const {
    const tiles::Census census = censusOf(store_, kernels(), machine_.workers);
    return census.population == 0 ? std::nullopt : std::optional(toBox(census.bounds));
}

std::uint64_t TileEngine::checksum() const {
    return checksumOf(store_, colours_, machine_.workers);
}

std::optional<Rgb> TileEngine::colourAt(const BigInt& x, const BigInt& y) const {
    const Rect cell = within(Box{x, y, 1, 1});
    const Tile* tile = cell.empty() ? nullptr : store_.find(store_.indexAt({cell.x, cell.y}));
    if (tile == nullptr) {
        return std::nullopt;
    }
    const auto column = static_cast<int>(cell.x - tile->corner.x);
    const auto row = static_cast<int>(cell.y - tile->corner.y);
    if (!bitAt(tile->planes[store_.now()], column, row)) {
        return std::nullopt;
    }
    return colours_.at(*tile, store_.now(), column, row);
}

std::optional<Rgb> TileEngine::sharedColour() const {
    const Rgb ink = laws_.colouring.ink(generation_);
    return !colours_.mixed() && colours_.common() == ink ? ink : colourSharedIn(store_, colours_, ink);
}

void TileEngine::paint(const Viewport& viewport, Palette palette, Image& image) const {
    paintTiles(store_, colours_, laws_.grid.edges(), machine_, viewport, palette, image);
}

Shape TileEngine::copy(const std::optional<Box>& area) const {
    BlockMap blocks;
    PageReader(store_, colours_, kernels())
        .forEachBlock(within(area), !sharedColour(),
                      [&](Point corner, const Block& block) { blocks.add(corner, block); });
    return Shape(std::move(blocks));
}

void TileEngine::paste(const Shape& shape, Rgb ink) {
    pasteBlocks([&](BlockVisitor visit) { shape.forEachBlock(visit); }, ink);
}

void TileEngine::pasteBlocks(BlockSource blocks, Rgb ink) {
    // First find what it takes, so that a refusal changes nothing.
    std::set<std::pair<std::int64_t, std::int64_t>> newTiles;
    bool anyCells = false;
    bool bringsColours = false;
    bool anyColours = false;
    blocks([&](Point corner, const Block& block) {
        anyColours = anyColours || !colours_.keepsLean(block, ink);
        forEachTileUnder(store_, corner, block, [&](Point index) {
            anyCells = true;
            bringsColours = bringsColours || block.colours;
            if (store_.find(index) == nullptr && newTiles.emplace(index.x, index.y).second) {
                requireRoom(store_.tiles().size() + newTiles.size(), colours_.bytesPerTile());
            }
        });
    });
    if (!anyCells) {
        return;
    }
    scheduler_.warmUp();
    if (!bringsColours && (colours_.mixed() || ink != colours_.common()) && sharedColour() &&
        (sharedColour() == ink || !bounds())) {
        colours_.unify(store_, ink);
    }
    if (bringsColours || colours_.mixed() || ink != colours_.common()) {
        mixColours(store_.tiles().size() + newTiles.size(), anyColours);
    }

    blocks([&](Point corner, const Block& block) {
        forEachTileUnder(store_, corner, block, [&](Point index) {
            Tile* tile = store_.find(index);
            addBlock(store_, colours_, tile != nullptr ? *tile : makeTile(index), corner, block, ink);
        });
    });
}

void TileEngine::erase(const std::optional<Box>& area) {
    if (!area) {
        store_ = TileStore(laws_.grid);
        colours_ = CellColours(laws_.colouring, generation_);
        return;
    }
    const Rect cells = within(area);
    for (const auto& tile : store_.tiles()) {
        eraseWithin(store_, *tile, cells);
    }
}

std::unique_ptr<Engine> TileEngine::clone() const {
    auto twin = std::make_unique<TileEngine>(laws_, generation_, machine_);
    twin->store_ = store_.copy();
    twin->colours_ = colours_;
    for (const auto& tile : store_.tiles()) {
        CellColours::copy(*tile, *twin->store_.tiles()[tile->slot]);
    }
    return twin;
}

std::size_t TileEngine::memoryUsed() const {
    return store_.tiles().size() * (TileStore::bytesPerTile + colours_.bytesPerTile());
}

void TileEngine::save(StateWriter& writer, Progress& progress) const {
    static_assert(tiles::tileSide == 512, "Pages are the squares of a saved world.");
    PageReader reader(store_, colours_, kernels());
    const auto blocks = [&](bool withColours, BlockVisitor visit) {
        reader.forEachBlock(store_.limits(), withColours, visit);
    };
    saveCells(writer, blocks, sharedColour(), progress);
}

void TileEngine::requireRoom(std::size_t tiles, std::size_t colourBytesPerTile) const {
    requireMemory(static_cast<double>(tiles * (TileStore::bytesPerTile + colourBytesPerTile)),
                  machine_.memoryBudget, "The pattern");
}

Tile& TileEngine::makeTile(Point index) {
    requireRoom(store_.tiles().size() + 1, colours_.bytesPerTile());
    Tile& tile = store_.create(index);
    colours_.equip(tile);
    return tile;
}

void TileEngine::mixColours(std::size_t tiles, bool anyColours) {
    requireRoom(tiles, colours_.bytesPerTile(true, anyColours));
    if (!colours_.mixed()) {
        colours_.mix(store_);
    }
    generationsMixed_ = 0;
}

Rect TileEngine::within(const std::optional<Box>& area) const {
    return area ? clipped(*area, store_.limits()) : store_.limits();
}

const tiles::ScanKernels& TileEngine::kernels() const {
    return simd::kernelsFor<tiles::ScanKernels>(machine_.isa);
}

} // namespace cellarium::life
