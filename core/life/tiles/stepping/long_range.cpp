#include "life/tiles/stepping/long_range.hpp"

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

/// The cells of a word whose state counts for at least `value`.
Word cellsWorth(const Tile& tile, const Pass& pass, int x, int y, int value) {
    const int* const values = pass.sumStencil->stateValues;
    Word cells = 0;
    if (values != nullptr) {
        tile.forEachState(pass.now, x, y, ~Word{0},
                          [&](int state, Word same) { cells |= values[state] >= value ? same : 0; });
        return cells;
    }
    for (int digit = 1; digit < tile.digits; ++digit) {
        cells |= tile.digitAt(pass.now, digit, x, y);
    }
    return tile.digitAt(pass.now, 0, x, y) & ~cells;
}

/// The cells of an area that count for at least some value, as rows of bits.
class BitRows {
public:
    BitRows(const Pass& pass, const Rect& area, int value)
        : stride_(area.width / wordCells + 2), words_(stride_ * area.height + 1) {
        const auto [across, down] = runsOver(pass.store, area);
        for (const Run& rows : down) {
            for (const Run& columns : across) {
                const Tile* tile = pass.store.find({columns.tile, rows.tile});
                for (int x = columns.from & -wordCells; tile != nullptr && x < columns.from + columns.length;
                     x += wordCells) {
                    if (tile->digits == 1 && pass.sumStencil->stateValues == nullptr) {
                        copy(columns, rows, x,
                             [&plane = tile->planes[pass.now], x](int y) { return wordAt(plane, x, y); });
                    } else {
                        copy(columns, rows, x, [&](int y) { return cellsWorth(*tile, pass, x, y, value); });
                    }
                }
            }
        }
    }

    [[nodiscard]] const Word* operator[](int row) const { return &words_[row * stride_ + 1]; }

private:
    /// From the tile's column of words that starts at x.
    template <class WordAt>
    void copy(const Run& columns, const Run& rows, int x, WordAt wordOfRow) {
        const int to = wordCells + columns.to + x - columns.from;
        const int shift = to % wordCells;
        const Word inside = bitsBetween(columns.from - x, columns.from + columns.length - x);
        const Word staying = ~Word{0} << shift;
        const std::int64_t stride = stride_;
        Word* target = &words_[rows.to * stride + to / wordCells];
        const auto copyRow = [&](int y) __attribute__((always_inline)) {
            const Word turned = std::rotl(wordOfRow(y) & inside, shift);
            target[0] |= turned & staying;
            target[1] |= turned & ~staying;
            target += stride;
        };
        const int end = rows.from + rows.length;
        int y = rows.from;
        for (; y < end && y % phases != 0; ++y) {
            copyRow(y);
        }
        for (int band = y / phases; band < end / phases; ++band, y += phases) {
#pragma GCC unroll 8
            for (int phase = 0; phase < phases; ++phase) {
                copyRow(band << 3 | phase);
            }
        }
        for (; y < end; ++y) {
            copyRow(y);
        }
    }

    std::int64_t stride_; ///< With a spare word at each end.
    std::vector<Word> words_;
};

/// Fills a row of totals, and its diagonals, from one row of each layer.
void addRowOfTotals(const Pass& pass, std::span<const BitRows> layers, int row, int words,
                    const std::uint8_t* above, std::uint8_t* totals) {
    const SumStencil& stencil = *pass.sumStencil;
    for (const BitRows& layer : layers) {
        pass.sumKernels->addRow(stencil, layer[row], words, &layer == layers.data() ? above : totals, totals);
    }
    if (stencil.hasDiagonals) {
        pass.sumKernels->addDiagonals(stencil, long{wordCells} * words * stencil.sumBytes, above, totals);
    }
}

/// Writes one word's column of a band into the other plane. Returns the cells that differ from what it held.
Word writeBand(Tile& tile, const Pass& pass, int x, int top, std::span<const Verdicts> rows, int word) {
    const Word inside = bitsBetween(0, tile.width() - x);
    const int count = tile.digits;
    Word* const now = &tile.digitAt(pass.now, 0, x, top);
    Word* const next = &tile.digitAt(pass.now ^ 1, 0, x, top);
    Word changed = 0;
    const auto livesFrom = [&](std::size_t phase, Word alive) {
        return (rows[phase].births[word] ^
                ((rows[phase].births[word] ^ rows[phase].survivals[word]) & alive)) &
               inside;
    };
    if (count == 1 && rows.size() == phases) { // The usual case, unrolled.
#pragma GCC unroll 8
        for (std::size_t phase = 0; phase < phases; ++phase) {
            const Word lives = livesFrom(phase, now[phase * tileBands]);
            changed |= std::exchange(next[phase * tileBands], lives) ^ lives;
        }
        return changed;
    }
    for (std::size_t phase = 0; phase < rows.size(); ++phase) {
        const int y = top + static_cast<int>(phase);
        std::array<Word, maximumDigits> digits{};
        for (int digit = 0; digit < count; ++digit) {
            digits[digit] = tile.digitAt(pass.now, digit, x, y);
        }
        decay(digits.data(), count, pass.rule.states(), livesFrom(phase, digits[0])); // It ignores the dying.
        for (int digit = 0; digit < count; ++digit) {
            changed |= std::exchange(tile.digitAt(pass.now ^ 1, digit, x, y), digits[digit]) ^ digits[digit];
        }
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

    // The totals start one cell before the first that counts. Only the rows that one band of cells needs are
    // kept.
    const int span = 2 * range + 1;
    const int totalWords = words + (span + wordCells - 1) / wordCells;
    const long tableBytes = long{wordCells} * totalWords * stencil.sumBytes;
    const std::size_t rowBytes = tableBytes * (stencil.hasDiagonals ? 3 : 1);
    const std::size_t firstCell = static_cast<std::size_t>(range + 1) * stencil.sumBytes;
    const int keptRows = span + phases;
    const std::size_t ringBytes = rowBytes * keptRows;
    std::size_t room = ringBytes + std::size_t{tileSide + wordCells} * stencil.sumBytes;
    const auto memory = std::make_unique_for_overwrite<std::uint8_t[]>(room);
    void* aligned = memory.get();
    auto* const ring = static_cast<std::uint8_t*>(std::align(wordCells, ringBytes, aligned, room));
    std::fill_n(ring, rowBytes, 0);
    std::vector<std::uint8_t*> rows(height + span);
    for (std::size_t row = 0, offset = 0; row < rows.size();
         ++row, offset = offset + rowBytes == ringBytes ? 0 : offset + rowBytes) {
        rows[row] = ring + offset + firstCell;
    }

    // A state of the value n is added n times.
    const int largestValue =
        stencil.stateValues == nullptr
            ? 1
            : std::max(1, *std::max_element(stencil.stateValues, stencil.stateValues + pass.rule.states()));
    std::vector<BitRows> layers;
    for (int value = 1; value <= largestValue; ++value) {
        layers.emplace_back(pass,
                            Rect{tile.corner.x + left - range - 1, area.y - range,
                                 std::int64_t{totalWords} * wordCells, height + span - 1},
                            value);
    }

    // Eight bands are written at a time, since those share their cache lines.
    constexpr int rowsPerWrite = 8 * phases;
    std::array<Verdicts, rowsPerWrite> verdicts; // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (int band = 0, summed = 1; band < height; band += phases) {
        const int count = std::min(phases, height - band);
        for (; summed < band + count + span; ++summed) {
            addRowOfTotals(pass, layers, summed - 1, totalWords, rows[summed - 1] - firstCell,
                           rows[summed] - firstCell);
        }
        for (int row = 0; row < count; ++row) {
            // With very many corners a whole band would take too long to answer Cancel.
            if ((row == 0 || stencil.cornerCount > 10'000) && pass.progress.cancelled()) {
                return;
            }
            pass.sumKernels->decideRow(stencil, pass.phase, &rows[band + row + range + 1], tableBytes, words,
                                       verdicts[band % rowsPerWrite + row]);
        }
        const int end = band + count;
        for (int word = 0; word < words && (end % rowsPerWrite == 0 || end == height); ++word) {
            const int x = left + word * wordCells;
            for (int first = band - band % rowsPerWrite; first < end; first += phases) {
                const auto decided =
                    std::span(verdicts).subspan(first % rowsPerWrite, std::min(phases, end - first));
                tile.restless.bands[(top + first) / phases] |=
                    patchesIn(writeBand(tile, pass, x, top + first, decided, word)) << x / patchSide;
            }
        }
    }
}

void addReachWithin(int range, const TileStore& store, const Tile& tile, std::vector<Rect>& reached) {
    const Rect restless = tile.areaOf(tile.restlessLines);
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
