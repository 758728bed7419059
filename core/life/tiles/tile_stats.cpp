#include "life/tiles/tile_stats.hpp"

#include "life/cells/checksum_terms.hpp"

#include <numeric>

namespace cellarium::life::tiles {
namespace {

/// Below this many tiles, threads cost more than they save.
constexpr std::size_t tilesWorthParallelCounting = 32;

TileStats countPlane(const Tile& tile, const Plane& plane, const ScanKernels& kernels) {
    Profile profile;
    kernels.profile(plane, tile.used.across, tile.used.down, profile);
    if (profile.population == 0) {
        return {};
    }
    const auto occupied = [](Word word) { return word != 0; };
    const auto firstOf = [&](const auto& words) {
        return static_cast<int>(std::ranges::find_if(words, occupied) - words);
    };
    const auto lastOf = [&](const auto& words) {
        return static_cast<int>(std::rend(words) -
                                std::find_if(std::rbegin(words), std::rend(words), occupied)) -
               1;
    };
    const int left = firstOf(profile.columns);
    const int right = lastOf(profile.columns);
    const auto rowsOf = [&](int band) {
        Word rows = 0;
        for (int phase = 0; phase < phases; ++phase) {
            Word any = 0;
            for (int column = left; column <= right; ++column) {
                any |= plane.words[column][phase][band];
            }
            rows |= Word{any != 0} << phase;
        }
        return rows;
    };
    const int top = firstOf(profile.bands);
    const int bottom = lastOf(profile.bands);
    return {profile.population,
            Rect::between(tile.corner.x + left * wordCells + std::countr_zero(profile.columns[left]),
                          tile.corner.y + top * phases + std::countr_zero(rowsOf(top)),
                          tile.corner.x + right * wordCells + endOfBits(profile.columns[right]),
                          tile.corner.y + bottom * phases + endOfBits(rowsOf(bottom)))};
}

TileStats countCells(const Tile& tile, int plane, const ScanKernels& kernels) {
    TileStats odd = countPlane(tile, tile.planes[plane], kernels);
    if (tile.digits == 1) {
        return odd;
    }
    Plane live; // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::vector<std::int64_t> counts(std::size_t{1} << tile.digits);
    kernels.countStates(&tile.planes[plane], tile.digits, tile.used.down, live, counts.data());
    const TileStats all = countPlane(tile, live, kernels);
    return {all.population, all.bounds, odd.bounds, std::move(counts)};
}

static_assert(tileSide <= checksum::Terms::side);

/// The checksum's terms of a tile with one state and colour, as if it stood at (0, 0). They are reduced only
/// once for each column.
std::uint64_t termsOfPlane(const Tile& tile, int plane, const checksum::Terms& terms) {
    std::array<__uint128_t, tileColumns> totals{};
    tile.forEachWord(
        plane, [&](int x, int y, Word cells) { totals[x / wordCells] += terms.unreducedWord(y, cells); });
    std::uint64_t sum = 0;
    for (int column = 0; column < tileColumns; ++column) {
        const auto total = static_cast<std::uint64_t>(totals[column] % checksum::modulus);
        sum = checksum::add(sum, checksum::multiply(total, terms.cell(column * wordCells, 0)));
    }
    return sum;
}

} // namespace

const TileStats& statsOf(Tile& tile, int plane, const ScanKernels& kernels) {
    std::optional<TileStats>& known = tile.stats[plane];
    return known ? *known : known.emplace(countCells(tile, plane, kernels));
}

TileStats statsOf(const TileStore& store, const ScanKernels& kernels, const Workers& workers) {
    const auto tiles = store.tiles();
    if (tiles.size() > tilesWorthParallelCounting && workers.count() > 1) {
        workers.forEach(tiles.size(),
                        [&](std::size_t index, int) { statsOf(*tiles[index], store.now(), kernels); });
    }
    TileStats all;
    for (const auto& tile : tiles) {
        const TileStats& stats = statsOf(*tile, store.now(), kernels);
        all.population += stats.population;
        all.bounds = all.bounds.united(stats.bounds);
        if (!stats.counts.empty()) {
            all.oddBounds = all.oddBounds.united(stats.oddBounds);
            all.counts.resize(stats.counts.size());
            std::ranges::transform(all.counts, stats.counts, all.counts.begin(), std::plus());
        }
    }
    return all;
}

std::uint64_t checksumOf(const TileStore& store, const CellColours& colours, const Rule& rule,
                         const Workers& workers) {
    std::vector<std::uint64_t> weights(rule.states());
    for (int state = 1; state < rule.states(); ++state) {
        weights[state] = checksum::weight(rule, state, colours.common());
    }
    const checksum::Terms& terms = checksum::Terms::shared();
    const auto tiles = store.tiles();
    std::vector<std::uint64_t> sums(tiles.size());
    workers.forEach(tiles.size(), [&](std::size_t index, int) {
        const Tile& tile = *tiles[index];
        std::uint64_t sum = 0;
        if (colours.mixed()) {
            tile.forEachLiveCell(store.now(), [&](int x, int y) {
                sum = checksum::add(sum,
                                    checksum::multiply(checksum::weight(colours.at(tile, store.now(), x, y)),
                                                       terms.cell(x, y)));
            });
        } else if (tile.digits == 1) {
            sum = checksum::multiply(termsOfPlane(tile, store.now(), terms), weights[1]);
        } else {
            tile.forEachWord(store.now(), [&](int x, int y, Word word) {
                tile.forEachState(store.now(), x, y, word, [&](int state, Word cells) {
                    sum = checksum::add(sum, checksum::multiply(terms.word(x, y, cells), weights[state]));
                });
            });
        }
        sums[index] = checksum::multiply(sum, checksum::place(tile.corner.x, tile.corner.y));
    });
    return std::accumulate(sums.begin(), sums.end(), std::uint64_t{0}, checksum::add);
}

std::optional<Rgb> colourSharedIn(const TileStore& store, const CellColours& colours, Rgb ifEmpty) {
    std::optional<Rgb> first;
    bool differ = false;
    for (const auto& tile : store.tiles()) {
        tile->forEachWord(store.now(), [&](int x, int y, Word cells) {
            forEachBit(differ || (first && !colours.mixed()) ? 0 : cells, [&](int bit) {
                const Rgb colour = colours.at(*tile, store.now(), x + bit, y);
                differ = differ || colour != first.value_or(colour);
                first = colour;
            });
        });
        if (differ || (first && !colours.mixed())) {
            break;
        }
    }
    return differ ? std::nullopt : std::optional(first.value_or(ifEmpty));
}

} // namespace cellarium::life::tiles
