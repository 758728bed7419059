#include "life/tiles/tile_engine.hpp"

#include "life/tiles/painting/page_reader.hpp"
#include "life/tiles/painting/tile_painter.hpp"
#include "life/tiles/stepping/small_pattern.hpp"
#include "life/tiles/tile_stats.hpp"

#include <cmath>

namespace cellarium::life {

using tiles::CellColours;
using tiles::Tile;
using tiles::TileStore;

TileEngine::TileEngine(const Laws& laws, BigInt generation, const Machine& machine)
    : laws_(laws),
      generation_(std::move(generation)),
      machine_(machine),
      booking_(machine.memory),
      store_(laws.grid, laws.rule.digits()),
      colours_(laws.colouring, generation_),
      scheduler_(machine) {}

double TileEngine::memoryFor(std::int64_t width, std::int64_t height, const Laws& laws, bool anyColours) {
    const Colouring colouring = laws.colouring;
    const auto count = [](std::int64_t cells) { return tiles::Axis(Topology::Closed, 0, cells).count(); };
    const std::size_t colours =
        CellColours(colouring, 0).bytesPerTile(anyColours || colouring.scheme == Scheme::Rainbow, anyColours);
    return count(width) * count(height) *
           static_cast<double>(TileStore::bytesPerTile(laws.rule.digits()) + colours);
}

void TileEngine::setLaws(const Laws& laws, const Progress& progress) {
    const bool newGrid = laws.grid != laws_.grid && (laws.grid.edges() || laws_.grid.edges());
    if (newGrid || (laws.rule != laws_.rule && std::max(laws.rule.states(), laws_.rule.states()) > 2)) {
        TileEngine moved(laws, generation_, machine_);
        moved.paste(cellsUnder(laws, *this, progress), sharedColourUnder(laws, *this).value_or(Rgb{}),
                    progress);
        *this = std::move(moved);
        return;
    }
    if (laws.colouring != laws_.colouring) {
        if (const auto shared = sharedColour()) {
            colours_.unify(store_, *shared);
        } else {
            book(store_.capacity(), store_.tiles().size(),
                 std::max(colours_.bytesPerTile(true, true),
                          CellColours(laws.colouring, 0).bytesPerTile(true, true)));
        }
        colours_.setColouring(store_, laws.colouring, generation_, progress);
        giveBackMemory(store_.usualSlabTiles());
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
    advanceUntil(generations, Clock::time_point::max(), progress);
}

void TileEngine::advanceUntil(const BigInt& generations, Clock::time_point deadline, Progress& progress) {
    if (generations > 0 && !colours_.mixed() && colours_.birthsDiffer()) {
        mixColours(false, progress); // This cannot throw Cancelled: only mixing for Hybrid does.
    }
    const BigInt start = generation_;
    const auto makeMissingTile = [this](Point index) -> Tile& { return makeTile(index); };
    if (colours_.mixed() || !tiles::LoneShips::suit(laws_, generations)) {
        runPasses(generations, deadline, nullptr, progress);
    } else {
        tiles::LoneShips ships(store_, laws_.rule, machine_, makeMissingTile);
        const auto putShipsBack = [&] { ships.putAllBack(*(generation_ - start).toInt64()); };
        try {
            runPasses(generations, deadline, &ships, progress);
        } catch (...) {
            putShipsBack();
            throw;
        }
        putShipsBack();
    }
    // Activity comes and goes, so room for a quarter more tiles is kept, lest each call free and take slabs.
    giveBackMemory(store_.tiles().size() / 4 + 2 * store_.usualSlabTiles());
}

void TileEngine::runPasses(const BigInt& generations, Clock::time_point deadline, tiles::LoneShips* ships,
                           Progress& progress) {
    const double total = generations.toDouble();
    // A few passes come first and in between, in which a pattern that has settled falls asleep.
    constexpr int passesToSleep = 4;
    constexpr int passesPerLookAtSize = 128;
    int passesUntilLook = passesToSleep;
    for (BigInt done = 0; done < generations && !progress.shouldYield();
         progress.report(done.toDouble() / total)) {
        BigInt length = generations - done;
        if (ships != nullptr) {
            length = std::min(length, BigInt(ships->prepare(*done.toInt64())));
        }
        if (store_.active().empty()) {
            // Everything sleeps, and the two planes are all the future there is.
            if (length % 2 != 0) {
                store_.swapPlanes();
            }
        } else if (laws_.rule.sumStencil() != nullptr && passesUntilLook-- == 0) {
            length = stepIfSmall(length, deadline, progress);
            passesUntilLook = length > passesPerLookAtSize ? passesToSleep : passesPerLookAtSize;
        } else {
            const std::int64_t longest = std::min<std::int64_t>(
                colours_.mixed() ? 1 : scheduler_.bestPass(store_, laws_.rule), generationsWithinLimits());
            const auto pass = // The longest odd number that fits.
                static_cast<int>((std::min(length.toInt64().value_or(longest), longest) - 1) | 1);
            const auto makeMissingTile = [this](Point index) -> Tile& { return makeTile(index); };
            if (!scheduler_.run(store_, colours_, laws_.rule, laws_.rule.phaseAt(generation_), pass,
                                makeMissingTile, progress)) {
                break;
            }
            length = pass;
        }
        generation_ += length;
        done += length;
        colours_.setGeneration(generation_);
        unifyColoursIfShared();
        if (Clock::now() > deadline) {
            break;
        }
    }
}

std::int64_t TileEngine::stepIfSmall(const BigInt& generations, Clock::time_point deadline,
                                     const Progress& progress) {
    constexpr int fewest = 16; // Taking the cells out and putting them back costs about as many passes.
    constexpr std::int64_t most = 1 << 14;
    constexpr std::int64_t perLookAtProgress = 32;
    auto pattern = generations >= fewest && !colours_.mixed() ? tiles::SmallPattern::of(*this) : std::nullopt;
    const std::int64_t wanted = std::min(generations.toInt64().value_or(most), most);
    std::int64_t done = 0;
    while (pattern && done < wanted && !progress.shouldYield() && Clock::now() <= deadline) {
        const int taken = pattern->advance(static_cast<int>(std::min(wanted - done, perLookAtProgress)));
        if (taken == 0) {
            break;
        }
        done += taken;
    }
    if (done > 0) {
        replace({&pattern->firstBounds(), 1}, pattern->cells(), colours_.common(), Progress());
    }
    return done;
}

std::int64_t TileEngine::generationsWithinLimits() const {
    const Rect cells = store_.isNearLimits() ? statsOf(store_, kernels(), machine_.workers).bounds : Rect{};
    const std::int64_t gap =
        std::min({cells.x - rectRange.x, cells.y - rectRange.y, rectRange.right() - cells.right(),
                  rectRange.bottom() - cells.bottom()});
    if (gap < laws_.rule.range()) {
        throw LimitError("The pattern has come 2^61 cells from the origin, where the tile engine ends. Only "
                         "HashLife goes further");
    }
    return gap / laws_.rule.range();
}

/// Old colours may die out. Looking for that may read every cell, so it is done after 64 generations, and
/// then whenever their number has doubled.
void TileEngine::unifyColoursIfShared() {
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
    const tiles::TileStats stats = statsOf(store_, kernels(), machine_.workers);
    if (within(area).contains(stats.bounds)) {
        return stats.population;
    }
    std::int64_t count = 0;
    for (const auto& tile : store_.tiles()) {
        const tiles::TileStats& own = statsOf(*tile, store_.now(), kernels());
        if (within(area).contains(own.bounds)) {
            count += own.population;
        } else {
            tile->forEachWordWithin(store_.now(), within(area),
                                    [&](int, int, tiles::Word cells) { count += std::popcount(cells); });
        }
    }
    return count;
}

std::optional<Box> TileEngine::bounds() const {
    const tiles::TileStats stats = statsOf(store_, kernels(), machine_.workers);
    return stats.population == 0 ? std::nullopt : std::optional(toBox(stats.bounds));
}

StateTally TileEngine::tally() const {
    const tiles::TileStats stats = statsOf(store_, kernels(), machine_.workers);
    const Rect live = laws_.rule.keepsHistory() ? stats.oddBounds : stats.bounds;
    StateTally tally{{stats.counts.begin(), stats.counts.end()},
                     live.empty() ? std::nullopt : std::optional(toBox(live))};
    tally.counts.resize(laws_.rule.states());
    tally.counts[1] = store_.digits() == 1 ? stats.population : tally.counts[1];
    return tally;
}

int TileEngine::stateAt(const BigInt& x, const BigInt& y) const {
    const Rect cell = within(Box{x, y, 1, 1});
    return cell.empty() ? 0 : store_.stateAt({cell.x, cell.y});
}

std::uint64_t TileEngine::checksum() const {
    return checksumOf(store_, colours_, laws_.rule, machine_.workers);
}

std::optional<Rgb> TileEngine::colourAt(const BigInt& x, const BigInt& y) const {
    const Rect cell = within(Box{x, y, 1, 1});
    const Tile* tile = cell.empty() ? nullptr : store_.find(store_.indexAt({cell.x, cell.y}));
    if (tile == nullptr) {
        return std::nullopt;
    }
    const auto column = static_cast<int>(cell.x - tile->corner.x);
    const auto row = static_cast<int>(cell.y - tile->corner.y);
    if (tile->stateAt(store_.now(), column, row) == 0) {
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

Shape TileEngine::view(const std::optional<Box>& area, const Progress& /*progress*/) const {
    return Shape(std::make_shared<tiles::TileView>(store_, colours_, kernels(), within(area), !sharedColour(),
                                                   statsOf(store_, kernels(), machine_.workers)));
}

void TileEngine::clear() {
    store_ = TileStore(laws_.grid, laws_.rule.digits());
    colours_ = CellColours(laws_.colouring, generation_);
    giveBackMemory(0);
}

void TileEngine::recolour(Rgb colour) {
    colours_.unify(store_, colour);
    giveBackMemory(store_.usualSlabTiles());
}

std::unique_ptr<Engine> TileEngine::copyOnto(const Machine& machine, const Progress& progress) const {
    auto twin = std::make_unique<TileEngine>(laws_, generation_, machine);
    twin->book(store_.tiles().size(), store_.tiles().size(), colours_.bytesPerTile());
    twin->store_ = store_.copy(progress);
    twin->colours_ = colours_;
    for (const auto& tile : store_.tiles()) {
        CellColours::copy(*tile, *twin->store_.tiles()[tile->slot], progress);
    }
    return twin;
}

void TileEngine::dropCaches() {
    giveBackMemory(0);
    scheduler_.freeScratchMemory();
}

std::size_t TileEngine::memoryUsed() const {
    return store_.tiles().size() * (store_.bytesPerTile() + colours_.bytesPerTile());
}

void TileEngine::book(std::size_t capacity, std::size_t tiles, std::size_t colourBytesPerTile) {
    booking_.resize(static_cast<double>(capacity * store_.bytesPerTile() + tiles * colourBytesPerTile),
                    "The pattern");
}

void TileEngine::giveBackMemory(std::size_t spareTiles) {
    store_.shrink(spareTiles);
    booking_.record(store_.capacity() * store_.bytesPerTile() +
                    store_.tiles().size() * colours_.bytesPerTile());
}

Tile& TileEngine::makeTile(Point index) {
    const std::size_t tiles = store_.tiles().size() + 1;
    std::size_t slab = tiles > store_.capacity() ? store_.usualSlabTiles() : 0;
    if (machine_.memory.available() < 4 * slab * store_.bytesPerTile()) {
        slab = 1; // With room for only a few more slabs, no memory is taken before it is needed.
    }
    book(store_.capacity() + slab, tiles, colours_.bytesPerTile());
    if (slab > 0) {
        store_.addSlab(slab);
    }
    Tile& tile = store_.create(index);
    colours_.equip(tile);
    return tile;
}

void TileEngine::mixColours(bool anyColours, const Progress& progress) {
    book(store_.capacity(), store_.tiles().size(), colours_.bytesPerTile(true, anyColours));
    if (!colours_.mixed()) {
        colours_.mix(store_, progress);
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
