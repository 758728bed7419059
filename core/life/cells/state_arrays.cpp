#include "life/cells/state_arrays.hpp"

#include "life/cells/state_rows.hpp"

#include <cstring>

namespace cellarium::life {
namespace {

static_assert(std::endian::native == std::endian::little,
              "The first of eight states is a word's lowest byte.");

/// An array is worked on in strips of 64 rows and at most this many blocks, which stay in the cache.
constexpr std::int64_t blocksInStrip = 128;

/// Flips one bit of those of 64 states whose bits are set.
void flipBitOfStates(std::uint8_t* states, int bit, std::uint64_t bits) {
    static constexpr auto spread = [] {
        std::array<std::uint64_t, 256> bytes{};
        for (std::size_t byte = 1; byte < bytes.size(); ++byte) {
            bytes[byte] = bytes[byte >> 1] << 8 | (byte & 1);
        }
        return bytes;
    }();
#pragma GCC unroll 8
    for (int x = 0; x < Block::side; x += 8) {
        std::uint64_t eight = 0;
        std::memcpy(&eight, states + x, sizeof(eight));
        eight ^= spread[bits >> x & 0xff] << bit;
        std::memcpy(states + x, &eight, sizeof(eight));
    }
}

/// Sets row y of blocks that lie side by side, and returns the highest state.
int setRowOfBlocks(std::span<Block> blocks, int y, const std::uint8_t* states) {
    const auto gatherBit = simd::kernelsFor<StateRowKernels>(simd::bestIsa()).gatherBit;
    const auto words = static_cast<int>(blocks.size());
    std::array<std::uint64_t, blocksInStrip> bits; // NOLINT(cppcoreguidelines-pro-type-member-init)
    const int highest = gatherBit(states, words, 0, bits.data());
    for (int word = 0; word < words; ++word) {
        blocks[word].rows[y] = bits[word];
    }
    const auto digits = static_cast<int>(std::bit_width(static_cast<unsigned>(highest)));
    for (int digit = 1; digit < digits; ++digit) {
        gatherBit(states, words, digit, bits.data());
        for (int word = 0; word < words; ++word) {
            Block& block = blocks[word];
            block.digits.resize(std::max<std::size_t>(block.digits.size(), digits));
            block.digits[digit][y] = bits[word];
            block.digits[0][y] |= bits[word] & ~block.rows[y]; // It is inverted: set for the even states.
            block.rows[y] |= bits[word];
        }
    }
    return highest;
}

/// Visits the strips that cover the area, in reading order, each with its part of the area.
void forEachStripOver(const Rect& area, FunctionRef<void(const Rect& strip, const Rect& part)> visit) {
    const std::int64_t right = (area.right() + Block::side - 1) & -Block::side;
    for (std::int64_t y = area.y & -Block::side; y < area.bottom() && !area.empty(); y += Block::side) {
        for (std::int64_t x = area.x & -Block::side; x < right; x += blocksInStrip * Block::side) {
            const Rect strip{x, y, std::min(right - x, blocksInStrip * Block::side), Block::side};
            visit(strip, strip.intersected(area));
        }
    }
}

} // namespace

template <class Number>
void readStates(const Shape& cells, const Rect& area, std::span<Number> states) {
    // Blocks are gathered a row at a time, so that the array is written in order, and once.
    std::vector<std::pair<Point, Block>> blocks;
    std::vector<std::uint8_t> line;
    std::int64_t done = area.y; // The first row that has not been written.
    const auto writeRowsUpTo = [&](std::int64_t end) {
        forEachStripOver({area.x, done, area.width, end - done}, [&](const Rect& strip, const Rect& part) {
            const auto placeOf = [&](std::int64_t x) {
                return std::ranges::lower_bound(blocks, std::pair(strip.y, x), {}, [](const auto& each) {
                    return std::pair(each.first.y, each.first.x);
                });
            };
            const std::span inStrip(placeOf(strip.x), placeOf(strip.right()));
            for (std::int64_t y = part.y; y < part.bottom(); ++y) {
                line.assign(strip.width, 0);
                for (const auto& [corner, block] : inStrip) {
                    std::uint8_t* const first = &line[corner.x - strip.x];
                    flipBitOfStates(first, 0, block.rows[y - strip.y]);
                    for (int digit = 0; digit < std::ssize(block.digits); ++digit) {
                        flipBitOfStates(first, digit, block.digits[digit][y - strip.y]);
                    }
                }
                std::copy_n(&line[part.x - strip.x], part.width,
                            &states[(y - area.y) * area.width + part.x - area.x]);
            }
        });
        done = end;
        blocks.clear();
    };
    cells.forEachBlock(BlockOrder::Rows, Progress(), [&](Point corner, const Block& block) {
        if (corner.y > done) {
            writeRowsUpTo(corner.y);
        }
        blocks.emplace_back(corner, Block{block.rows, nullptr, block.digits});
    });
    writeRowsUpTo(area.bottom());
}

template <class Number>
std::optional<Shape> shapeOfStates(const Rect& area, std::span<const Number> states, int stateCount,
                                   const MemoryAccount& memory) {
    int highest = 0;
    BlockMap cells(memory);
    std::vector<Block> blocks;
    std::vector<std::uint8_t> line;
    forEachStripOver(area, [&](const Rect& strip, const Rect& part) {
        blocks.assign(strip.width / Block::side, {});
        line.assign(strip.width, 0);
        for (std::int64_t y = part.y; y < part.bottom(); ++y) {
            const Number* first = &states[(y - area.y) * area.width + part.x - area.x];
            const std::uint8_t* row = line.data();
            if constexpr (std::is_same_v<Number, float>) {
                std::transform(first, first + part.width, &line[part.x - strip.x],
                               [](float state) { return static_cast<std::uint8_t>(state); });
            } else if (part.width < strip.width) {
                std::copy_n(first, part.width, &line[part.x - strip.x]);
            } else {
                row = first;
            }
            highest = std::max(highest, setRowOfBlocks(blocks, static_cast<int>(y - strip.y), row));
        }
        for (std::int64_t index = 0; index < std::ssize(blocks); ++index) {
            cells.add({strip.x + index * Block::side, strip.y}, blocks[index]);
        }
    });
    return highest < stateCount ? std::optional(Shape(std::move(cells))) : std::nullopt;
}

template void readStates(const Shape&, const Rect&, std::span<float>);
template void readStates(const Shape&, const Rect&, std::span<std::uint8_t>);
template std::optional<Shape> shapeOfStates(const Rect&, std::span<const float>, int, const MemoryAccount&);
template std::optional<Shape> shapeOfStates(const Rect&, std::span<const std::uint8_t>, int,
                                            const MemoryAccount&);

} // namespace cellarium::life
