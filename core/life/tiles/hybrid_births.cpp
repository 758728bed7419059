#include "life/tiles/hybrid_births.hpp"

#include <utility>

namespace cellarium::life::tiles {
namespace {

/// Red, green and blue 21 bits apart, so that one addition sums all three.
using Channels = std::uint64_t;
constexpr Channels eachChannel = 1 | Channels{1} << 21 | Channels{1} << 42;

constexpr Channels channelsOf(std::uint32_t hex) {
    return (hex & 0xff) | Channels{hex & 0xff00} << 13 | Channels{hex & 0xff0000} << 26;
}

constexpr std::uint32_t hexOf(Channels channels) {
    return static_cast<std::uint32_t>((channels & 0xff) | (channels >> 13 & 0xff00) |
                                      (channels >> 26 & 0xff0000));
}

/// Rounded to nearest. 683/2048 is close enough to a third for sums of three bytes.
constexpr std::uint32_t meanOfThree(Channels sum) {
    return hexOf((sum + eachChannel) * 683 >> 11);
}

/// Rounded to nearest, halves up.
constexpr std::uint32_t meanOf(Channels sum, unsigned count) {
    const auto mean = [&](int shift) {
        return (2 * static_cast<unsigned>(sum >> shift & 0xfff) + count) / (2 * count);
    };
    return mean(0) | mean(21) << 8 | mean(42) << 16;
}

/// Bit 3·row + column of a mask stands for a cell of a 3×3 square. This gives its distance from the middle.
constexpr std::array<int, 9> squareOffsets{-tileSide - 1, -tileSide, -tileSide + 1, -1, 0, 1,
                                           tileSide - 1,  tileSide,  tileSide + 1};

/// For any cell: its neighbours may lie in other words and other tiles.
std::uint32_t colourFromAnywhere(const Tile& tile, int now, int x, int y) {
    struct Place {
        int tile;
        int cell;
    };
    const auto place = [](const Lengths& lengths, int cell) {
        return cell < 0                  ? Place{0, lengths.cells[0] - 1}
               : cell < lengths.cells[1] ? Place{1, cell}
                                         : Place{2, 0};
    };
    Channels sum = 0;
    unsigned count = 0;
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            const Place across = place(tile.across, x + dx);
            const Place down = place(tile.down, y + dy);
            const Tile* home = tile.around[down.tile][across.tile];
            if (home != nullptr && bitAt(home->planes[now], across.cell, down.cell)) {
                sum += channelsOf(home->colours.as<std::uint32_t>()[down.cell * tileSide + across.cell]);
                ++count;
            }
        }
    }
    return count == 3 ? meanOfThree(sum) : meanOf(sum, std::max(count, 1U));
}

/// For a cell whose neighbours all lie in its own column of words.
std::uint32_t colourFromColumn(const Word (&column)[phases][tileBands], const std::uint32_t* colour, int bit,
                               int y) {
    const auto three = [&](int row) {
        return static_cast<unsigned>(column[row & 7][row >> 3] >> (bit - 1) & 7);
    };
    unsigned parents = three(y - 1) | three(y) << 3 | three(y + 1) << 6;
    const auto takeParent = [&] {
        const Channels parent = channelsOf(colour[squareOffsets[std::countr_zero(parents)]]);
        parents &= parents - 1;
        return parent;
    };
    const unsigned afterOne = parents & (parents - 1);
    const unsigned afterTwo = afterOne & (afterOne - 1);
    if (afterTwo != 0 && (afterTwo & (afterTwo - 1)) == 0) {
        const Channels first = takeParent();
        const Channels second = takeParent();
        return meanOfThree(first + second + takeParent());
    }
    Channels sum = 0;
    unsigned count = 0;
    for (; parents != 0; ++count) {
        sum += takeParent();
    }
    return meanOf(sum, std::max(count, 1U));
}

/// The rows of one column that still have births to colour. Births are too scattered for the processor
/// to predict, so each round takes one from every row, and rows leave the list without a branch.
struct BirthRows {
    std::array<Word, tileSide + 1> births;
    std::array<int, tileSide + 1> rows;
    int count = 0;

    void keepIfAny(int y, Word born) {
        births[count] = born;
        rows[count] = y;
        count += born != 0 ? 1 : 0;
    }
};

} // namespace

void colourHybridBirths(Tile& tile, const Agenda& agenda, int now) {
    auto* const colours = tile.colours.as<std::uint32_t>();
    BirthRows pending;
    for (int column = 0; column < tileColumns; ++column) {
        const auto& before = tile.planes[now].words[column];
        const auto& after = tile.planes[now ^ 1].words[column];
        forEachBit(agenda.shadow.down, [&](int band) {
            if ((agenda.patches.bands[band] >> column * 8 & 0xff) != 0) {
                for (int phase = 0; phase < phases; ++phase) {
                    pending.keepIfAny(band * phases + phase, after[phase][band] & ~before[phase][band]);
                }
            }
        });

        const int left = column * wordCells;
        const auto innerBits =
            static_cast<unsigned>(std::max(std::min(tile.width() - left, wordCells) - 2, 0));
        const auto innerRows = static_cast<unsigned>(std::max(tile.height() - 2, 0));
        while (pending.count > 0) {
            for (int i = 0, count = std::exchange(pending.count, 0); i < count; ++i) {
                const Word born = pending.births[i];
                const int y = pending.rows[i];
                const int bit = std::countr_zero(born);
                std::uint32_t* cell = colours + y * tileSide + left + bit;
                const bool inner =
                    static_cast<unsigned>(bit - 1) < innerBits && static_cast<unsigned>(y - 1) < innerRows;
                const std::uint32_t colour = inner ? colourFromColumn(before, cell, bit, y)
                                                   : colourFromAnywhere(tile, now, left + bit, y);
                tile.restless.bands[y >> 3] |= Word{*cell != colour} << ((left + bit) >> 3);
                *cell = colour;
                pending.keepIfAny(y, born & (born - 1));
            }
        }
    }
    forEachBit(agenda.shadow.down, [&](int band) {
        const Word patches = tile.restless.bands[band];
        tile.restlessShadow.add({patches, Word{patches != 0} << band});
    });
}

} // namespace cellarium::life::tiles
