#include "life/formats/packed_cells.hpp"

#include "base/word_bits.hpp"
#include "life/cells/block_list.hpp"

#include <cstring>

namespace cellarium::life {

static_assert(std::endian::native == std::endian::little, "Words are copied as they are.");

std::string packedCellsOf(const Shape& cells, WorkContext context) {
    const auto blocks = BlockList::of(cells, context);
    const std::size_t mostBytes =
        blocks->entries().size() * sizeof(std::uint64_t) * (3 + (1 + cells.digits()) * (1 + Block::side));
    context.memory.requireRoom(static_cast<double>(mostBytes), "A copy of these cells");
    std::string bytes;
    bytes.reserve(mostBytes);
    const auto append = [&](std::span<const std::uint64_t> words) {
        bytes.append(reinterpret_cast<const char*>(words.data()),
                     words.size_bytes()); // NOLINT(*-reinterpret-cast)
    };
    for (const auto& [corner, block] : blocks->entries()) {
        append(std::array<std::uint64_t, 3>{static_cast<std::uint64_t>(corner.x),
                                            static_cast<std::uint64_t>(corner.y), 1 + block->digits.size()});
        for (std::size_t plane = 0; plane <= block->digits.size(); ++plane) {
            const Block::Rows& rows = planeOf(*block, plane);
            std::array<std::uint64_t, 1 + Block::side>
                words; // NOLINT(cppcoreguidelines-pro-type-member-init)
            std::uint64_t used = 0;
            std::size_t count = 1;
            for (int y = 0; y < Block::side; ++y) {
                words[count] = rows[y];
                count += rows[y] != 0 ? 1 : 0;
                used |= static_cast<std::uint64_t>(rows[y] != 0) << y;
            }
            words[0] = used;
            append(std::span(words).first(count));
        }
    }
    return bytes;
}

Shape unpackCells(std::string_view bytes, int states, WorkContext context) {
    const auto require = [](bool holds) {
        if (!holds) {
            throw Error("the packed cells are damaged, or are those of another rule");
        }
    };
    const auto takeWord = [&] {
        std::uint64_t word = 0;
        require(bytes.size() >= sizeof(word));
        std::memcpy(&word, bytes.data(), sizeof(word));
        bytes.remove_prefix(sizeof(word));
        return word;
    };
    BlockMap cells(context.memory);
    CancelChecker checker(context.progress);
    while (!bytes.empty()) {
        checker.turn();
        const Point corner{static_cast<std::int64_t>(takeWord()), static_cast<std::int64_t>(takeWord())};
        const std::uint64_t planes = takeWord();
        require(rectRange.contains(corner.x, corner.y) && (corner.x | corner.y) % Block::side == 0 &&
                planes >= 1 && planes <= 1 + maximumDigits);
        Block block;
        forEachBit(takeWord(), [&](int y) { block.rows[y] = takeWord(); });
        block.digits.resize(planes - 1);
        for (Block::Rows& digit : block.digits) {
            forEachBit(takeWord(), [&](int y) { digit[y] = takeWord() & block.rows[y]; });
        }
        for (int y = 0; y < Block::side && planes > 1; ++y) {
            block.forEachStateInRow(y,
                                    [&](int state, std::uint64_t) { require(state > 0 && state < states); });
        }
        // What is cut off is zero, as the states have shown.
        block.digits.resize(std::min<std::size_t>(planes - 1, states == 2 ? 0 : digitsFor(states)));
        cells.add(corner, block);
    }
    return Shape(std::move(cells));
}

} // namespace cellarium::life
