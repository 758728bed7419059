#pragma once

#include "life/cells/block.hpp"
#include "life/tiles/colours/cell_colours.hpp"

namespace cellarium::life::tiles {

/// Reads cells by *pages*: squares of 512 whose corners are multiples of 512 in the world's coordinates.
/// Tiles are laid out otherwise (see Axis), so a page can straddle several. One thread per reader.
class PageReader {
public:
    PageReader(const TileStore& store, const CellColours& colours, const ScanKernels& kernels);

    /// The corners of the pages that may hold live cells of the area, row by row.
    static std::vector<Point> pagesOver(const TileStore& store, const Rect& area);

    void read(Point corner);

    /// These are about the page last read; x and y count from its corner.
    [[nodiscard]] Word word(int column, int y) const { return window_[column].words[y & 7][y >> 3]; }
    [[nodiscard]] const WindowColumn* window() const { return window_.get(); }
    /// These two are of a live cell.
    [[nodiscard]] Rgb colour(int x, int y) const;
    [[nodiscard]] int state(int x, int y) const;

    /// Visits the live cells of an area as blocks. In BlockOrder::Any that is page by page, in reading order
    /// both among the pages and within each.
    void forEachBlock(const Rect& area, bool withColours, BlockOrder order, BlockVisitor visit);

private:
    /// Reads a page, and visits its part of the area.
    void visitPage(Point page, const Rect& area, bool withColours, BlockVisitor visit);

    [[nodiscard]] Word digitWord(int digit, int column, int y) const {
        return word((digit + 1) * tileColumns + column, y);
    }

    const TileStore* store_;
    const CellColours* colours_;
    const ScanKernels* kernels_;
    /// The page's live cells and then, with more than two states, each of their digits.
    std::unique_ptr<WindowColumn[]> window_;
    Sources sources_{};
    std::array<std::array<const Tile*, 3>, 3> tiles_{};
    Rect occupied_; ///< Holds all the page's live cells.
};

/// The cells of an area, read where they stand in a store. One thread at a time may use it, and no visitor
/// may read it again.
class TileView final : public BlockSource {
public:
    TileView(const TileStore& store, const CellColours& colours, const ScanKernels& kernels, const Rect& area,
             bool withColours, const TileStats& wholeStore)
        : reader_(store, colours, kernels),
          area_(area.intersected(wholeStore.bounds)),
          digits_(store.digits() > 1 ? store.digits() : 0),
          withColours_(withColours) {
        if (wholeStore.population == 0 || area.contains(wholeStore.bounds)) {
            population_ = wholeStore.population;
            bounds_ = wholeStore.bounds;
        }
    }

    void forEachBlock(const Rect& area, BlockOrder order, BlockVisitor visit) const override {
        reader_.forEachBlock(area_.intersected(area), withColours_, order, visit);
    }
    void forEachCorner(FunctionRef<void(Point)> visit) const override {
        reader_.forEachBlock(area_, false, BlockOrder::Any,
                             [&](Point corner, const Block&) { visit(corner); });
    }
    [[nodiscard]] bool hasColours() const override { return withColours_; }
    [[nodiscard]] int digits() const override { return digits_; }
    [[nodiscard]] std::int64_t population() const override {
        return population_ ? *population_ : population_.emplace(BlockSource::population());
    }
    [[nodiscard]] Rect bounds() const override {
        return bounds_ ? *bounds_ : bounds_.emplace(BlockSource::bounds());
    }

private:
    mutable PageReader reader_;
    Rect area_;
    int digits_;
    bool withColours_;
    mutable std::optional<std::int64_t> population_;
    mutable std::optional<Rect> bounds_;
};

} // namespace cellarium::life::tiles
