#include "life/objects/cell_list.hpp"

#include "base/assert.hpp"

#include <numeric>

namespace cellarium::life {
namespace {

/// A stable radix sort, from the lowest digit. It takes as many passes as the cells' extent needs.
void sortCellsAlong(std::int64_t Point::* axis, CellList& cells, CellList& spare, const Progress& progress) {
    constexpr int digitBits = 11;
    constexpr std::size_t cellsPerLook = 1 << 14;
    const auto [first, last] = std::ranges::minmax(cells, {}, axis);
    const auto keyOf = [axis, least = static_cast<std::uint64_t>(first.*axis)](Point cell) {
        return static_cast<std::uint64_t>(cell.*axis) - least;
    };
    for (int shift = 0; shift < 64 && keyOf(last) >> shift != 0; shift += digitBits) {
        const auto digitOf = [&](Point cell) { return keyOf(cell) >> shift & ((1 << digitBits) - 1); };
        std::array<std::size_t, 1 << digitBits> starts{};
        for (const Point cell : cells) {
            ++starts[digitOf(cell)];
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (i % cellsPerLook == 0) {
                progress.throwIfCancelled();
            }
            spare[starts[digitOf(cells[i])]++] = cells[i];
        }
        cells.swap(spare);
    }
}

} // namespace

bool liesNearOrigin(const Shape& cells) {
    const std::optional<Box> box = cells.bounds();
    return !box || toBox(widened({}, rectRange.width / 4)).contains(*box);
}

void sortCells(CellList& cells, const Progress& progress) {
    constexpr std::size_t fewestForRadixSort = 512;
    if (cells.size() < fewestForRadixSort) {
        std::ranges::sort(cells, ReadingOrder());
    } else if (!std::ranges::is_sorted(cells, ReadingOrder())) {
        CellList spare(cells.size());
        sortCellsAlong(&Point::x, cells, spare, progress);
        sortCellsAlong(&Point::y, cells, spare, progress);
    }
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
}

CellList listOf(const Shape& cells, const Progress& progress) {
    CellList list;
    cells.forEachBlock(BlockOrder::Any, progress, [&](Point corner, const Block& block) {
        block.forEachCell([&](int x, int y) { list.push_back(corner + Point{x, y}); });
    });
    sortCells(list, progress);
    return list;
}

Shape shapeOf(const CellList& cells, const MemoryAccount& memory) {
    BlockMap blocks(memory);
    for (const Point cell : cells) {
        blocks.addRun(cell, 1);
    }
    return Shape(std::move(blocks));
}

Rect boundsOf(const CellList& cells) {
    if (cells.empty()) {
        return {};
    }
    const auto [left, right] = std::ranges::minmax(cells, {}, &Point::x);
    return Rect::between(left.x, cells.front().y, right.x + 1, cells.back().y + 1);
}

CellList shifted(CellList cells, Point by) {
    for (Point& cell : cells) {
        cell = cell + by;
    }
    return cells;
}

CellList unionOf(const CellList& a, const CellList& b) {
    CellList both;
    both.reserve(std::max(a.size(), b.size()));
    std::ranges::set_union(a, b, std::back_inserter(both), ReadingOrder());
    return both;
}

bool hasCell(const CellList& cells, Point cell) {
    return std::ranges::binary_search(cells, cell, ReadingOrder());
}

std::optional<Point> shiftBetween(const CellList& from, const CellList& to) {
    const Point shift = from.empty() || to.empty() ? Point() : to.front() - from.front();
    const bool fits = std::ranges::equal(from, to, [shift](Point a, Point b) { return a + shift == b; });
    return fits ? std::optional(shift) : std::nullopt;
}

std::size_t indexOf(const CellList& cells, Point cell) {
    const auto found = std::ranges::lower_bound(cells, cell, ReadingOrder());
    CELLARIUM_ASSERT(found != cells.end() && *found == cell);
    return found - cells.begin();
}

} // namespace cellarium::life
