#include "life/tiles/painting/tile_painter.hpp"

#include "life/tiles/painting/page_reader.hpp"

#include <cmath>
#include <cstring>
#include <numeric>

namespace cellarium::life::tiles {
namespace {

// The levels of zoom at which one pixel is a patch, and a page.
constexpr int patchLevel = 3;
constexpr int pageLevel = 9;

/// Pixels for squares by their population, on a scale of 64 for full.
class Shades {
public:
    Shades(Palette palette, Rgb common, int level) : palette_(palette), level_(level) {
        for (int share = 1; share <= 64; ++share) {
            strengths_[share] =
                static_cast<std::uint32_t>(std::lround(256 * Palette::strength(share / 64.0)));
        }
        for (int share = 0; share <= 64; ++share) {
            plain_[share] = coloured(common, share);
        }
        // Close up, a byte of small counts maps to a run of pixels.
        for (int byte = 0; byte < 256 && level < patchLevel; ++byte) {
            const int bits = level == 0 ? 1 : 4 * level;
            for (int i = 0; i < 8 / bits; ++i) {
                runs_[byte][i] = plain_[std::min(shareOf(byte >> i * bits & ((1 << bits) - 1)), 64)];
            }
        }
    }

    /// Rounded up, so that only an empty square has 0.
    [[nodiscard]] int shareOf(std::int64_t population) const {
        const int shift = std::min(2 * level_, 60);
        return static_cast<int>((population * 64 + (std::int64_t{1} << shift) - 1) >> shift);
    }
    [[nodiscard]] std::span<const Rgb> stateColours() const { return palette_.states; }
    [[nodiscard]] Pixel plain(int share) const { return plain_[share]; }
    [[nodiscard]] const Pixel* run(Word byte) const { return runs_[byte & 0xff].data(); }

    [[nodiscard]] Pixel coloured(Rgb colour, int share) const {
        const auto mix = [&](std::uint32_t channels) {
            return ((palette_.shown(colour).hex() & channels) * strengths_[share] +
                    (palette_.background().hex() & channels) * (256 - strengths_[share])) >>
                       8 &
                   channels;
        };
        return toPixel({}) | mix(0xff00ff) | mix(0x00ff00);
    }

private:
    Palette palette_;
    int level_;
    std::array<std::uint32_t, 65> strengths_{};
    std::array<Pixel, 65> plain_{};
    std::array<std::array<Pixel, 8>, 256> runs_{};
};

/// Paints the squares of one page, up to the level at which the page is one square.
class PagePainter {
public:
    PagePainter(PageReader reader, const ScanKernels& kernels, const Shades& shades, bool mixed, int level)
        : reader_(std::move(reader)), kernels_(&kernels), shades_(&shades), mixed_(mixed), level_(level) {}

    /// Paints the page's squares that are `visible`, into an image that starts at the square `origin`.
    void paint(Point corner, const Rect& visible, Point origin, Image& image) {
        const int side = tileSide >> level_;
        const Point first{corner.x >> level_, corner.y >> level_};
        const Rect part = visible.intersected({first.x, first.y, side, side});
        const auto pixelsOf = [&](std::int64_t y) {
            return image.row(static_cast<int>(y - origin.y)) + (part.x - origin.x);
        };
        load(corner);
        for (std::int64_t y = part.y; y < part.bottom(); ++y) {
            // A page's rows are short and far apart in the image, which the processor does not foresee.
            // Six rows take longer to paint than memory takes to answer.
            constexpr int rowsAhead = 6;
            constexpr int pixelsInCacheLine = 16;
            for (int x = 0; y + rowsAhead < part.bottom() && x < part.width; x += pixelsInCacheLine) {
                __builtin_prefetch(pixelsOf(y + rowsAhead) + x, 1);
            }
            paintRow(static_cast<int>(y - first.y));
            std::copy_n(row_.data() + (part.x - first.x), part.width, pixelsOf(y));
        }
    }

    /// Reads a page and, from patchLevel up, counts its patches.
    void load(Point corner) {
        reader_.read(corner);
        if (level_ >= patchLevel) {
            kernels_->countPatches(reader_.window(), patchCounts_);
        }
    }

    /// The populations of the loaded page's strips, 16 cells wide, over some bands.
    [[nodiscard]] std::array<int, tileSide / 16> stripCounts(int firstBand, int bands) const {
        std::array<int, tileSide / 16> strips;
        for (int column = 0; column < tileColumns; ++column) {
            Word sums = 0;
            for (int band = firstBand; band < firstBand + bands; ++band) {
                const Word counts = patchCounts_[column][band];
                sums += (counts & 0x00ff00ff00ff00ff) + (counts >> 8 & 0x00ff00ff00ff00ff);
            }
#pragma GCC unroll 4
            for (int i = 0; i < 4; ++i) {
                strips[column * 4 + i] = static_cast<int>(sums >> 16 * i & 0xffff);
            }
        }
        return strips;
    }

    /// The colour of the first live cell in a square of the loaded page.
    [[nodiscard]] Rgb colourOf(int left, int top, int side) const {
        const Word inside = bitsBetween(left & 63, (left & 63) + side);
        for (int y = top; y < top + side; ++y) {
            for (int column = left / wordCells; column * wordCells < left + side; ++column) {
                if (const Word cells = reader_.word(column, y) & inside; cells != 0) {
                    const int x = column * wordCells + std::countr_zero(cells);
                    const auto states = shades_->stateColours();
                    return states.empty() ? reader_.colour(x, y) : states[reader_.state(x, y)];
                }
            }
        }
        return {};
    }

private:
    void paintRow(int row) {
        if (level_ > patchLevel) {
            const int bands = 1 << (level_ - patchLevel);
            auto counts = stripCounts(row * bands, bands);
            const int squares = tileSide >> level_;
            for (int size = std::ssize(counts) / 2; size >= squares; size /= 2) {
                for (int i = 0; i < size; ++i) {
                    counts[i] = counts[2 * i] + counts[2 * i + 1];
                }
            }
            const int shift = 2 * (level_ - patchLevel);
            for (int i = 0; i < squares; ++i) {
                row_[i] = shades_->plain((counts[i] + (1 << shift) - 1) >> shift);
            }
            for (int i = 0; mixed_ && i < squares; ++i) {
                row_[i] = shade(i, row, shades_->shareOf(counts[i]));
            }
            return;
        }
        for (int column = 0; column < tileColumns; ++column) {
            const int first = column * wordCells >> level_;
            if (level_ == 0) {
                paintCounts<1>(reader_.word(column, row), first, row);
            } else if (level_ == 1) {
                const Word upper = pairCounts(column, 2 * row);
                const Word lower = pairCounts(column, 2 * row + 1);
                paintCounts<4>(widened(upper) + widened(lower), first, row);
                paintCounts<4>(widened(upper >> 32) + widened(lower >> 32), first + 16, row);
            } else if (level_ == 2) {
                const Word upper = fourCounts(column, 4 * row) + fourCounts(column, 4 * row + 1);
                const Word lower = fourCounts(column, 4 * row + 2) + fourCounts(column, 4 * row + 3);
                paintCounts<8>(widened(upper, 4) + widened(lower, 4), first, row);
                paintCounts<8>(widened(upper >> 32, 4) + widened(lower >> 32, 4), first + 8, row);
            } else {
                paintCounts<8>(patchCounts_[column][row], first, row);
            }
        }
    }

    /// The populations of a row's cells taken two, or four, at a time, in fields that wide.
    [[nodiscard]] Word pairCounts(int column, int y) const {
        const Word cells = reader_.word(column, y);
        return cells - (cells >> 1 & 0x5555555555555555);
    }
    [[nodiscard]] Word fourCounts(int column, int y) const {
        const Word pairs = pairCounts(column, y);
        return (pairs & 0x3333333333333333) + (pairs >> 2 & 0x3333333333333333);
    }

    /// Spreads the fields in the low half of a word, of two or four bits, to twice the width.
    static Word widened(Word fields, int bits = 2) {
        fields &= 0xffffffff;
        fields = (fields | fields << 16) & 0x0000ffff0000ffff;
        fields = (fields | fields << 8) & 0x00ff00ff00ff00ff;
        fields = (fields | fields << 4) & 0x0f0f0f0f0f0f0f0f;
        return bits == 4 ? fields : (fields | fields << 2) & 0x3333333333333333;
    }

    /// Paints a run of squares from their populations, packed in fields of `bits`.
    template <int bits>
    void paintCounts(Word counts, int first, int row) {
        constexpr int perByte = 8 / bits;
#pragma GCC unroll 8
        for (int byte = 0; byte < 8; ++byte) {
            if (bits == 8 && level_ == patchLevel) {
                row_[first + byte] = shades_->plain(static_cast<int>(counts >> byte * 8 & 0xff));
            } else {
                std::memcpy(&row_[first + byte * perByte], shades_->run(counts >> byte * 8),
                            perByte * sizeof(Pixel));
            }
        }
        constexpr Word field = (Word{1} << bits) - 1;
        for (Word left = mixed_ ? counts : 0; left != 0;) {
            const int i = std::countr_zero(left) / bits;
            row_[first + i] = shade(first + i, row,
                                    shades_->shareOf(static_cast<std::int64_t>(counts >> i * bits & field)));
            left &= ~(field << i * bits);
        }
    }

    [[nodiscard]] Pixel shade(int i, int row, int share) const {
        return mixed_ && share != 0
                   ? shades_->coloured(colourOf(i << level_, row << level_, 1 << level_), share)
                   : shades_->plain(share);
    }

    PageReader reader_;
    const ScanKernels* kernels_;
    const Shades* shades_;
    bool mixed_;
    int level_;
    Word patchCounts_[tileColumns][tileBands] = {};
    std::array<Pixel, tileSide> row_{};
};

/// Sets the pixels of `inside`, given from the image's corner, to one colour and the others to another.
void fillAround(const Rect& inside, Pixel within, Pixel outside, Image& image) {
    for (int y = 0; y < image.height(); ++y) {
        const bool crosses = y >= inside.y && y < inside.bottom();
        Pixel* pixel = std::fill_n(image.row(y), crosses ? inside.x : image.width(), outside);
        if (crosses) {
            std::fill_n(std::fill_n(pixel, inside.width, within), image.width() - inside.right(), outside);
        }
    }
}

} // namespace

void paintTiles(const TileStore& store, const CellColours& colours, const std::optional<Box>& edges,
                const Machine& machine, const Viewport& viewport, Palette palette, Image& image) {
    const int level = viewport.level;
    const Box whole{viewport.left, viewport.top, viewport.width, viewport.height};
    const Box shown = edges ? squaresAround(*edges, level).intersected(whole) : whole;
    image.resize(viewport.width, viewport.height);
    const Rect inside = clipped({shown.x - whole.x, shown.y - whole.y, shown.width, shown.height});
    fillAround(inside, toPixel(palette.background()), transparent, image);

    const auto pages = PageReader::pagesOver(store, clipped(viewport.cells(), store.limits()));
    if (pages.empty()) {
        return;
    }
    // With a page in sight, these fit in 64 bits.
    const Rect view{*whole.x.toInt64(), *whole.y.toInt64(), viewport.width, viewport.height};
    const Rect visible{view.x + inside.x, view.y + inside.y, inside.width, inside.height};
    const auto& kernels = simd::kernelsFor<ScanKernels>(machine.isa);
    const Shades shades(palette, colours.common(), level);
    std::vector<std::optional<PagePainter>> painters(machine.workers.count());
    const auto painterFor = [&](int worker) -> PagePainter& {
        auto& painter = painters[worker];
        return painter ? *painter
                       : painter.emplace(PageReader(store, colours, kernels), kernels, shades,
                                         colours.mixed() || !palette.states.empty(), level);
    };
    if (level < pageLevel) {
        machine.workers.forEach(pages.size(), [&](std::size_t index, int worker) {
            painterFor(worker).paint(pages[index], visible, {view.x, view.y}, image);
        });
        return;
    }

    // Further out, pages add up to squares.
    struct Square {
        Point place;
        std::int64_t population = 0;
        Rgb colour;
    };
    std::vector<Square> squares(pages.size());
    machine.workers.forEach(pages.size(), [&](std::size_t index, int worker) {
        const Point page = pages[index];
        Square& square = squares[index] = {
            {page.x >> std::min(level, 63), page.y >> std::min(level, 63)}, 0, colours.common()};
        PagePainter& painter = painterFor(worker);
        painter.load(page);
        const auto strips = painter.stripCounts(0, tileBands);
        square.population = std::reduce(strips.begin(), strips.end());
        square.colour = square.population != 0 ? painter.colourOf(0, 0, tileSide) : square.colour;
    });
    std::erase_if(squares, [](const Square& square) { return square.population == 0; });
    std::ranges::stable_sort(squares, {},
                             [](const Square& square) { return std::pair(square.place.y, square.place.x); });
    for (auto square = squares.begin(); square != squares.end();) {
        const Square first = *square;
        std::int64_t population = 0;
        for (; square != squares.end() && square->place == first.place; ++square) {
            population += square->population;
        }
        image.row(static_cast<int>(first.place.y - view.y))[first.place.x - view.x] =
            shades.coloured(first.colour, shades.shareOf(population));
    }
}

} // namespace cellarium::life::tiles
