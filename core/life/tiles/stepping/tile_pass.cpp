#include "life/tiles/stepping/tile_pass.hpp"

#include "life/tiles/stepping/long_range.hpp"
#include "life/tiles/stepping/seams.hpp"

#include <algorithm>
#include <span>
#include <tuple>

namespace cellarium::life::tiles {
namespace {

enum Edge { Left, Right, Top, Bottom };

constexpr Word spread(Word bits, int reach) {
    for (int i = 0; i < reach; ++i) {
        bits |= bits << 1 | bits >> 1;
    }
    return bits;
}

/// Along one axis of a tile: all its patches, and those within some generations of either end.
struct Zones {
    Word all;
    Word start;
    Word end;

    Zones(int cells, int generations)
        : all(~Word{0} >> (64 - patchesFor(cells))),
          start(all & ((Word{1} << patchesFor(generations)) - 1)),
          end(all & ~Word{0} << std::max(cells - generations, 0) / patchSide) {}
};

/// The patches that a small window updates, along each axis: all but its margin.
constexpr int smallInterior = wordCells / patchSide - 2;

// What a generation costs in each kind of window, in the unit of Cost, as measured with AVX-512. Like all
// estimates here, they choose only among ways to the same result.
constexpr float smallWindowCost = 2.2F;   ///< For one small window, with its copying.
constexpr float shortPassOverhead = 1.7F; ///< For each square of a large window that is copied every 7.
constexpr float longPassOverhead = 1.15F; ///< The same, copied every 31.
/// For a square that is stepped without a window. That saves the copying, which is most of a single
/// generation.
constexpr float directCost = 0.5F;
/// In a long pass, one spot of activity with its reach and its margin takes three squares by three.
constexpr float loneCostInLongPasses = 9 * longPassOverhead;

/// Looking for calm takes two copies and two comparisons of a window. A tile with a quarter of its patches
/// restless is far from sleep, so only every sixth of its long passes looks. The others leave all that they
/// step restless, which is safe.
constexpr int busyPatches = tileBands * tileBands / 4;
constexpr unsigned passesPerLook = 6;

/// From the first marked band to the last.
std::span<Word> bandsUnder(Word* bands, PatchLines lines) {
    return {bands + std::min(std::countr_zero(lines.down), endOfBits(lines.down)),
            bands + endOfBits(lines.down)};
}

/// The 64 × 64 squares of one window over the marked lines, widened by a reach and a margin in patches.
float windowArea(const Tile& tile, PatchLines lines, int reach, int margin) {
    const auto squares = [=](Word bits, int cells) {
        return (std::min(endOfBits(bits) - std::countr_zero(bits) + 2 * reach, patchesFor(cells)) +
                2 * margin + 7) /
               8;
    };
    return static_cast<float>(squares(lines.across, tile.width()) * squares(lines.down, tile.height()));
}

/// The spans for a tile's cells from `first` up to `end`, which may lie in its neighbours.
void findSpans(const Lengths& lengths, int first, int end, Spans& spans) {
    spans.count = 0;
    for (int cell = first; cell < end;) {
        const int tile = cell < 0 ? 0 : cell < lengths.cells[1] ? 1 : 2;
        const int size = lengths.cells[tile];
        int from = tile == 0 ? cell + size : tile == 1 ? cell : cell - lengths.cells[1];
        if (from < 0 || from >= size) {
            from = (from % size + size) % size; // A tiny torus goes round several times.
        }
        const int length = std::min(size - from, end - cell);
        spans.items[spans.count++] = {tile, from, cell - first, length};
        cell += length;
    }
}

/// A window along one axis.
struct WindowExtent {
    int first;
    int end;   ///< Of the cells that it must be filled with.
    int words; ///< Its size, in units of `granule` cells.
    int wall = -1;
    bool startsAtWall = false;
    bool walled = false;

    /// Around the patches from `firstPatch` up to `endPatch`. It stops at a closed edge.
    WindowExtent(const Lengths& lengths, int firstPatch, int endPatch, int margin, int granule)
        : first(firstPatch * patchSide - margin), end(endPatch * patchSide + margin) {
        if (lengths.walled[0] && first < 0) {
            first = 0;
            walled = startsAtWall = true;
        }
        const bool endsAtWall = lengths.walled[2] && end > lengths.cells[1];
        words = ((endsAtWall ? lengths.cells[1] : end) - first + granule - 1) / granule;
        if (endsAtWall) {
            walled = true;
            end = first + words * granule;
            wall = end > lengths.cells[1] ? lengths.cells[1] - first : -1;
        }
    }
};

class WindowRunner {
public:
    WindowRunner(Tile& tile, const Pass& pass, const Tile& upcoming, Scratch& scratch)
        : tile_(tile), pass_(pass), scratch_(scratch) {
        job_.stencils = pass.stencils;
        job_.generations = pass.generations;
        job_.target = &tile.planes[pass.now ^ 1];
        job_.restless = &tile.restless;
        job_.looksForCalm = (pass.generations < longPass && pass.stencils.states == nullptr) ||
                            tile.restlessCount < busyPatches || tile.passes % passesPerLook == 0;
        job_.upcoming = &upcoming.planes[pass.now];
    }

    /// Updates a rectangle of patches.
    void run(int left, int top, int right, int bottom) {
        setUpdate(left, top, right, bottom);
        const bool small =
            right - left <= smallInterior && bottom - top <= smallInterior && pass_.generations <= shortPass;
        if (small && left > 0 && top > 0 && job_.updateRight + patchSide <= tile_.width() &&
            job_.updateBottom + patchSide <= tile_.height()) {
            placeWithinTile();
        } else {
            placeAnywhere(left, top, right, bottom, small ? wordCells : pass_.kernels->lanes * phases);
        }
        pass_.kernels->advance(job_, scratch_);
    }

    /// The same with more than two states, for a rectangle no wider than a small window's interior.
    void runStates(int left, int top, int right, int bottom) {
        setUpdate(left, top, right, bottom);
        placeAnywhere(left, top, right, bottom, pass_.kernels->lanes * phases);
        const auto endOf = [](const Spans& spans, int wall) {
            return wall >= 0 ? wall : spans.items[spans.count - 1].to + spans.items[spans.count - 1].length;
        };
        job_.wallRight = endOf(scratch_.sources.across, job_.wallRight);
        job_.wallBelow = endOf(scratch_.sources.down, job_.wallBelow);
        pass_.stateKernels->advance(job_, scratch_);
    }

private:
    void setUpdate(int left, int top, int right, int bottom) {
        job_.updateLeft = left * patchSide;
        job_.updateTop = top * patchSide;
        job_.updateRight = std::min(right * patchSide, tile_.width());
        job_.updateBottom = std::min(bottom * patchSide, tile_.height());
    }

    void placeWithinTile() {
        job_.left = job_.updateLeft - patchSide;
        job_.top = job_.updateTop - patchSide;
        job_.columns = 1;
        job_.bands = wordCells / phases;
        job_.source = &tile_.planes[pass_.now];
        job_.walled = false;
    }

    void placeAnywhere(int left, int top, int right, int bottom, int rowGranule) {
        const int margin = patchesFor(pass_.generations) * patchSide;
        // At a twisted seam the window goes on, to hold the cells that are seen across it.
        const auto open = [this](const Lengths& lengths) {
            return pass_.twisted ? Lengths{lengths.cells} : lengths;
        };
        const WindowExtent across(open(tile_.across), left, right, margin, wordCells);
        const WindowExtent down(open(tile_.down), top, bottom, margin, rowGranule);
        job_.left = across.first;
        job_.top = down.first;
        job_.columns = across.words;
        job_.bands = down.words * rowGranule / phases;
        job_.source = nullptr;
        job_.walled = across.walled || down.walled;
        job_.wallLeft = across.startsAtWall;
        job_.wallRight = across.wall;
        job_.wallBelow = down.wall;

        Sources& sources = scratch_.sources;
        sources.seamPieceCount = 0;
        if (pass_.twisted) {
            listSeamPieces(pass_.store,
                           Rect::between(tile_.corner.x + job_.updateLeft, tile_.corner.y + job_.updateTop,
                                         tile_.corner.x + job_.updateRight,
                                         tile_.corner.y + job_.updateBottom),
                           pass_.generations, tile_.corner + Point{job_.left, job_.top}, sources);
        }
        findSpans(tile_.across, across.first, across.end, sources.across);
        findSpans(tile_.down, down.first, down.end, sources.down);
        for (int row = 0; row < 3; ++row) {
            for (int column = 0; column < 3; ++column) {
                const Tile* from = tile_.around[row][column];
                sources.planes[row][column] = from != nullptr ? &from->planes[pass_.now] : nullptr;
            }
        }
    }

    Tile& tile_;
    const Pass& pass_;
    Scratch& scratch_;
    WindowJob job_; // NOLINT(cppcoreguidelines-pro-type-member-init): each run sets the rest.
};

bool canStepDirectly(const Tile& tile, const Pass& pass) {
    const bool onSeam = pass.twisted && (tile.across.walled != std::array<bool, 3>{} ||
                                         tile.down.walled != std::array<bool, 3>{});
    return pass.generations == 1 && !onSeam &&
           std::min({tile.across.cells[0], tile.width(), tile.down.cells[0], tile.height()}) == tileSide;
}

void stepDirectly(Tile& tile, Word patchesAcross, const Pass& pass, const Scratch& scratch) {
    DirectJob job{.stencils = pass.stencils,
                  .firstColumn = std::countr_zero(patchesAcross) / 8,
                  .endColumn = (endOfBits(patchesAcross) + 7) / 8,
                  .target = &tile.planes[pass.now ^ 1],
                  .restless = &tile.restless};
    for (int i = 0; i < 9; ++i) {
        const Tile* from = tile.around[i / 3][i % 3];
        job.planes[i / 3][i % 3] = from != nullptr ? &from->planes[pass.now] : &scratch.empty;
    }
    pass.kernels->stepDirectly(job);
}

/// Small windows that cover the patches to step, found greedily from the top.
class Cover {
public:
    struct Piece {
        std::uint8_t left, top, right, bottom;
    };

    /// Gives up, and is empty, where it would take more than `most`.
    Cover(const PatchesToStep& toStep, int most) {
        Patches left; // Only the marked bands, and those that a window can reach below them, are read.
        const auto used = bandsUnder(left.bands, toStep.lines);
        std::copy_n(toStep.patches.bands + (used.data() - left.bands), used.size() + smallInterior,
                    used.data());
        for (Word bands = toStep.lines.down; bands != 0;) {
            if (count_ >= std::min<int>(most, capacity)) {
                count_ = 0;
                return;
            }
            const int top = std::countr_zero(bands);
            Word* rows = left.bands + top;
            pieces_[count_++] = take(rows, top);
            for (int i = 0; i < smallInterior; ++i) {
                bands &= ~(Word{rows[i] == 0} << i << top);
            }
        }
    }

    [[nodiscard]] std::span<const Piece> pieces() const {
        return {pieces_.data(), static_cast<std::size_t>(count_)};
    }

private:
    /// Takes the first patch of rows[0], and all that fit in with it, as far to the left as they go.
    static Piece take(Word* rows, int top) {
        Word strip = 0;
        for (int i = 0; i < smallInterior; ++i) {
            strip |= rows[i];
        }
        const int first =
            std::countr_zero(strip & ~Word{0} << std::max(std::countr_zero(rows[0]) - smallInterior + 1, 0));
        const Word taken = ((Word{1} << smallInterior) - 1) << first;
        int height = 1;
        for (int i = 0; i < smallInterior; ++i) {
            height = (rows[i] & taken) != 0 ? i + 1 : height;
            rows[i] &= ~taken;
        }
        const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
        return {byte(first), byte(top), byte(endOfBits(strip & taken)), byte(top + height)};
    }

    /// More than are ever worth taking: so many cost more than one window over the whole tile.
    static constexpr std::size_t capacity = 80;
    std::array<Piece, capacity> pieces_;
    int count_ = 0;
};

/// A guess at the small windows that restless patches need. Activity comes in clumps: the first needs a
/// window however small it is, and each further window serves about eight restless patches.
float smallWindowsFor(int restlessPatches) {
    return 0.7F + static_cast<float>(restlessPatches) * 0.13F;
}

/// Windows of several digits are one word wide, to stay in the first-level cache, and as high as the
/// activity.
void runStateWindows(WindowRunner& windows, const PatchesToStep& toStep) {
    for (Word columns = toStep.lines.across; columns != 0;) {
        const Word strip = columns & bitsBetween(0, std::countr_zero(columns) + smallInterior);
        columns &= ~strip;
        Word bands = 0;
        forEachBit(toStep.lines.down,
                   [&](int band) { bands |= Word{(toStep.patches.bands[band] & strip) != 0} << band; });
        while (bands != 0) {
            // A gap of two bands is no more than the margins of two windows.
            const int top = std::countr_zero(bands);
            const Word run =
                bands & bitsBetween(top, top + std::countr_one((bands | bands << 1 | bands << 2) >> top));
            bands &= ~run;
            windows.runStates(std::countr_zero(strip), top, endOfBits(strip), endOfBits(run));
        }
    }
}

/// For a tree: marks the cells that may differ from the generation before, as far as any window can reach.
void findChanges(const Tile& tile, PatchLines lines, const Pass& pass, Scratch& scratch) {
    const auto widened = [](Word patches) {
        return bitsBetween(std::countr_zero(patches) - 1, endOfBits(patches) + 1);
    };
    pass.stateKernels->findChanges(&tile.planes[pass.now], &tile.planes[pass.now ^ 1],
                                   tile.otherPlaneIsStale ? &tile.restless : nullptr, tile.digits,
                                   widened(lines.across), widened(lines.down), scratch.changed);
}

/// Steps the patches in whichever way is cheapest. True if one small window was enough, as for a lone glider.
bool stepPatches(Tile& tile, const PatchesToStep& toStep, const Pass& pass, const Tile& upcoming,
                 Scratch& scratch) {
    const PatchLines lines = toStep.lines;
    const int left = std::countr_zero(lines.across);
    const int top = std::countr_zero(lines.down);
    const int right = endOfBits(lines.across);
    const int bottom = endOfBits(lines.down);
    if (pass.sumStencil != nullptr) {
        stepLongRange(tile, tile.areaOf(lines), pass);
        return false;
    }
    WindowRunner windows(tile, pass, upcoming, scratch);
    if (pass.stencils.states != nullptr) {
        runStateWindows(windows, toStep);
        return false;
    }
    if (std::max(right - left, bottom - top) <= smallInterior && pass.generations <= shortPass) {
        windows.run(left, top, right, bottom);
        return true;
    }

    const bool direct = canStepDirectly(tile, pass);
    // Beside the slowest circuit copying costs next to nothing, so there a small window is worth little more
    // than a square of a large one.
    const bool copyingIsFree = pass.stencils.first->form == Stencil::Form::Any;
    // So many small windows cost as much as one large one.
    const float affordable =
        windowArea(tile, lines, 0, 1) *
        (copyingIsFree ? 0.8F : (direct ? directCost : shortPassOverhead) / smallWindowCost);
    // The guess is rough, so a cover is tried even if it should come out half as dear again.
    const bool worthTrying =
        pass.generations <= shortPass && smallWindowsFor(tile.restlessCount) < 1.5F * affordable + 1;
    const Cover cover(toStep, worthTrying ? static_cast<int>(affordable) + 1 : 0);
    for (const Cover::Piece piece : cover.pieces()) {
        windows.run(piece.left, piece.top, piece.right, piece.bottom);
    }
    if (cover.pieces().empty() && direct) {
        stepDirectly(tile, lines.across, pass, scratch);
    } else if (cover.pieces().empty()) {
        windows.run(left, top, right, bottom);
    }
    return false;
}

} // namespace

void forEachNeighbourToWake(const Tile& tile, int generations, FunctionRef<void(int, int, int, Word)> wake) {
    const Zones across(tile.width(), generations);
    const Zones down(tile.height(), generations);
    if ((tile.restlessLines.across & (across.start | across.end)) == 0 &&
        (tile.restlessLines.down & (down.start | down.end)) == 0) {
        return;
    }
    std::array<Word, 4> near{};
    forEachBit(tile.restlessLines.down, [&](int band) {
        const Word patches = tile.restless.bands[band];
        near[Left] |= Word{(patches & across.start) != 0} << band;
        near[Right] |= Word{(patches & across.end) != 0} << band;
        near[Top] |= (down.start >> band & 1) != 0 ? patches : 0;
        near[Bottom] |= (down.end >> band & 1) != 0 ? patches : 0;
    });
    const auto tell = [&](int row, int column, Edge edge, Word patches) {
        if (patches != 0 && !tile.down.walled[row] && !tile.across.walled[column]) {
            wake(row, column, edge, patches);
        }
    };
    tell(0, 1, Bottom, near[Top]);
    tell(2, 1, Top, near[Bottom]);
    for (const auto& [column, own, theirs] : {std::tuple(0, Left, Right), std::tuple(2, Right, Left)}) {
        tell(1, column, theirs, near[own]);
        // Across a corner, it wakes the nearest patch of the neighbour's side.
        tell(0, column, theirs, Word{(near[own] & down.start) != 0} << (patchesFor(tile.down.cells[0]) - 1));
        tell(2, column, theirs, Word{(near[own] & down.end) != 0});
    }
}

bool planTile(Tile& tile, const Pass& pass, PatchesToStep& toStep) {
    const int reach = patchesFor(pass.generations);
    const Zones across(tile.width(), pass.generations);
    const Zones down(tile.height(), pass.generations);
    Patches& patches = toStep.patches;
    pass.kernels->spread(tile.restless, reach, across.all, patches);
    toStep.lines = {spread(tile.restlessLines.across, reach) & across.all,
                    spread(tile.restlessLines.down, reach) & down.all};
    std::fill_n(patches.bands + patchesFor(tile.height()), overhang, 0);

    for (const Edge edge : {Left, Right, Top, Bottom}) {
        if (const Word mask = tile.edgeWakeMasks[edge].load(std::memory_order_relaxed); mask != 0) {
            tile.edgeWakeMasks[edge].store(0, std::memory_order_relaxed);
            const Word along = spread(mask, reach);
            const PatchLines reached =
                edge == Left || edge == Right
                    ? PatchLines{edge == Left ? across.start : across.end, along & down.all}
                    : PatchLines{along & across.all, edge == Top ? down.start : down.end};
            forEachBit(reached.down, [&](int band) { patches.bands[band] |= reached.across; });
            toStep.lines.add(reached);
        }
    }
    return toStep.lines.down != 0;
}

Cost stepTile(Tile& tile, const PatchesToStep& toStep, const Pass& pass, const Tile& upcoming,
              Scratch& scratch) {
    if (pass.stencils.states != nullptr && pass.stencils.states->law == StateLaw::Tree) {
        findChanges(tile, toStep.lines, pass, scratch);
    }
    // A single generation finds calm by comparing with the other plane. If that is stale, what is restless
    // stays so.
    if (pass.generations > 1 || !tile.otherPlaneIsStale) {
        std::ranges::fill(bandsUnder(tile.restless.bands, tile.restlessLines), 0);
    }

    ++tile.passes;
    tile.stats[0].reset();
    tile.stats[1].reset();
    tile.used.add(toStep.lines);

    const bool lone = stepPatches(tile, toStep, pass, upcoming, scratch);
    tile.otherPlaneIsStale = pass.generations > 1;
    const PatchSummary restless = pass.kernels->summarise(tile.restless);
    tile.restlessLines = {restless.across, restless.down};
    tile.restlessCount = restless.count;
    return lone && restless.count != 0 ? Cost{smallWindowCost, loneCostInLongPasses} : costOf(tile);
}

Cost costOf(const Tile& tile) {
    if (tile.restlessLines.down == 0) {
        return {};
    }
    constexpr int longReach = patchesFor(longPass);
    return {std::min(smallWindowsFor(tile.restlessCount) * smallWindowCost,
                     windowArea(tile, tile.restlessLines, 1, 1) * shortPassOverhead),
            windowArea(tile, tile.restlessLines, longReach, longReach) * longPassOverhead};
}

} // namespace cellarium::life::tiles
