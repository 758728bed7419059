#include "life/tiles/tile_editing.hpp"

namespace cellarium::life::tiles {
namespace {

/// Calls visit(x, y, cells) for the tile's live cells in the area, word by word.
template <class Visit>
void forEachWordWithin(const Tile& tile, int plane, const Rect& area, Visit visit) {
    const Rect part = area.intersected(tile.area());
    if (part.empty()) {
        return;
    }
    const Rect local{part.x - tile.corner.x, part.y - tile.corner.y, part.width, part.height};
    tile.forEachWord(plane, [&](int x, int y, Word word) {
        if (const Word cells = word & bitsBetween(local.x - x, local.right() - x);
            cells != 0 && y >= local.y && y < local.bottom()) {
            visit(x, y, cells);
        }
    });
}

} // namespace

void forEachTileUnder(const TileStore& store, Point corner, const Block& block,
                      FunctionRef<void(Point)> visit) {
    const Rect part = store.limits().intersected({corner.x, corner.y, Block::side, Block::side});
    if (part.empty()) {
        return;
    }
    const Point first = store.indexAt({part.x, part.y});
    const Point last = store.indexAt({part.right() - 1, part.bottom() - 1});
    for (Point index = first; index.y <= last.y; ++index.y) {
        const std::int64_t top = store.down().start(index.y) - corner.y;
        const std::int64_t bottom = std::min<std::int64_t>(top + store.down().length(index.y), Block::side);
        Word columns = 0;
        for (std::int64_t y = std::max<std::int64_t>(top, 0); y < bottom; ++y) {
            columns |= block.rows[y];
        }
        for (index.x = first.x; index.x <= last.x; ++index.x) {
            const std::int64_t left = store.across().start(index.x) - corner.x;
            if ((columns & bitsBetween(left, left + store.across().length(index.x))) != 0) {
                visit(index);
            }
        }
    }
}

void addBlock(TileStore& store, CellColours& colours, Tile& tile, Point corner, const Block& block, Rgb ink) {
    const auto left = static_cast<int>(corner.x - tile.corner.x);
    const auto top = static_cast<int>(corner.y - tile.corner.y);
    const int first = std::max(top, 0);
    const int end = std::min(top + Block::side, tile.height());
    const int now = store.now();
    for (int x = std::max(left, 0) & -wordCells; x < std::min(left + Block::side, tile.width());
         x += wordCells) {
        const Word inside = bitsBetween(0, tile.width() - x);
        const auto shifted = [&](Word row) {
            return (left >= x ? row << (left - x) : row >> (x - left)) & inside;
        };
        const auto cellsAt = [&](int y) { return shifted(block.rows[y - top]); };
        Word columns = 0;
        Word bands = 0;
        for (int y = first; y < end; ++y) {
            const Word cells = cellsAt(y);
            for (int digit = 0; digit < tile.digits; ++digit) {
                const Word given =
                    digit < std::ssize(block.digits) ? shifted(block.digits[digit][y - top]) : 0;
                Word& word = tile.digitAt(now, digit, x, y);
                word = (word & ~cells) | (digit == 0 ? cells ^ given : given);
            }
            columns |= cells;
            bands |= Word{cells != 0} << (y / phases);
        }
        store.disturb(tile, {patchesIn(columns) << (x / patchSide), bands});
        for (int y = first; y < end && colours.mixed(); ++y) {
            if (block.colours) {
                forEachBit(cellsAt(y), [&](int bit) {
                    colours.paint(tile, now, x, y, Word{1} << bit,
                                  (*block.colours)[(y - top) * Block::side + x + bit - left]);
                });
            } else if (cellsAt(y) != 0) {
                colours.paint(tile, now, x, y, cellsAt(y), ink);
            }
        }
    }
}

void eraseWithin(TileStore& store, Tile& tile, const Rect& area) {
    Shadow erased;
    forEachWordWithin(tile, store.now(), area, [&](int x, int y, Word cells) {
        for (int digit = 0; digit < tile.digits; ++digit) {
            tile.digitAt(store.now(), digit, x, y) &= ~cells;
        }
        erased.add({patchesIn(cells) << (x / patchSide), Word{1} << (y / phases)});
    });
    store.disturb(tile, erased);
}

std::int64_t countWithin(const Tile& tile, int plane, const Rect& area) {
    std::int64_t count = 0;
    forEachWordWithin(tile, plane, area, [&](int, int, Word cells) { count += std::popcount(cells); });
    return count;
}

} // namespace cellarium::life::tiles
