#include "life/tiles/long_range.hpp"

#include "life/rules/decay.hpp"

namespace cellarium::life::tiles {

namespace {

/// Along one axis, a run of cells that lie in one tile.
struct Run {
    std::int64_t tile;
    int from; ///< In the tile.
    int to;   ///< From the first cell that was asked for.
    int length;
};

/// The cells from `first` up to `end`, round a torus as often as it takes. Those past a closed edge are left
/// out.
std::vector<Run> runsAlong(const Axis& axis, std::int64_t gridFirst, std::int64_t gridLength,
                           std::int64_t first, std::int64_t end) {
    std::vector<Run> runs;
    const std::int64_t stop = axis.wraps() ? end : std::min(end, gridFirst + gridLength);
    for (std::int64_t place = axis.wraps() ? first : std::max(first, gridFirst); place < stop;
         place += runs.back().length) {
        const std::int64_t cell =
            axis.wraps() ? gridFirst + ((place - gridFirst) % gridLength + gridLength) % gridLength : place;
        const std::int64_t tile = axis.tileAt(cell);
        const auto from = static_cast<int>(cell - axis.start(tile));
        runs.push_back({tile, from, static_cast<int>(place - first),
                        static_cast<int>(std::min<std::int64_t>(axis.length(tile) - from, stop - place))});
    }
    return runs;
}

std::array<std::vector<Run>, 2> runsOver(const TileStore& store, const Rect& area) {
    const Rect& grid = store.limits();
    return {runsAlong(store.across(), grid.x, grid.width, area.x, area.right()),
            runsAlong(store.down(), grid.y, grid.height, area.y, area.bottom())};
}

Word stateOneAt(const Tile& tile, int plane, int x, int y) {
    Word cells = tile.digitAt(plane, 0, x, y);
    for (int digit = 1; digit < tile.digits; ++digit) {
        cells &= ~tile.digitAt(plane, digit, x, y);
    }
    return cells;
}

/// Reads the rows of an area from the top, as bits.
class RowReader {
public:
    RowReader(const Pass& pass, const Rect& area)
        : pass_(pass), runs_(runsOver(pass.store, area)), bits_(area.width / wordCells + 3) {}

    /// The cells of a row that count for at least `value`. Rows must come in order.
    const Word* read(int row, int value) {
        std::ranges::fill(bits_, 0);
        const std::vector<Run>& down = runs_[1];
        if (nextRun_ < down.size() && row == down[nextRun_].to) {
            findPieces(down[nextRun_++]);
        }
        if (nextRun_ == 0 || row >= down[nextRun_ - 1].to + down[nextRun_ - 1].length) {
            return &bits_[1];
        }
        const int y = down[nextRun_ - 1].from + row - down[nextRun_ - 1].to;
        const int* const values = pass_.sumStencil->stateValues;
        const int now = pass_.now;
        for (const auto [tile, x, inside, word, shift] : pieces_) {
            Word cells = values == nullptr ? stateOneAt(*tile, now, x, y) : 0;
            if (values != nullptr) {
                tile->forEachState(now, x, y, inside,
                                   [&](int state, Word same) { cells |= values[state] >= value ? same : 0; });
            }
            bits_[word] |= (cells & inside) << shift;
            bits_[word + 1] |= (cells & inside) >> 1 >> (wordCells - 1 - shift);
        }
        return &bits_[1];
    }

private:
    /// Some cells of one word of a tile's rows, and where they go.
    struct Piece {
        const Tile* tile;
        int x;
        Word inside;
        int word;
        int shift;
    };

    void findPieces(const Run& down) {
        pieces_.clear();
        for (const Run& run : runs_[0]) {
            const Tile* tile = pass_.store.find({run.tile, down.tile});
            for (int x = run.from & -wordCells; tile != nullptr && x < run.from + run.length;
                 x += wordCells) {
                const int to = wordCells + run.to + x - run.from;
                pieces_.push_back({tile, x, bitsBetween(run.from - x, run.from + run.length - x),
                                   to / wordCells, to % wordCells});
            }
        }
    }

    const Pass& pass_;
    std::array<std::vector<Run>, 2> runs_; ///< Across and down.
    std::size_t nextRun_ = 0;
    std::vector<Piece> pieces_;
    std::vector<Word> bits_; ///< With a spare word at each end.
};

/// Writes a word of the other plane, and returns the cells that differ from what it held.
Word writeWord(Tile& tile, const Pass& pass, int x, int y, Word lives) {
    if (tile.digits == 1) {
        return std::exchange(tile.digitAt(pass.now ^ 1, 0, x, y), lives) ^ lives;
    }
    std::array<Word, maximumDigits> digits{};
    for (int digit = 0; digit < tile.digits; ++digit) {
        digits[digit] = tile.digitAt(pass.now, digit, x, y);
    }
    decay(digits.data(), tile.digits, pass.stencils.states->states, lives);
    Word changed = 0;
    for (int digit = 0; digit < tile.digits; ++digit) {
        changed |= std::exchange(tile.digitAt(pass.now ^ 1, digit, x, y), digits[digit]) ^ digits[digit];
    }
    return changed;
}

} // namespace

void stepLongRange(Tile& tile, const Rect& area, const Pass& pass) {
    const SumStencil& stencil = *pass.sumStencil;
    const int range = stencil.range;
    const auto left = static_cast<int>(area.x - tile.corner.x) & -wordCells;
    const auto top = static_cast<int>(area.y - tile.corner.y);
    const auto height = static_cast<int>(area.height);
    const int words = (static_cast<int>(area.right() - tile.corner.x) - left + wordCells - 1) / wordCells;

    // The totals start one cell before the first that counts. Only the rows that one row of cells needs are
    // kept.
    const int span = 2 * range + 1;
    const int totalWords = words + (span + wordCells - 1) / wordCells;
    const std::size_t rowBytes = std::size_t{wordCells} * totalWords * stencil.sumBytes;
    const std::size_t firstCell = static_cast<std::size_t>(range + 1) * stencil.sumBytes;
    const auto ring = std::make_unique_for_overwrite<std::uint8_t[]>(rowBytes * (span + 1));
    std::fill_n(ring.get(), rowBytes, 0);
    std::vector<std::uint8_t*> rows(height + span);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        rows[row] = &ring[row % (span + 1) * rowBytes + firstCell];
    }
    RowReader reader(pass, {tile.corner.x + left - range - 1, area.y - range,
                            std::int64_t{totalWords} * wordCells, height + span - 1});
    const int largestValue =
        stencil.stateValues == nullptr
            ? 1
            : std::max(1, *std::max_element(stencil.stateValues, stencil.stateValues + pass.rule.states()));

    std::array<Word, tileColumns> changed{};
    std::array<Word, tileColumns> inside{};
    for (int word = 0; word < words; ++word) {
        inside[word] = bitsBetween(0, tile.width() - left - word * wordCells);
    }
    for (int row = 1; row < height + span; ++row) {
        for (int value = 1; value <= largestValue; ++value) {
            pass.sumKernels->addRow(stencil, reader.read(row - 1, value), totalWords,
                                    rows[value == 1 ? row - 1 : row] - firstCell, rows[row] - firstCell);
        }
        if (row < span) {
            continue;
        }
        const int y = top + row - span;
        std::array<Word, tileColumns> lives{};
        for (int word = 0; word < words; ++word) {
            lives[word] = stateOneAt(tile, pass.now, left + word * wordCells, y);
        }
        pass.sumKernels->decideRow(stencil, pass.phase, &rows[row - range], words, lives.data());
        for (int word = 0; word < words; ++word) {
            changed[word] |= writeWord(tile, pass, left + word * wordCells, y, lives[word] & inside[word]);
        }
        if (y % phases == phases - 1 || y + 1 == top + height) {
            for (int word = 0; word < words; ++word) {
                tile.restless.bands[y / phases] |= patchesIn(std::exchange(changed[word], 0))
                                                   << (left + word * wordCells) / patchSide;
            }
        }
        if ((y % phases == 0 || stencil.cornerCount > 10'000) && pass.progress.cancelled()) {
            return;
        }
    }
}

void addReachWithin(int range, const TileStore& store, const Tile& tile, std::vector<Rect>& reached) {
    const Rect restless = tile.areaOf(tile.restlessShadow);
    if (restless.empty()) {
        return;
    }
    const Rect around = Rect::between(restless.x - range, restless.y - range, restless.right() + range,
                                      restless.bottom() + range);
    // Once round a torus is enough.
    const Rect& grid = store.limits();
    const auto [across, down] =
        runsOver(store, {around.x, around.y,
                         store.across().wraps() ? std::min(around.width, grid.width) : around.width,
                         store.down().wraps() ? std::min(around.height, grid.height) : around.height});
    for (const Run& rows : down) {
        for (const Run& columns : across) {
            reached.push_back({store.across().start(columns.tile) + columns.from,
                               store.down().start(rows.tile) + rows.from, columns.length, rows.length});
        }
    }
}

} // namespace cellarium::life::tiles
