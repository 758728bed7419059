#include "life/cells/regular_sample.hpp"

namespace cellarium::life {
namespace {

/// Goes from left to right through the places of one row that have a block among their nine.
class NineBlockSweep {
public:
    /// `left` begins with the blocks of the row above y, if that has any. It is left without them.
    NineBlockSweep(std::span<const BlockList::Entry>& left, std::int64_t y) {
        std::span rest = left;
        for (std::int64_t row = 0; row < 3; ++row) {
            rows_[row] = {rest.begin(), std::ranges::partition_point(rest, [&](const BlockList::Entry& each) {
                              return each.corner.y <= y + (row - 1) * Block::side;
                          })};
            rest = rest.subspan(rows_[row].size());
        }
        left = left.subspan(rows_[0].size());
        around_.fill(&BlockList::emptyBlock());
    }

    /// Moves to the next place, and says whether there is one.
    bool moveOn() {
        x_ += Block::side;
        if (--placesToCome_ <= 0) {
            x_ = INT64_MAX;
            for (const auto& row : rows_) {
                x_ = row.empty() ? x_ : std::min(x_, row.front().corner.x - Block::side);
            }
            if (x_ == INT64_MAX) {
                return false;
            }
        }
        isAsBefore_ = true;
        for (int row = 0; row < 3; ++row) {
            const Block* next = &BlockList::emptyBlock();
            if (!rows_[row].empty() && rows_[row].front().corner.x == x_ + Block::side) {
                next = rows_[row].front().block;
                rows_[row] = rows_[row].subspan(1);
                placesToCome_ = 3;
            }
            isAsBefore_ =
                isAsBefore_ && around_[row] == next && around_[3 + row] == next && around_[6 + row] == next;
            around_[row] = around_[3 + row];
            around_[3 + row] = around_[6 + row];
            around_[6 + row] = next;
        }
        return true;
    }

    [[nodiscard]] std::int64_t x() const { return x_; }
    /// Column by column.
    [[nodiscard]] const std::array<const Block*, 9>& around() const { return around_; }
    /// Whether the place to the left has the same nine.
    [[nodiscard]] bool isAsBefore() const { return isAsBefore_; }

private:
    std::array<std::span<const BlockList::Entry>, 3> rows_; ///< The blocks that are not yet taken.
    std::array<const Block*, 9> around_{};
    std::int64_t x_ = 0;
    int placesToCome_ = 0; ///< Those that the last block taken is near, with this one.
    bool isAsBefore_ = false;
};

} // namespace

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
    BlockMemo<9, std::size_t> memo(true, context.memory);
    CancelChecker checker(context.progress, 4096);
    std::int64_t y = INT64_MIN;
    for (std::span left = blocks.entries(); !left.empty(); y += Block::side) {
        y = std::max(y, left.front().corner.y - Block::side);
        for (NineBlockSweep sweep(left, y); sweep.moveOn(); ++placeCount_) {
            checker.turn();
            if (sweep.isAsBefore()) {
                ++runs_.back().length;
                continue;
            }
            const Point place{sweep.x(), y};
            const std::size_t neighbourhood = memo.at(sweep.around(), [&] {
                firstPlaces_.push_back(place);
                return firstPlaces_.size() - 1;
            });
            runs_.push_back({place, 1, neighbourhood});
            if (firstPlaces_.size() > mostNeighbourhoods || !rectRange.contains(place.x, place.y)) {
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
