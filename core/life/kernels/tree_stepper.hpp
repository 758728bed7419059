#pragma once

#include "life/kernels/state_laws.hpp"
#include "simd/bytes.hpp"

/// For *.kernel.cpp files only.
namespace cellarium::life::tiles {
namespace {

/// Steps a window by a StateTree, with a byte for each cell.
///
/// A way down the tree is slow, so only the *candidates* take it: the cells next to one that has just
/// changed, since no other can change now. They are kept as a word for each row. Where a row has few, each
/// goes down alone. A *busy* row has many, and all its cells go down together, by shuffles of the ByteLevels.
class TreeStepper {
public:
    /// `changed` marks at least the cells that differ from the generation before, and is overwritten.
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the arrays are written before they are read.
    TreeStepper(const StateWindow& window, const WindowJob& job, WindowColumn& changed)
        : window_(window), job_(job), rule_(*window.stencils.states) {
        int shuffles = 0;
        for (int level = 0; level < rule_.depth; ++level) {
            neighbours_[level] =
                states_ + origin + (rule_.places[level] / 3 - 1) * stride + rule_.places[level] % 3 - 1;
            shuffles += 1 + rule_.byteLevels[level].size / shuffleSize;
        }
        // A shuffle takes about as long as one cell's step down a level.
        const bool canShuffle = rule_.byteLevels[0].size != 0 && 1 << rule_.digits <= simd::byteTableSize;
        const int fewest = 1 + vectorsPerRow * (3 * shuffles / 2 + 4) / (rule_.depth + 4);
        fewestInBusyRow_ = canShuffle && fewest <= wordCells ? fewest : wordCells + 1;
        findFirstCandidates(changed);
        makeBytes();
    }

    /// `left` counts this generation and those to come. It leaves the window's planes behind.
    void step(int left) {
        if (top_ >= bottom_) {
            return;
        }
        if (left < job_.generations) {
            findCandidates(left);
        }
        sortCandidates();
        if constexpr (simd::byteTableSize != 0) {
            if (busyCount_ > 0) {
                descendInVectors();
            }
        }
        // The commonest kinds get loops of their own: nine cells or five.
        rule_.depth == 9 ? descendAlone(9) : rule_.depth == 5 ? descendAlone(5) : descendAlone(rule_.depth);
        applyChanges();
    }

    /// Brings the window's planes up to date.
    void writePlanes() {
        const int digits = rule_.digits;
        WindowColumn* const columns = window_.digits;
        for (int digit = 0; digit < digits; ++digit) {
            const Bytes bit = Bytes{} + static_cast<std::int8_t>(1 << digit);
            for (long y = unwrittenTop_, end = unwrittenBottom_; y < end; ++y) {
                Word cells = 0;
#pragma GCC unroll 4
                for (int x = 0; x < wordCells; x += simd::byteLanes) {
                    cells |= simd::bytesWithAnyOf(simd::loadBytes(states_ + origin + y * stride + x), bit)
                             << x;
                }
                columns[digit].words[y & 7][y >> 3] = cells;
            }
        }
        unwrittenTop_ = mostRows;
        unwrittenBottom_ = 0;
    }

private:
    using Bytes = simd::Bytes;

    /// A cell's *place* is y · stride + x. Rows follow each other without a gap, so the first cell of one
    /// sees the last of the row above as its neighbour. That spoils only the margin: a window that starts
    /// at a wall is narrower than a word, so there that cell is dead.
    static constexpr long stride = wordCells;
    static constexpr long origin = 2 * stride;
    static constexpr int mostRows = windowBands * phases;
    static constexpr int vectorsPerRow = wordCells / simd::byteLanes;
    static constexpr int shuffleSize = simd::byteTableSize != 0 ? simd::byteTableSize : 1;
    /// So many ways down the tree are taken side by side, since each step waits for the last.
    static constexpr int together = 8;
    static constexpr int rowsTogether = vectorsPerRow == 1 ? 6 : 4 / vectorsPerRow;
    static constexpr int vectorsTogether = rowsTogether * vectorsPerRow;

    /// The cells that have to be right after a step: the update, and all that can still reach it.
    [[nodiscard]] Word columnsThatMatter(int left) const {
        return bitRange(job_.updateLeft - job_.left - (left - 1),
                        within(job_.updateRight - job_.left + (left - 1), 0, window_.width));
    }
    void keepRowsThatMatter(int left) {
        const int first = within(job_.updateTop - job_.top - (left - 1), 0, window_.height);
        const int end = within(job_.updateBottom - job_.top + (left - 1), 0, window_.height);
        top_ = within(top_, first, end);
        bottom_ = within(bottom_, first, end);
    }

    /// The cells that have one of these among their neighbours, or are one.
    template <class Cells>
    [[gnu::always_inline]] static Cells around(Cells above, Cells own, Cells below, Cells corners) {
        Cells wide = own | ((above | below) & corners);
        return above | below | wide | (wide + wide) | wide >> 1;
    }

    /// Much may count as changed here, so it also leaves out empty space, which stays empty.
    void findFirstCandidates(WindowColumn& changed) {
        Words inside(columnsThatMatter(job_.generations));
        Words corners = rule_.depth > 5 ? ~Words(0) : Words(0);
        const auto read = [&, digits = rule_.digits, columns = window_.digits](long group, long phase) {
            Words occupied(0);
            for (int digit = 0; digit < digits; ++digit) {
                occupied = occupied | at(columns[digit], phase * windowBands + group * lanes);
            }
            return Rows{at(changed, phase * windowBands + group * lanes), {occupied, occupied}};
        };
        Words zeroChanges = rule_.zeroStays ? Words(0) : ~Words(0);
        const auto decide = [&](Rows above, Rows own, Rows below) __attribute__((always_inline)) {
            return around(above.cells, own.cells, below.cells, corners) & inside &
                   (own.kept[0] | (around(above.kept[0], own.kept[0], below.kept[0], corners) & zeroChanges));
        };
        stepColumn(
            [&](Rows above, Rows upper, Rows lower, Rows below) __attribute__((always_inline)) {
                return TwoRows<Words>{decide(above, upper, lower), decide(upper, lower, below)};
            },
            window_.groups, read,
            [&](long group, long phase, Words cells) {
                put(cells, changed, phase * windowBands + group * lanes);
            });
        keepRowsThatMatter(job_.generations);
        for (long y = top_, end = bottom_; y < end; ++y) {
            candidates_[y] = changed.words[y & 7][y >> 3];
        }
        dropRowsWithout(candidates_);
    }

    void dropRowsWithout(const Word* cells) {
        while (top_ < bottom_ && cells[top_] == 0) {
            ++top_;
        }
        while (top_ < bottom_ && cells[bottom_ - 1] == 0) {
            --bottom_;
        }
    }

    /// For the rows that the candidates can come to see.
    void makeBytes() {
        const int first = within(top_ - job_.generations, -1, window_.height);
        const int end = top_ < bottom_ ? within(bottom_ + job_.generations, 0, window_.height + 1) : first;
        const int digits = rule_.digits;
        const WindowColumn* const columns = window_.digits;
        states_[origin + first * stride - 1] = states_[origin + end * stride] = 0;
        for (long y = first, height = window_.height; y < end; ++y) {
            Bytes bytes[vectorsPerRow] = {};
            Bytes value = Bytes{} + 1;
            for (int digit = 0; digit < (y >= 0 && y < height ? digits : 0); ++digit, value += value) {
#pragma GCC unroll 4
                for (int i = 0; i < vectorsPerRow; ++i) {
                    bytes[i] = simd::addWhere(bytes[i], value, columns[digit].words[y & 7][y >> 3],
                                              i * simd::byteLanes);
                }
            }
            __builtin_memcpy(states_ + origin + y * stride, bytes, sizeof bytes);
        }
    }

    /// From the changes of the last step.
    void findCandidates(int left) {
        Word* const changes = changesWithMargin_ + 2;
        changes[top_ - 2] = changes[top_ - 1] = changes[bottom_] = changes[bottom_ + 1] = 0;
        --top_;
        ++bottom_;
        keepRowsThatMatter(left);
        Words inside(columnsThatMatter(left));
        Words corners = rule_.depth > 5 ? ~Words(0) : Words(0);
        for (long y = top_, end = bottom_; y < end; y += lanes) {
            (around(load(changes + y - 1), load(changes + y), load(changes + y + 1), corners) & inside)
                .store_unaligned(candidates_ + y);
        }
    }

    /// Into the busy rows and cells_. The loops are shaped so that few branches depend on the cells.
    void sortCandidates() {
        Words lacking(128 - fewestInBusyRow_); // What a busy row's count needs to reach 128.
        std::uint32_t* end = cells_;
        long busyCount = 0;
        for (int first = top_, bottom = bottom_; first < bottom; first += wordCells) {
            Word any = 0;
            Word busy = 0;
            for (int row = 0; row < wordCells && first + row < bottom; row += lanes) {
                Words cells = load(candidates_ + first + row) & simd::laneRange(0, bottom - first - row);
                any |= Word{simd::nonZeroLanes(cells)} << row;
                busy |= Word{simd::nonZeroLanes((simd::byteSums(simd::byteCounts(cells)) + lacking) >> 7)}
                        << row;
                Words(0).store_unaligned(changesWithMargin_ + 2 + first + row);
            }
            busyRowBits_[(first - top_) / wordCells] = busy;
            for (Word rows = busy; rows != 0; rows &= rows - 1) {
                busyRows_[busyCount++] = first + __builtin_ctzll(rows);
            }
            for (Word rows = any & ~busy; rows != 0; rows &= rows - 1) {
                const int y = first + __builtin_ctzll(rows);
                Word cells = candidates_[y];
                std::uint32_t* next = end;
                end += __builtin_popcountll(cells);
                for (; next < end; next += 8) {
#pragma GCC unroll 8
                    for (int i = 0; i < 8; ++i, cells &= cells - 1) {
                        next[i] = y * wordCells + __builtin_ctzll(cells | Word{1} << 63);
                    }
                }
            }
        }
        for (int i = 0; i < rowsTogether && busyCount != 0; ++i) {
            busyRows_[busyCount + i] = busyRows_[busyCount - 1];
        }
        for (int i = 0; i < together && end != cells_; ++i) {
            end[i] = end[-1];
        }
        busyCount_ = busyCount;
        cellCount_ = end - cells_;
    }

    /// Fills results_. A level is looked up one shuffle's worth of entries at a time, and each cell keeps
    /// what it finds in the part that holds its node.
    [[gnu::noinline]] void descendInVectors() {
        const int digits = rule_.digits;
        const Bytes partBits = Bytes{} + static_cast<std::int8_t>(((1 << digits) - 1) | -shuffleSize);
        const Bytes nodeBits = Bytes{} + static_cast<std::int8_t>(-(1 << digits));
        for (long first = 0; first < busyCount_; first += rowsTogether) {
            long places[vectorsTogether];
            Bytes nodes[vectorsTogether];
            const auto forEachVector = [](auto visit) __attribute__((always_inline)) {
#pragma GCC unroll 8
                for (int i = 0; i < vectorsTogether; ++i) {
                    visit(i);
                }
            };
            forEachVector([&](int i) {
                places[i] =
                    busyRows_[first + i / vectorsPerRow] * stride + i % vectorsPerRow * simd::byteLanes;
                nodes[i] = Bytes{};
            });
            for (int level = 0; level < rule_.depth; ++level) {
                const auto [entries, size] = rule_.byteLevels[level];
                const std::uint8_t* const neighbours = neighbours_[level];
                const auto indexOf = [&](int i) __attribute__((always_inline)) {
                    return (nodes[i] & nodeBits) | simd::loadBytes(neighbours + places[i]);
                };
                if (size <= simd::quickByteTableSize) {
                    forEachVector(
                        [&, table = entries](int i) { nodes[i] = simd::lookUpFewBytes(table, indexOf(i)); });
                    continue;
                }
                Bytes indexes[vectorsTogether];
                Bytes parts[vectorsTogether];
                forEachVector([&, table = entries](int i) {
                    indexes[i] = indexOf(i);
                    parts[i] = nodes[i];
                    nodes[i] = simd::lookUpBytes(table, indexes[i]);
                });
                for (int start = shuffleSize; start < size; start += shuffleSize) {
                    const Bytes part = Bytes{} + static_cast<std::int8_t>(start | start >> 8);
                    forEachVector([&, table = entries + start](int i) {
                        nodes[i] =
                            (parts[i] & partBits) == part ? simd::lookUpBytes(table, indexes[i]) : nodes[i];
                    });
                }
            }
            forEachVector([&](int i) { results_[first * vectorsPerRow + i] = nodes[i]; });
        }
    }

    /// Keeps the cells_ that change, with their new state in the top byte.
    [[gnu::always_inline]] void descendAlone(int depth) {
        const std::uint32_t* const entries = rule_.entries;
        const std::uint8_t* neighbours[9] = {};
        for (int level = 0; level < depth; ++level) {
            neighbours[level] = neighbours_[level];
        }
        long changes = 0;
        for (long first = 0, count = cellCount_; first < count; first += together) {
            std::uint32_t found[together];
            bool differs[together];
#pragma GCC unroll 8
            for (int i = 0; i < together; ++i) {
                const std::uint32_t place = cells_[first + i];
                std::uint32_t node = rule_.root;
#pragma GCC unroll 9
                for (int level = 0; level < depth; ++level) {
                    node = entries[std::size_t{node} + neighbours[level][place]];
                }
                found[i] = place | node << 24;
                differs[i] = node != states_[origin + place];
            }
#pragma GCC unroll 8
            for (int i = 0; i < together; ++i) {
                cells_[changes] = found[i]; // The last cell may be repeated, which does no harm.
                changes += differs[i] ? 1 : 0;
            }
        }
        cellCount_ = changes;
    }

    void applyChanges() {
        Word* const changes = changesWithMargin_ + 2;
        Bytes inside[vectorsPerRow]; // Cells past a wall stay dead.
        for (int i = 0; i < vectorsPerRow; ++i) {
            inside[i] = simd::addWhere(Bytes{}, ~Bytes{}, bitRange(0, window_.width), i * simd::byteLanes);
        }
        const Bytes* result = results_;
        for (int first = top_, bottom = bottom_; first < bottom; first += wordCells) {
            for (Word rows = busyRowBits_[(first - top_) / wordCells]; rows != 0; rows &= rows - 1) {
                const long y = first + __builtin_ctzll(rows);
                Word changed = 0;
#pragma GCC unroll 4
                for (long i = 0; i < vectorsPerRow; ++i) {
                    std::uint8_t* const cells = states_ + origin + y * stride + i * simd::byteLanes;
                    const Bytes next = *result++ & inside[i];
                    const Bytes flipped = next ^ simd::loadBytes(cells);
                    changed |= simd::bytesWithAnyOf(flipped, flipped) << i * simd::byteLanes;
                    simd::storeBytes(next, cells);
                }
                changes[y] = changed;
            }
        }
        for (long i = 0, count = cellCount_; i < count; ++i) {
            const std::uint32_t place = cells_[i] & 0xffffff;
            states_[origin + place] = static_cast<std::uint8_t>(cells_[i] >> 24);
            changes[place / stride] |= Word{1} << place % stride;
        }
        dropRowsWithout(changes);
        if (top_ < bottom_) {
            unwrittenTop_ = top_ < unwrittenTop_ ? top_ : unwrittenTop_;
            unwrittenBottom_ = bottom_ > unwrittenBottom_ ? bottom_ : unwrittenBottom_;
        }
    }

    const StateWindow& window_;
    const WindowJob& job_;
    const StateStencil& rule_;
    const std::uint8_t*
        neighbours_[9]; ///< Adding a place gives that cell's neighbour for a level of the tree.
    int fewestInBusyRow_;
    /// The rows that have candidates or, after a step, changes. Only those are set in the two arrays.
    int top_ = 0;
    int bottom_ = mostRows;
    Word candidates_[mostRows + lanes];
    Word changesWithMargin_[mostRows + 4 + lanes];
    /// The rows that are newer than the window's planes.
    int unwrittenTop_ = mostRows;
    int unwrittenBottom_ = 0;

    long busyCount_;
    long cellCount_;
    int busyRows_[mostRows + rowsTogether];
    Word busyRowBits_[mostRows / wordCells]; ///< The same, from top_ on.
    alignas(64) std::uint8_t states_[origin + (mostRows + 2) * stride];
    Bytes results_[mostRows * vectorsPerRow + vectorsTogether]; ///< Of the busy rows.
    std::uint32_t cells_[mostRows * wordCells + together];
};

} // namespace
} // namespace cellarium::life::tiles
