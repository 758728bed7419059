#include "life/objects/matching.hpp"

#include "base/assert.hpp"
#include "base/text.hpp"
#include "base/word_bits.hpp"
#include "life/cells/regular_sample.hpp"

#include <fmt/format.h>

namespace cellarium::life {
namespace {

/// One cell of a mask, as an offset from the mask's first live cell.
struct MaskProbe {
    Point blocks; ///< The offset in whole blocks, rounded down.
    int right;    ///< The rest of it, from 0 to 63.
    int down;
    std::size_t plane;  ///< See planeOf().
    std::uint64_t flip; ///< All ones if the cell's bit must be 0.
};

/// The nearest first. Their blocks are at hand, and they tell most objects apart. The cells that are searched
/// have so many Block::digits.
CountedVector<MaskProbe> probesOf(const CellMask& mask, int digits, WorkContext context) {
    CELLARIUM_ASSERT(!mask.live.empty());
    for (const int state : mask.states) {
        digits = std::max(digits, endOfBits(state ^ 1));
    }
    CountedVector<MaskProbe> probes(context.memory);
    probes.reserve(mask.live.size() + mask.dead.size() + mask.states.size() * digits);
    const auto add = [&](Point cell, std::size_t plane, bool bit) {
        const Point offset = cell - mask.live.front();
        probes.push_back({{floorQuotient(offset.x, Block::side), floorQuotient(offset.y, Block::side)},
                          static_cast<int>(offset.x & (Block::side - 1)),
                          static_cast<int>(offset.y & (Block::side - 1)),
                          plane,
                          bit ? 0 : ~std::uint64_t{0}});
    };
    for (const Point cell : std::span(mask.live).subspan(1)) {
        add(cell, 0, true);
    }
    for (const Point cell : mask.dead) {
        add(cell, 0, false);
    }
    for (std::size_t cell = 0; cell < mask.states.size(); ++cell) {
        for (int digit = 0; digit < digits; ++digit) {
            add(mask.live[cell], 1 + digit, ((mask.states[cell] ^ 1) >> digit & 1) != 0);
        }
    }
    // Patterns are mostly empty, so a bit that must be 1 strikes out more than one that must be 0.
    CancelChecker checker(context.progress, 4096);
    std::ranges::sort(probes, checker.less(), [](const MaskProbe& each) {
        return std::pair(std::max(std::abs(each.blocks.x * Block::side + each.right),
                                  std::abs(each.blocks.y * Block::side + each.down)) /
                             4,
                         each.flip);
    });
    return probes;
}

/// Tries masks at the live cells of one block.
class BlockMatcher {
public:
    BlockMatcher(const BlockList& all, const BlockList::Entry& own) : all_(all), corner_(own.corner) {
        around_[4] = own.block;
        for (int y = 0; y < Block::side; ++y) {
            live_[liveCount_] = {own.block->rows[y], y};
            liveCount_ += live_[liveCount_].cells != 0 ? 1 : 0;
        }
    }

    /// Adds those of the block's cells at which all probes hold.
    void match(std::span<const MaskProbe> probes, BlockMap& found, CancelChecker& checker) {
        std::array<CandidateRow, Block::side> left; // NOLINT(cppcoreguidelines-pro-type-member-init)
        std::span<const CandidateRow> rows(live_.data(), liveCount_);
        for (auto probe = probes.begin(); probe != probes.end() && !rows.empty(); ++probe) {
            checker.turn();
            const auto [blocks, right, down, plane, flip] = *probe;
            // The moved rows come from two blocks down, and from two across.
            const std::array lows{rowsAt(blocks, plane), rowsAt(blocks + Point{0, 1}, plane)};
            const std::array highs{rowsAt(blocks + Point{1, 0}, plane), rowsAt(blocks + Point{1, 1}, plane)};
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
            found.addWord(corner_ + Point{0, row.y}, row.cells);
        }
    }

private:
    struct CandidateRow {
        std::uint64_t cells;
        int y;
    };

    /// Of the block that lies so many blocks away.
    const std::uint64_t* rowsAt(Point blocks, std::size_t plane) {
        const Block* far = nullptr;
        const bool isNear = std::abs(blocks.x) <= 1 && std::abs(blocks.y) <= 1;
        const Block*& block = isNear ? around_[3 * blocks.y + blocks.x + 4] : far;
        if (block == nullptr) {
            block = &all_.at(corner_ + Point{blocks.x * Block::side, blocks.y * Block::side});
        }
        return planeOf(*block, plane).data();
    }

    const BlockList& all_;
    Point corner_;
    /// In reading order, with this block in the middle. Each is looked up when it is first needed.
    std::array<const Block*, 9> around_{};
    std::array<CandidateRow, Block::side> live_{};
    std::size_t liveCount_ = 0;
};

bool isWithinReachOfSample(const CellMask& mask) {
    const auto isNear = [first = mask.live.front()](Point cell) {
        return std::max(std::abs(cell.x - first.x), std::abs(cell.y - first.y)) <= RegularSample::reach;
    };
    return std::ranges::all_of(mask.live, isNear) && std::ranges::all_of(mask.dead, isNear);
}

} // namespace

std::vector<Shape> matchesOf(std::span<const CellMask> masks, const Shape& cells, WorkContext context) {
    constexpr std::int64_t mostBlocksSearched = 1 << 22;
    if (cells.blockCount(context.progress) > mostBlocksSearched) {
        throw LimitError(fmt::format("Copies can be found among up to {} squares of 64 × 64 with live cells.",
                                     grouped(mostBlocksSearched)));
    }
    if (const auto sample = RegularSample::of(cells, context);
        sample && std::ranges::all_of(masks, isWithinReachOfSample)) {
        std::vector<Shape> found = matchesOf(masks, sample->cells(), context);
        for (Shape& places : found) {
            places = sample->spread(places, context);
        }
        return found;
    }
    const auto blocks = BlockList::of(cells, context);
    const int digits = cells.digits();
    std::vector<CountedVector<MaskProbe>> probes;
    probes.reserve(masks.size());
    for (const CellMask& mask : masks) {
        context.progress.throwIfCancelled();
        probes.push_back(probesOf(mask, digits, context));
    }

    CancelChecker checker(context.progress, 1024);
    std::vector<BlockMap> found(masks.size(), BlockMap(context.memory));
    for (const BlockList::Entry& block : blocks->entries()) {
        checker.turn();
        BlockMatcher matcher(*blocks, block);
        for (std::size_t mask = 0; mask < masks.size(); ++mask) {
            matcher.match(probes[mask], found[mask], checker);
        }
    }
    return {std::make_move_iterator(found.begin()), std::make_move_iterator(found.end())};
}

} // namespace cellarium::life
