// TileEngine::replace. It first finds and takes all the memory that it needs, which can be refused or
// cancelled, and only then changes cells, which cannot.
#include "life/tiles/tile_editing.hpp"
#include "life/tiles/tile_engine.hpp"

#include <set>

namespace cellarium::life {

void TileEngine::replace(std::span<const Box> areas, const Shape& shape, Rgb ink, const Progress& progress) {
    const PasteNeeds needs = needsOf(shape, ink, progress);
    const bool keepsNothing = coversAllCells(areas);
    if (!needs.anyCells) {
        if (keepsNothing) {
            clear();
        } else {
            eraseAreas(areas);
            giveBackMemory(0);
        }
        return;
    }

    const bool inkDiffers = colours_.mixed() || ink != colours_.common();
    const bool unifies = !needs.bringsColours && inkDiffers &&
                         (keepsNothing || store_.tiles().empty() || sharedColour() == ink || !bounds());
    const bool wasEmpty = store_.tiles().empty();
    scheduler_.takeScratchMemory();
    try {
        if (unifies && wasEmpty) {
            colours_.unify(store_, ink);
        } else if (!unifies && (needs.bringsColours || inkDiffers)) {
            mixColours(needs.needsColourArrays, progress);
        }
        makeTiles(needs.newTiles, progress);
        book(store_.capacity(), store_.tiles().size(), colours_.bytesPerTile(false, needs.needsColourArrays));
        if (wasEmpty) { // Then there is nothing to lose, and this too can be given up.
            addCells(shape, ink, progress);
        }
    } catch (...) {
        std::vector<tiles::Tile*> made;
        for (const Point index : needs.newTiles) {
            if (tiles::Tile* tile = store_.find(index)) {
                made.push_back(tile);
            }
        }
        store_.discard(made);
        giveBackMemory(0);
        throw;
    }

    if (!wasEmpty) {
        eraseAreas(areas);
        if (unifies) {
            colours_.unify(store_, ink);
        }
        addCells(shape, ink, Progress());
    }
    giveBackMemory(store_.usualSlabTiles());
}

TileEngine::PasteNeeds TileEngine::needsOf(const Shape& shape, Rgb ink, const Progress& progress) const {
    PasteNeeds needs;
    std::set<std::pair<std::int64_t, std::int64_t>> known;
    shape.forEachBlock(BlockOrder::Any, progress, [&](Point corner, const Block& block) {
        needs.needsColourArrays = needs.needsColourArrays || !colours_.fitsWithoutArray(block, ink);
        forEachTileUnder(store_, corner, block, [&](Point index) {
            needs.anyCells = true;
            needs.bringsColours = needs.bringsColours || block.colours;
            if (store_.find(index) != nullptr || !known.emplace(index.x, index.y).second) {
                return;
            }
            needs.newTiles.push_back(index);
            // A vast shape is refused here, before any of its memory is taken.
            const auto bytes = static_cast<double>((store_.tiles().size() + known.size()) *
                                                   (store_.bytesPerTile() + colours_.bytesPerTile()));
            if (const double more = bytes - static_cast<double>(booking_.bytes());
                more > 0 && !machine_.memory.makeRoom(more)) {
                throw machine_.memory.refusal("The pattern", bytes, more);
            }
        });
    });
    return needs;
}

void TileEngine::makeTiles(std::span<const Point> indexes, const Progress& progress) {
    for (const Point index : indexes) {
        progress.throwIfCancelled();
        makeTile(index);
    }
}

bool TileEngine::coversAllCells(std::span<const Box> areas) const {
    const Box all = areas.empty() ? Box{} : bounds().value_or(areas.front());
    return std::ranges::any_of(areas, [&](const Box& area) { return area.contains(all); });
}

void TileEngine::eraseAreas(std::span<const Box> areas) {
    for (const Box& area : areas) {
        const Rect cells = within(area);
        std::vector<tiles::Tile*> covered;
        for (tiles::Tile* tile : store_.tilesOver(cells)) {
            if (cells.contains(tile->area())) {
                covered.push_back(tile);
            } else {
                eraseWithin(store_, *tile, cells);
            }
        }
        store_.discard(covered);
    }
}

void TileEngine::addCells(const Shape& shape, Rgb ink, const Progress& progress) {
    shape.forEachBlock(BlockOrder::Any, progress, [&](Point corner, const Block& block) {
        forEachTileUnder(store_, corner, block, [&](Point index) {
            tiles::Tile* tile = store_.find(index);
            if (tile == nullptr) { // Erasing has freed it, which has left the room.
                tile = &store_.create(index);
                colours_.equip(*tile);
            }
            addBlock(store_, colours_, *tile, corner, block, ink);
        });
    });
}

} // namespace cellarium::life
