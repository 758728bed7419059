#include "life/cells/regular_sample.hpp"

namespace cellarium::life {

std::optional<RegularSample> RegularSample::of(const Shape& cells, WorkContext context) {
    constexpr std::int64_t side = Block::side;
    const BlockList* blocks = BlockList::in(cells);
    if (blocks == nullptr || !blocks->isRegular()) {
        return std::nullopt;
    }
    RegularSample sample(context.memory);
    const std::size_t count = blocks->entries().size();
    if (!sample.findRuns(*blocks, count / 4, context)) {
        return std::nullopt;
    }
    // Each place marks three rows of three blocks, and these are found by their first.
    CountedVector<std::uint8_t> isKept(count, 0, context.memory);
    const std::span entries = blocks->entries();
    CancelChecker checker(context.progress);
    for (const Point place : sample.firstPlaces_) {
        checker.turn();
        for (std::int64_t y = place.y - side; y <= place.y + side; y += side) {
            for (auto entry = std::ranges::lower_bound(entries, Point{place.x - side, y}, ReadingOrder(),
                                                       &BlockList::Entry::corner);
                 entry != entries.end() && entry->corner.y == y && entry->corner.x <= place.x + side;
                 ++entry) {
                isKept[entry - entries.begin()] = 1;
            }
        }
    }
    if (static_cast<std::size_t>(std::ranges::count(isKept, 1)) > count / 2) {
        return std::nullopt;
    }
    BlockMap kept(context.memory);
    for (std::size_t index = 0; index < count; ++index) {
        if (isKept[index] != 0) {
            checker.turn();
            kept.add(entries[index].corner, *entries[index].block);
        }
    }
    sample.cells_ = Shape(std::move(kept));
    return sample;
}

bool RegularSample::findRuns(const BlockList& blocks, std::size_t mostNeighbourhoods, WorkContext context) {
    constexpr std::int64_t side = Block::side;
    const Block* const none = &BlockList::emptyBlock();
    BlockMemo<9, std::size_t> memo(true, context.memory);
    CancelChecker checker(context.progress, 4096);
    std::int64_t y = INT64_MIN;
    for (std::span left = blocks.entries(); !left.empty(); y += side) {
        y = std::max(y, left.front().corner.y - side);
        // The blocks of the rows above, at and below y, which are then taken from left to right.
        std::array<std::span<const BlockList::Entry>, 3> rows;
        std::span rest = left;
        for (int row = 0; row < 3; ++row) {
            rows[row] = {rest.begin(), std::ranges::partition_point(rest, [&](const BlockList::Entry& each) {
                             return each.corner.y <= y + (row - 1) * side;
                         })};
            rest = rest.subspan(rows[row].size());
        }
        left = left.subspan(rows[0].size());

        std::array<const Block*, 9> around{}; // Column by column.
        around.fill(none);
        int placesToCome = 0; // Those that the blocks taken so far are still near.
        for (std::int64_t x = 0;; x += side, --placesToCome) {
            checker.turn();
            if (placesToCome == 0) {
                x = INT64_MAX;
                for (const auto& row : rows) {
                    x = row.empty() ? x : std::min(x, row.front().corner.x - side);
                }
                if (x == INT64_MAX) {
                    break;
                }
            }
            bool isAsBefore = true;
            for (int row = 0; row < 3; ++row) {
                const Block* next = none;
                if (!rows[row].empty() && rows[row].front().corner.x == x + side) {
                    next = rows[row].front().block;
                    rows[row] = rows[row].subspan(1);
                    placesToCome = 3;
                }
                isAsBefore =
                    isAsBefore && around[row] == next && around[3 + row] == next && around[6 + row] == next;
                around[row] = around[3 + row];
                around[3 + row] = around[6 + row];
                around[6 + row] = next;
            }
            ++placeCount_;
            if (isAsBefore) {
                ++runs_.back().length;
                continue;
            }
            runs_.push_back({{x, y}, 1, memo.at(around, [&] {
                                 firstPlaces_.push_back({x, y});
                                 return firstPlaces_.size() - 1;
                             })});
            if (firstPlaces_.size() > mostNeighbourhoods || !rectRange.contains(x, y)) {
                return false;
            }
        }
    }
    return true;
}

Shape RegularSample::spread(const Shape& result, WorkContext context) const {
    if (result.empty()) {
        return result;
    }
    const auto made = BlockList::of(result, context);
    auto all = std::make_shared<BlockList>(context.memory);
    all->reserve(placeCount_);
    CancelChecker checker(context.progress, 4096);
    CountedVector<const Block*> blocks(context.memory);
    blocks.reserve(firstPlaces_.size());
    for (const Point place : firstPlaces_) {
        checker.turn();
        blocks.push_back(all->keep(made->at(place)));
    }
    for (const Run& run : runs_) {
        checker.turn();
        for (std::int64_t step = 0; step < run.length; ++step) {
            all->append(run.corner + Point{step * Block::side, 0}, blocks[run.neighbourhood]);
        }
    }
    return Shape(*all);
}

} // namespace cellarium::life
