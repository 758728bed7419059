#include "life/tiles/hybrid_births.hpp"

#include <functional>
#include <numeric>

namespace cellarium::life::tiles {
namespace {

/// Rounded to nearest. 683/2048 is close enough to a third for sums of three bytes.
constexpr StoredColour meanOfThree(StoredColour sum) {
    sum += toStored({1, 1, 1});
    const auto thirds = [sum](std::uint64_t sums, std::uint64_t means) {
        return (sum & sums) * 683 >> 11 & means;
    };
    return static_cast<StoredColour>(thirds(0x3ff003ff, 0x0ff000ff) | thirds(0x000ffc00, 0x0003fc00));
}

/// For each 3×3 square with exactly three live cells, their distances in Tile::colours from its middle.
/// Bit 3·row + column of the index stands for a cell.
struct Parents {
    std::array<std::int8_t, 3> offsets;
    bool three;
};

constexpr auto parentTable = [] {
    std::array<Parents, 512> table{};
    for (unsigned square = 0; square < table.size(); ++square) {
        table[square].three = std::popcount(square) == 3;
        for (int i = 0, found = 0; i < 9 && table[square].three; ++i) {
            if ((square >> i & 1) != 0) {
                table[square].offsets[found++] =
                    static_cast<std::int8_t>((i / 3 - 1) * wordCells + i % 3 - 1);
            }
        }
    }
    return table;
}();

/// For any cell, with any number of parents in any word or tile. Rounds to nearest, halves up.
StoredColour meanOfNeighbours(const Tile& tile, int now, int x, int y) {
    struct Place {
        int tile;
        int cell;
    };
    const auto place = [](const Lengths& lengths, int cell) {
        return cell < 0                  ? Place{0, lengths.cells[0] - 1}
               : cell < lengths.cells[1] ? Place{1, cell}
                                         : Place{2, 0};
    };
    unsigned redAndBlue = 0;
    unsigned green = 0;
    unsigned count = 0;
    for (const Place down : {place(tile.down, y - 1), Place{1, y}, place(tile.down, y + 1)}) {
        for (const Place across : {place(tile.across, x - 1), Place{1, x}, place(tile.across, x + 1)}) {
            if (const Tile* home = tile.around[down.tile][across.tile]) {
                // A dead cell's colour may be being written, so this reads the newborn's own in its place.
                const unsigned alive = bitAt(home->planes[now], across.cell, down.cell) ? 1 : 0;
                const std::array choices{tile.colours.as<StoredColour>() + colourIndex(x, y),
                                         home->colours.as<StoredColour>() +
                                             colourIndex(across.cell, down.cell)};
                const StoredColour colour = *choices[alive] * alive;
                redAndBlue += colour & 0x0ff000ff;
                green += colour >> 10 & 0xff;
                count += alive;
            }
        }
    }
    const auto mean = [parents = std::max(count, 1U)](unsigned sum) {
        return (2 * sum + parents) / (2 * parents);
    };
    return mean(redAndBlue >> 20) << 20 | mean(green) << 10 | mean(redAndBlue & 0xfff);
}

/// Colours the births in 64 × 64 cells of a tile.
///
/// Births are too scattered for the processor to predict, so they are listed without a branch for each:
/// every round takes one from each row that has any left. Listing also starts to fetch their colours.
class BlockBirths {
public:
    BlockBirths(Tile& tile, int now) : tile_(tile), now_(now) {}

    void colour(int column, int firstBand) {
        left_ = column * wordCells;
        top_ = firstBand * phases;
        colours_ = tile_.colours.as<StoredColour>() + colourIndex(left_, top_);
        findRows(tile_.planes[now_].words[column], tile_.planes[now_ ^ 1].words[column]);
        const int count = listBirths();
        std::array<Word, wordCells / phases> changed{};
        for (int i = 0; i < count; ++i) {
            const int cell = births_[i];
            const StoredColour colour = colourOf(cell & 63, cell >> 6);
            changed[cell >> 9] |= Word{colours_[cell] != colour} << (cell >> 3 & 7);
            colours_[cell] = colour;
        }
        for (std::size_t band = 0; band < changed.size(); ++band) {
            tile_.restless.bands[firstBand + band] |= changed[band] << column * 8;
        }
    }

private:
    using Column = Word[phases][tileBands];

    void findRows(const Column& before, const Column& after) {
        const auto row = [](const Column& column, int y) { return column[y & 7][y >> 3]; };
        before_.front() = top_ > 0 ? row(before, top_ - 1) : 0;
        before_.back() = top_ + wordCells < tileSide ? row(before, top_ + wordCells) : 0;
        pendingCount_ = 0;
        for (int band = 0; band < wordCells / phases; ++band) {
#pragma GCC unroll 8
            for (int phase = 0; phase < phases; ++phase) {
                const int y = band * phases + phase;
                before_[y + 1] = before[phase][top_ / phases + band];
                pending_[pendingCount_] = {after[phase][top_ / phases + band] & ~before_[y + 1], y};
                pendingCount_ += pending_[pendingCount_].births != 0 ? 1 : 0;
            }
        }
    }

    int listBirths() {
        int count = 0;
        for (int rows = pendingCount_; rows > 0;) {
            int kept = 0;
            for (int i = 0; i < rows; ++i) {
                const auto [births, y] = pending_[i];
                const int cell = y * wordCells + __builtin_ctzll(births);
                births_[count++] = static_cast<std::uint16_t>(cell);
                __builtin_prefetch(colours_ + cell - wordCells);
                __builtin_prefetch(colours_ + cell);
                __builtin_prefetch(colours_ + cell + wordCells);
                pending_[kept] = {births & (births - 1), y};
                kept += (births & (births - 1)) != 0 ? 1 : 0;
            }
            rows = kept;
        }
        return count;
    }

    [[nodiscard]] StoredColour colourOf(int x, int y) const {
        const auto three = [&](int row) { return before_[row] >> ((x - 1) & 63) & 7; };
        const Parents parents = parentTable[three(y) | three(y + 1) << 3 | three(y + 2) << 6];
        const auto inside = [](int cell, int size) {
            return static_cast<unsigned>(cell - 1) < static_cast<unsigned>(std::max(size - 2, 0));
        };
        if (parents.three && inside(x, std::min(tile_.width() - left_, wordCells)) &&
            inside(top_ + y, tile_.height())) {
            const StoredColour* cell = colours_ + y * wordCells + x;
            return meanOfThree(cell[parents.offsets[0]] + cell[parents.offsets[1]] +
                               cell[parents.offsets[2]]);
        }
        return meanOfNeighbours(tile_, now_, left_ + x, top_ + y);
    }

    struct PendingRow {
        Word births;
        int y;
    };

    Tile& tile_;
    int now_;
    int left_ = 0;
    int top_ = 0;
    StoredColour* colours_ = nullptr;
    std::array<Word, wordCells + 2> before_; ///< The block's rows, and one more above and below.
    std::array<PendingRow, wordCells + 1> pending_;
    int pendingCount_ = 0;
    std::array<std::uint16_t, std::size_t{wordCells} * wordCells> births_; ///< As 64·y + x.
};

} // namespace

void colourHybridBirths(Tile& tile, const Agenda& agenda, int now) {
    BlockBirths births(tile, now);
    for (int band = 0; band < tileBands; band += wordCells / phases) {
        const Word* first = agenda.patches.bands + band;
        const Word patches = std::accumulate(first, first + wordCells / phases, Word{0}, std::bit_or());
        for (int column = 0; column < tileColumns; ++column) {
            if ((patches >> column * 8 & 0xff) != 0) {
                births.colour(column, band);
            }
        }
    }
    forEachBit(agenda.shadow.down, [&](int band) {
        const Word patches = tile.restless.bands[band];
        tile.restlessShadow.add({patches, Word{patches != 0} << band});
    });
}

} // namespace cellarium::life::tiles
