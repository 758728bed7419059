#include "life/tiles/painting/page_reader.hpp"

namespace cellarium::life::tiles {
namespace {

/// The spans under a page that holds the grid's cells from `start` up to `end`: one for each tile, counted
/// from the first, and dead ones past the grid's edges.
void findPageSpans(const Axis& axis, std::int64_t pageStart, std::int64_t start, std::int64_t end,
                   Spans& spans) {
    spans.count = 0;
    for (std::int64_t cell = start; cell < end; ++spans.count) {
        const std::int64_t tile = axis.tileAt(cell);
        const auto from = static_cast<int>(cell - axis.start(tile));
        const auto length = static_cast<int>(std::min<std::int64_t>(axis.length(tile) - from, end - cell));
        spans.items[spans.count] = {spans.count, from, static_cast<int>(cell - pageStart), length};
        cell += length;
    }
    for (const auto& [first, last] : {std::pair(pageStart, start), std::pair(end, pageStart + tileSide)}) {
        if (first < last) {
            spans.items[spans.count++] = {noTile, 0, static_cast<int>(first - pageStart),
                                          static_cast<int>(last - first)};
        }
    }
}

const Span& spanAt(const Spans& spans, int cell) {
    return *std::find_if(spans.items, spans.items + spans.count - 1,
                         [cell](const Span& span) { return cell < span.to + span.length; });
}

/// In the block from that row down. Most blocks are empty, and this is quicker than to put rows in order.
bool hasCells(const WindowColumn& column, int top) {
    Word any = 0;
    for (const auto& bands : column.words) {
        for (const Word word : std::span(bands).subspan(top / phases).first<Block::side / phases>()) {
            any |= word;
        }
    }
    return any != 0;
}

/// Holds all of a tile's cells. It is tight if they have been counted since they last changed.
Rect roomOfCells(const Tile& tile, int plane) {
    const std::optional<TileStats>& stats = tile.stats[plane];
    return stats ? stats->bounds : tile.areaOf(tile.used);
}

} // namespace

PageReader::PageReader(const TileStore& store, const CellColours& colours, const ScanKernels& kernels)
    : store_(&store),
      colours_(&colours),
      kernels_(&kernels),
      window_(std::make_unique<WindowColumn[]>(std::size_t{tileColumns} *
                                               (store.digits() > 1 ? 1 + store.digits() : 1))) {}

std::vector<Point> PageReader::pagesOver(const TileStore& store, const Rect& area) {
    std::vector<Point> corners;
    for (const Tile* tile : store.tilesOver(area)) {
        const Rect part = area.intersected(roomOfCells(*tile, store.now()));
        for (std::int64_t y = part.y & -tileSide; !part.empty() && y < part.bottom(); y += tileSide) {
            for (std::int64_t x = part.x & -tileSide; x < part.right(); x += tileSide) {
                corners.push_back({x, y});
            }
        }
    }
    std::ranges::sort(corners, {}, [](Point corner) { return std::pair(corner.y, corner.x); });
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    return corners;
}

void PageReader::read(Point corner) {
    const Rect part = store_->limits().intersected({corner.x, corner.y, tileSide, tileSide});
    findPageSpans(store_->across(), corner.x, part.x, part.right(), sources_.across);
    findPageSpans(store_->down(), corner.y, part.y, part.bottom(), sources_.down);
    const Point first = store_->indexAt({part.x, part.y});
    const Point last = store_->indexAt({part.right() - 1, part.bottom() - 1});
    occupied_ = {};
    for (int row = 0; row <= last.y - first.y; ++row) {
        for (int column = 0; column <= last.x - first.x; ++column) {
            const Tile* tile = tiles_[row][column] = store_->find(first + Point{column, row});
            sources_.planes[row][column] = tile != nullptr ? &tile->planes[store_->now()] : nullptr;
            if (tile != nullptr) {
                occupied_ = occupied_.united(part.intersected(roomOfCells(*tile, store_->now())));
            }
        }
    }
    kernels_->gather(sources_, window_.get(), 0);
    for (int digit = 0; digit < store_->digits() && store_->digits() > 1; ++digit) {
        WindowColumn* const columns = &window_[(digit + 1) * std::size_t{tileColumns}];
        kernels_->gather(sources_, columns, digit);
        for (int i = 0; i < tileColumns * phases; ++i) {
            Word* const live = window_[i / phases].words[i % phases];
            std::transform(live, live + tileBands, columns[i / phases].words[i % phases], live,
                           std::bit_or());
        }
    }
}

int PageReader::state(int x, int y) const {
    if (store_->digits() <= 1) { // Then the window holds only the live cells.
        return 1;
    }
    int state = 0;
    for (int digit = 0; digit < store_->digits(); ++digit) {
        state |= static_cast<int>(digitWord(digit, x / wordCells, y) >> x % wordCells & 1) << digit;
    }
    return state;
}

Rgb PageReader::colour(int x, int y) const {
    const Span& across = spanAt(sources_.across, x);
    const Span& down = spanAt(sources_.down, y);
    return colours_->at(*tiles_[down.tile][across.tile], store_->now(), x - across.to + across.from,
                        y - down.to + down.from);
}

void PageReader::forEachBlock(const Rect& area, bool withColours, BlockOrder order, BlockVisitor visit) {
    const std::vector<Point> pages = pagesOver(*store_, area);
    // For rows of blocks, a row of pages is read once for each: that is quicker than to keep their blocks.
    const int stripHeight = order == BlockOrder::Rows ? Block::side : tileSide;
    for (auto first = pages.begin(); first != pages.end();) {
        const auto end = std::find_if(first, pages.end(), [&](Point page) { return page.y != first->y; });
        for (int top = 0; top < tileSide; top += stripHeight) {
            const Rect strip = area.intersected({area.x, first->y + top, area.width, stripHeight});
            for (auto page = first; page != end && !strip.empty(); ++page) {
                visitPage(*page, strip, withColours, visit);
            }
        }
        first = end;
    }
}

void PageReader::visitPage(Point page, const Rect& area, bool withColours, BlockVisitor visit) {
    read(page);
    const Rect wanted = area.intersected(occupied_);
    for (int i = 0; i < tileColumns * tileColumns && !wanted.empty(); ++i) {
        const int column = i % tileColumns;
        const int top = i / tileColumns * Block::side;
        const Point corner = page + Point{column * wordCells, top};
        const Rect part = wanted.intersected({corner.x, corner.y, Block::side, Block::side});
        if (part.empty() || !hasCells(window_[column], top)) {
            continue;
        }
        const Word inside = bitsBetween(part.x - corner.x, part.right() - corner.x);
        Block block;
        for (std::int64_t y = part.y; y < part.bottom(); ++y) {
            block.rows[y - corner.y] = word(column, static_cast<int>(y - page.y)) & inside;
        }
        if (block.empty()) {
            continue;
        }
        block.digits.resize(store_->digits() > 1 ? store_->digits() : 0);
        for (int digit = 0; digit < std::ssize(block.digits); ++digit) {
            for (int y = 0; y < Block::side; ++y) {
                block.digits[digit][y] =
                    (digitWord(digit, column, top + y) ^ (digit == 0 ? ~Word{0} : 0)) & block.rows[y];
            }
        }
        if (withColours) {
            auto colours = std::make_shared<Block::Colours>();
            block.forEachCell([&](int x, int y) {
                (*colours)[y * Block::side + x] = colour(column * wordCells + x, top + y);
            });
            block.colours = std::move(colours);
        }
        visit(corner, block);
    }
}

} // namespace cellarium::life::tiles
