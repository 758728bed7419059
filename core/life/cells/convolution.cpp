#include "life/cells/convolution.hpp"

#include "base/text.hpp"
#include "base/word_bits.hpp"
#include "life/cells/block_gatherer.hpp"
#include "life/cells/regular_sample.hpp"
#include "life/cells/set_operations.hpp"

#include <bitset>
#include <fmt/format.h>

namespace cellarium::life {
namespace {

/// One side of a convolution, with where the live cells lie in each block.
struct Factor {
    struct Piece {
        Point corner;
        const Block::Rows* rows;
        Rect bounds; ///< Seen from the corner.
    };

    Factor(const Shape& cells, WorkContext context)
        : blocks(BlockList::of(cells, context)), pieces(context.memory) {
        pieces.reserve(blocks->entries().size());
        CancelChecker checker(context.progress);
        for (const auto& [corner, block] : blocks->entries()) {
            checker.turn();
            const Rect own = block->bounds();
            pieces.push_back({corner, &block->rows, own});
            bounds = bounds.united(shifted(own, corner));
            for (const std::uint64_t row : std::span(block->rows).subspan(own.y, own.height)) {
                population += row != 0 ? std::popcount(row) : 0;
            }
        }
    }

    [[nodiscard]] double blockCount() const { return static_cast<double>(pieces.size()); }

    std::shared_ptr<const BlockList> blocks;
    CountedVector<Piece> pieces;
    double population = 0;
    Rect bounds;
};

/// The rows of a block that have the same cells, which then need to be worked out only once.
struct EqualRows {
    std::uint64_t cells;
    std::uint64_t rows;
};

/// Adds a copy of the piece, moved by each cell of `offsets`, to the 2 × 2 blocks that begin at the corner.
void addCopies(const Factor::Piece& piece, EqualRows offsets, Point corner, BlockGatherer& result) {
    const auto top = static_cast<int>(piece.bounds.y);
    const auto bottom = static_cast<int>(piece.bounds.bottom());
    // Moved to the right, a cell stays in its column of blocks or passes into the next.
    const std::uint64_t staying =
        offsets.cells & bitsBetween(0, Block::side - static_cast<int>(piece.bounds.x));
    const std::uint64_t passing =
        offsets.cells & ~bitsBetween(0, Block::side + 1 - static_cast<int>(piece.bounds.right()));
    for (const bool passes : {false, true}) {
        const std::uint64_t moves = passes ? passing : staying;
        if (moves == 0) {
            continue;
        }
        Block::Rows moved; // NOLINT(cppcoreguidelines-pro-type-member-init): only from top to bottom.
        std::fill(moved.begin() + top, moved.begin() + bottom, 0);
        forEachBit(moves, [&](int right) {
            const Block::Rows& rows = *piece.rows;
            for (int y = top; y < bottom; ++y) {
                moved[y] |= passes ? rows[y] >> (Block::side - right) : rows[y] << right;
            }
        });
        for (const int below : {0, Block::side}) {
            Block::Rows* target = nullptr;
            forEachBit(offsets.rows, [&](int down) {
                const int shift = down - below;
                const int first = std::max(top, -shift);
                const int end = std::min(bottom, Block::side - shift);
                if (first < end && target == nullptr) {
                    target = &result.at(corner + Point{passes ? Block::side : 0, below}).rows;
                }
                for (int y = first; y < end; ++y) {
                    (*target)[y + shift] |= moved[y];
                }
            });
        }
    }
}

void requireConvolvable(const Factor& a, const Factor& b) {
    constexpr std::int64_t mostPairs = std::int64_t{1} << 32;
    if (a.blockCount() * b.blockCount() > mostPairs) {
        throw LimitError(fmt::format(
            "A convolution takes up to {} pairs of squares of 64 × 64 with live cells.", grouped(mostPairs)));
    }
    if (!rectRange.contains(a.bounds.x + b.bounds.x, a.bounds.y + b.bounds.y) ||
        !rectRange.contains(a.bounds.right() + b.bounds.right() - 2,
                            a.bounds.bottom() + b.bounds.bottom() - 2)) {
        throw LimitError("A convolution reaches only as far as 2^61 from the origin.");
    }
}

/// All in state 1.
Shape liveCellsConvolved(const Shape& first, const Shape& second, WorkContext context) {
    const Factor a(first, context);
    const Factor b(second, context);
    requireConvolvable(a, b);
    // Whole blocks of one are moved by each cell of the other, which is best the emptier one.
    const bool movesFirst = a.blockCount() * b.population <= b.blockCount() * a.population;
    BlockGatherer result(context);
    CancelChecker checker(context.progress);
    for (const Factor::Piece& offsets : (movesFirst ? b : a).pieces) {
        boost::container::static_vector<EqualRows, Block::side> groups;
        for (std::int64_t y = offsets.bounds.y; y < offsets.bounds.bottom(); ++y) {
            if (const std::uint64_t row = (*offsets.rows)[y]; row != 0) {
                const auto same = std::ranges::find(groups, row, &EqualRows::cells);
                EqualRows& group = same != groups.end() ? *same : groups.emplace_back(EqualRows{row, 0});
                group.rows |= std::uint64_t{1} << y;
            }
        }
        for (const Factor::Piece& piece : (movesFirst ? a : b).pieces) {
            for (const EqualRows group : groups) {
                checker.turn();
                addCopies(piece, group, piece.corner + offsets.corner, result);
            }
        }
    }
    return result.shape();
}

std::bitset<maximumStates> statesIn(const Shape& cells, const Progress& progress) {
    std::bitset<maximumStates> states;
    cells.forEachBlock(BlockOrder::Any, progress, [&](Point, const Block& block) {
        for (int y = 0; y < Block::side; ++y) {
            block.forEachStateInRow(y, [&](int state, std::uint64_t) { states.set(state); });
        }
    });
    return states;
}

} // namespace

Shape convolved(const Shape& first, const Shape& second, WorkContext context) {
    if (first.empty() || second.empty()) {
        return {};
    }
    for (const auto& [large, small] : {std::pair(&first, &second), std::pair(&second, &first)}) {
        constexpr int reach = RegularSample::reach;
        if (const BlockList* list = BlockList::in(*large);
            list != nullptr && list->isRegular() &&
            Box{-reach, -reach, 2 * reach + 1, 2 * reach + 1}.contains(*small->bounds())) {
            if (const auto sample = RegularSample::of(*large, context)) {
                return sample->spread(convolved(sample->cells(), *small, context), context);
            }
        }
    }
    Shape result = liveCellsConvolved(first, second, context);
    if (first.digits() == 0 && second.digits() == 0) {
        return result;
    }
    // Each higher state is then laid over the lower ones.
    const std::array states{statesIn(first, context.progress), statesIn(second, context.progress)};
    for (int state = 2; state < maximumStates; ++state) {
        for (const int side : {0, 1}) {
            if (states[side][state]) {
                StateMap pick{};
                pick[state] = 1;
                const Shape layer = liveCellsConvolved((side == 0 ? first : second).mapped(pick, context),
                                                       side == 0 ? second : first, context);
                result = combined(layer.mapped({0, static_cast<std::uint8_t>(state)}, context), result,
                                  setUnion, context);
            }
        }
    }
    return result;
}

} // namespace cellarium::life
