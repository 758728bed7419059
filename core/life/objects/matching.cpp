#include "life/objects/matching.hpp"

#include "base/assert.hpp"
#include "base/text.hpp"
#include "base/word_bits.hpp"

#include <fmt/format.h>
#include <map>

namespace cellarium::life {
namespace {

/// One cell of a mask, as an offset from the mask's first live cell.
struct MaskProbe {
    Point blocks; ///< The offset in whole blocks, rounded down.
    int right;    ///< The rest of it, from 0 to 63.
    int down;
    std::uint64_t flip; ///< All ones if the cell must be dead.
};

/// The nearest first. Their blocks are at hand, and they tell most objects apart.
std::vector<MaskProbe> probesOf(const CellMask& mask) {
    CELLARIUM_ASSERT(!mask.live.empty());
    std::vector<std::pair<Point, bool>> offsets;
    for (const Point cell : std::span(mask.live).subspan(1)) {
        offsets.emplace_back(cell - mask.live.front(), true);
    }
    for (const Point cell : mask.dead) {
        offsets.emplace_back(cell - mask.live.front(), false);
    }
    // Patterns are mostly empty, so a cell that must be alive strikes out more than one that must be dead.
    std::ranges::sort(offsets, {}, [](const auto& each) {
        return std::pair(std::max(std::abs(each.first.x), std::abs(each.first.y)) / 4, !each.second);
    });
    std::vector<MaskProbe> probes;
    probes.reserve(offsets.size());
    for (const auto& [offset, isLive] : offsets) {
        probes.push_back({{floorQuotient(offset.x, Block::side), floorQuotient(offset.y, Block::side)},
                          static_cast<int>(offset.x & (Block::side - 1)),
                          static_cast<int>(offset.y & (Block::side - 1)),
                          isLive ? 0 : ~std::uint64_t{0}});
    }
    return probes;
}

/// By a block's corner, divided by its side.
using RowsByBlock = std::map<Point, Block::Rows, ReadingOrder, Counted<std::pair<const Point, Block::Rows>>>;

/// Tries masks at the live cells of one block.
class BlockMatcher {
public:
    BlockMatcher(const RowsByBlock& all, Point index) : all_(all), index_(index) {
        for (int i = 0; i < 9; ++i) {
            around_[i] = lookUp({i % 3 - 1, i / 3 - 1});
        }
        for (int y = 0; y < Block::side; ++y) {
            live_[liveCount_] = {rowsAt({})[y], y};
            liveCount_ += live_[liveCount_].cells != 0 ? 1 : 0;
        }
    }

    /// Calls found(cell) for each of the block's cells at which all probes hold.
    void match(std::span<const MaskProbe> probes, FunctionRef<void(Point)> found) const {
        std::array<CandidateRow, Block::side> left; // NOLINT(cppcoreguidelines-pro-type-member-init)
        std::span<const CandidateRow> rows(live_.data(), liveCount_);
        for (auto probe = probes.begin(); probe != probes.end() && !rows.empty(); ++probe) {
            const auto [blocks, right, down, flip] = *probe;
            // The moved rows come from two blocks down, and from two across.
            const std::array lows{rowsAt(blocks), rowsAt(blocks + Point{0, 1})};
            const std::array highs{rowsAt(blocks + Point{1, 0}), rowsAt(blocks + Point{1, 1})};
            std::size_t kept = 0;
            for (const auto [cells, y] : rows) {
                const auto from = static_cast<unsigned>(y + down);
                const std::uint64_t low = lows[from / Block::side][from % Block::side];
                const std::uint64_t high = highs[from / Block::side][from % Block::side];
                left[kept] = {cells & ((low >> right | high << 1 << (63 - right)) ^ flip), y};
                kept += left[kept].cells != 0 ? 1 : 0; // A branch here could not be predicted.
            }
            rows = {left.data(), kept};
        }
        for (const CandidateRow row : rows) {
            forEachBit(row.cells,
                       [&](int x) { found({index_.x * Block::side + x, index_.y * Block::side + row.y}); });
        }
    }

private:
    struct CandidateRow {
        std::uint64_t cells;
        int y;
    };

    [[nodiscard]] const std::uint64_t* lookUp(Point blocks) const {
        static constexpr Block::Rows empty{};
        const auto found = all_.find(index_ + blocks);
        return (found != all_.end() ? found->second : empty).data();
    }

    /// Of the block that lies so many blocks away.
    [[nodiscard]] const std::uint64_t* rowsAt(Point blocks) const {
        const bool isNear = std::abs(blocks.x) <= 1 && std::abs(blocks.y) <= 1;
        return isNear ? around_[3 * blocks.y + blocks.x + 4] : lookUp(blocks);
    }

    const RowsByBlock& all_;
    Point index_;
    std::array<const std::uint64_t*, 9> around_{}; ///< In reading order, with this block in the middle.
    std::array<CandidateRow, Block::side> live_{};
    std::size_t liveCount_ = 0;
};

} // namespace

CountedVector<MaskMatch> matchesOf(std::span<const CellMask> masks, const Shape& cells, WorkContext context) {
    constexpr std::int64_t mostBlocksSearched = 1 << 22;
    if (cells.blockCount(context.progress) > mostBlocksSearched) {
        throw LimitError(fmt::format("Copies can be found among up to {} squares of 64 × 64 with live cells.",
                                     grouped(mostBlocksSearched)));
    }
    RowsByBlock blocks(context.memory);
    cells.forEachBlock(BlockOrder::Any, context.progress, [&](Point corner, const Block& block) {
        blocks.emplace_hint(blocks.end(), Point{corner.x / Block::side, corner.y / Block::side}, block.rows);
    });
    Booking probeRoom(context.memory);
    std::vector<std::vector<MaskProbe>> probes;
    for (const CellMask& mask : masks) {
        context.progress.throwIfCancelled();
        probeRoom.resize(static_cast<double>(probeRoom.bytes() +
                                             (mask.live.size() + mask.dead.size()) * sizeof(MaskProbe)),
                         "This search");
        probes.push_back(probesOf(mask));
    }

    CancelChecker checker(context.progress, 1024);
    CountedVector<MaskMatch> matches(context.memory);
    for (const auto& block : blocks) {
        const BlockMatcher matcher(blocks, block.first);
        for (std::size_t mask = 0; mask < masks.size(); ++mask) {
            checker.turn();
            matcher.match(probes[mask], [&](Point first) {
                checker.turn();
                matches.push_back({mask, first - masks[mask].live.front()});
            });
        }
    }
    std::ranges::sort(matches, checker.less(), [](const MaskMatch& each) {
        return std::tuple(each.mask, each.place.y, each.place.x);
    });
    return matches;
}

} // namespace cellarium::life
