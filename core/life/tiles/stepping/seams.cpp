#include "life/tiles/stepping/seams.hpp"

#include "base/assert.hpp"
#include "life/tiles/stepping/tile_pass.hpp"

namespace cellarium::life::tiles {
namespace {

/// Of the copy that lies before (−1), level with (0) or after (1) the grid along each axis.
Orientation orientationOfCopy(const Grid& grid, int across, int down) {
    if (grid.topology == Topology::Sphere && (across == 0 || down == 0)) {
        return {true, across != 0 ? -1 : 1, down != 0 ? -1 : 1};
    }
    const auto reverses = [&](Twist edges) {
        return grid.topology == Topology::Klein ? grid.twist == edges : grid.topology != Topology::Wrap;
    };
    return {false, down != 0 && reverses(Twist::TopAndBottom) ? -1 : 1,
            across != 0 && reverses(Twist::LeftAndRight) ? -1 : 1};
}

/// Cuts a part of one copy into pieces. Calls visit(places, the cell seen at the first, orientation) for
/// each.
template <class Visit>
void cutAtTiles(const TileStore& store, const Rect& part, Orientation orientation, const Visit& visit) {
    const auto cellsLeft = [](const Axis& axis, std::int64_t cell, int step) {
        const std::int64_t tile = axis.tileAt(cell);
        return step > 0 ? axis.start(tile) + axis.length(tile) - cell : cell - axis.start(tile) + 1;
    };
    const auto [swapsAxes, stepAcross, stepDown] = orientation;
    Rect piece = part;
    for (; piece.y < part.bottom(); piece.y += piece.height) {
        for (piece.x = part.x; piece.x < part.right(); piece.x += piece.width) {
            const Point cell = store.grid().cellAt({piece.x, piece.y}).value_or(Point{});
            const std::int64_t inRow = cellsLeft(store.across(), cell.x, swapsAxes ? stepDown : stepAcross);
            const std::int64_t inColumn = cellsLeft(store.down(), cell.y, swapsAxes ? stepAcross : stepDown);
            piece.width = std::min(part.right() - piece.x, swapsAxes ? inColumn : inRow);
            piece.height = std::min(part.bottom() - piece.y, swapsAxes ? inRow : inColumn);
            visit(piece, cell, orientation);
        }
    }
}

/// The same for all the places of an area that lie in the eight copies.
template <class Visit>
void forEachPieceBeyond(const TileStore& store, const Rect& area, const Visit& visit) {
    const Rect& grid = store.limits();
    for (int copy = 0; copy < 9 && !grid.contains(area); ++copy) {
        const int across = copy % 3 - 1;
        const int down = copy / 3 - 1;
        const Rect part = area.intersected(
            {grid.x + across * grid.width, grid.y + down * grid.height, grid.width, grid.height});
        if ((across != 0 || down != 0) && !part.empty()) {
            cutAtTiles(store, part, orientationOfCopy(store.grid(), across, down), visit);
        }
    }
}

Rect withBorder(const Rect& area, std::int64_t cells) {
    return {area.x - cells, area.y - cells, area.width + 2 * cells, area.height + 2 * cells};
}

/// False where that is not easy to tell: only in two states and Generations do live neighbours decide all.
bool isIsotropic(const Rule& rule) {
    if (rule.states() > 2 && rule.stencilsFrom(0).states->law != StateLaw::Decay) {
        return false;
    }
    for (int phase = 0; phase <= (rule.alternates() ? 1 : 0); ++phase) {
        const RuleTable table = tableOf([&](NineCells live) {
            const auto stateAt = [live](int x, int y) {
                return static_cast<int>(live >> (3 * y + x + 4) & 1);
            };
            return rule.next(stateAt, phase) == 1;
        });
        if (table != tableOf([&](NineCells live) { return table[transposed(live)]; }) ||
            table != tableOf([&](NineCells live) { return table[upsideDown(live)]; })) {
            return false;
        }
    }
    return true;
}

} // namespace

int longestPassOverSeams(const Grid& grid, const Rule& rule) {
    // A margin must not reach past the nearest copies.
    const std::int64_t side = std::min(grid.width, grid.height);
    if (side < shortPass || (grid.topology != Topology::Wrap && !isIsotropic(rule))) {
        return 1;
    }
    return side < longPass ? shortPass : longPass;
}

void listSeamPieces(const TileStore& store, const Rect& area, int generations, Point origin,
                    Sources& sources) {
    const auto add = [&](const Rect& places, Point cell, Orientation orientation) {
        if (const Tile* tile = store.find(store.indexAt(cell))) {
            CELLARIUM_ASSERT(sources.seamPieceCount < std::ssize(sources.seamPieces));
            sources.seamPieces[sources.seamPieceCount++] = {
                .plane = &tile->planes[store.now()],
                .fromX = static_cast<int>(cell.x - tile->corner.x),
                .fromY = static_cast<int>(cell.y - tile->corner.y),
                .orientation = orientation,
                .left = static_cast<int>(places.x - origin.x),
                .top = static_cast<int>(places.y - origin.y),
                .width = static_cast<int>(places.width),
                .height = static_cast<int>(places.height)};
        }
    };
    forEachPieceBeyond(store, withBorder(area, generations), add);
}

void addReachAcrossSeams(const TileStore& store, const Tile& tile, int generations,
                         std::vector<Rect>& reached) {
    const auto addCells = [&](const Rect& places, Point first, Orientation orientation) {
        const Point along{(places.width - 1) * orientation.stepAcross,
                          (places.height - 1) * orientation.stepDown};
        const Point last = first + (orientation.swapsAxes ? Point{along.y, along.x} : along);
        reached.push_back(Rect{first.x, first.y, 1, 1}.united({last.x, last.y, 1, 1}));
    };
    const auto addRuns = [&](Word along, const auto& linesOf) {
        while (along != 0) {
            const int first = std::countr_zero(along);
            const Word run = bitsBetween(first, first + std::countr_one(along >> first));
            along &= ~run;
            forEachPieceBeyond(store, withBorder(tile.areaOf(linesOf(run)), generations), addCells);
        }
    };
    for (const int side : {0, 2}) {
        const auto zoneIn = [&](const Lengths& lengths) {
            const int cells = lengths.cells[1];
            return !lengths.walled[side] ? 0
                   : side == 0           ? bitsBetween(0, patchesFor(std::min(generations, cells)))
                                         : bitsBetween((cells - generations) / patchSide, patchesFor(cells));
        };
        const Word columns = zoneIn(tile.across) & tile.restlessLines.across;
        const Word bands = zoneIn(tile.down) & tile.restlessLines.down;
        Word alongSide = 0;
        Word alongEnd = 0;
        forEachBit(columns != 0 ? tile.restlessLines.down : 0,
                   [&](int band) { alongSide |= Word{(tile.restless.bands[band] & columns) != 0} << band; });
        forEachBit(bands, [&](int band) { alongEnd |= tile.restless.bands[band]; });
        addRuns(alongSide, [&](Word run) { return PatchLines{columns, run}; });
        addRuns(alongEnd, [&](Word run) { return PatchLines{run, bands}; });
    }
}

} // namespace cellarium::life::tiles
