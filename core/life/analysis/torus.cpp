#include "life/analysis/torus.hpp"

#include <vector>

namespace cellarium::life {
namespace {

/// The first of the used lines after the widest gap, where the last line is followed by the first.
std::int64_t lineAfterWidestGap(std::vector<std::int64_t>& used, std::int64_t length) {
    std::ranges::sort(used);
    std::int64_t best = used.front();
    std::int64_t widest = used.front() + length - used.back();
    for (std::size_t i = 1; i < used.size(); ++i) {
        if (used[i] - used[i - 1] > widest) {
            widest = used[i] - used[i - 1];
            best = used[i];
        }
    }
    return best;
}

} // namespace

Shape unwrapped(const Shape& cells, const Rect& torus, WorkContext context) {
    if (cells.empty()) {
        return cells;
    }
    // For each multiple of 64, which of the lines from there on hold a cell.
    std::map<std::int64_t, std::uint64_t> columns;
    std::map<std::int64_t, std::uint64_t> rows;
    cells.forEachBlock(BlockOrder::Any, context.progress, [&](Point corner, const Block& block) {
        std::uint64_t& usedColumns = columns[corner.x];
        std::uint64_t& usedRows = rows[corner.y];
        for (int y = 0; y < Block::side; ++y) {
            usedColumns |= block.rows[y];
            usedRows |= static_cast<std::uint64_t>(block.rows[y] != 0) << y;
        }
    });
    const auto cutAmong = [](const std::map<std::int64_t, std::uint64_t>& words, std::int64_t length) {
        std::vector<std::int64_t> used;
        for (auto [start, bits] : words) {
            for (; bits != 0; bits &= bits - 1) {
                used.push_back(start + std::countr_zero(bits));
            }
        }
        return lineAfterWidestGap(used, length);
    };
    const Point cut{cutAmong(columns, torus.width), cutAmong(rows, torus.height)};
    BlockMap joined(context.memory);
    for (const Point turn :
         {Point{0, 0}, Point{torus.width, 0}, Point{0, torus.height}, Point{torus.width, torus.height}}) {
        const Rect part{cut.x - turn.x, cut.y - turn.y, torus.width, torus.height};
        cells.cropped(toBox(part), context)
            .forEachBlock(BlockOrder::Any, context.progress,
                          [&](Point corner, const Block& block) { joined.add(corner + turn, block); });
    }
    return Shape(std::move(joined));
}

} // namespace cellarium::life
