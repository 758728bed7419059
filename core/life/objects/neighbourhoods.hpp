#pragma once

#include "base/word_bits.hpp"
#include "life/objects/cell_list.hpp"

namespace cellarium::life {

/// The cells of three rows of a list, which are taken from left to right, a word at a time.
class ThreeRowSweep {
public:
    /// `first` is the first cell that is not above the three.
    ThreeRowSweep(CellList::const_iterator first, CellList::const_iterator end, std::int64_t middle) {
        for (int row = 0; row < 3; ++row) {
            next_[row] = first;
            while (first != end && first->y == middle - 1 + row) {
                ++first;
            }
            end_[row] = first;
        }
    }

    /// Moves on to the next 64 columns that have cells, and says whether there are any. A word's outermost
    /// bits are only neighbours, so one that follows closely shares two columns with the last.
    bool takeWords() {
        std::int64_t first = INT64_MAX;
        for (int row = 0; row < 3; ++row) {
            words_[row] >>= 62;
            first = next_[row] != end_[row] ? std::min(first, next_[row]->x) : first;
        }
        const bool overlaps = (words_[0] | words_[1] | words_[2]) != 0;
        if (!overlaps && first == INT64_MAX) {
            return false;
        }
        left_ = overlaps ? left_ + 62 : first - 2;
        for (int row = 0; row < 3; ++row) {
            for (; next_[row] != end_[row] && next_[row]->x < left_ + 64; ++next_[row]) {
                words_[row] |= std::uint64_t{1} << (next_[row]->x - left_);
            }
        }
        return true;
    }

    /// Calls visit(x, live) for the inner columns of the words that have a live cell among their nine.
    template <class Visit>
    void forEachPlace(Visit visit) const {
        const std::uint64_t any = words_[0] | words_[1] | words_[2];
        forEachBit((any | any >> 1 | any >> 2) & ~std::uint64_t{0} >> 2, [&](int west) {
            visit(left_ + west + 1,
                  static_cast<NineCells>((words_[0] >> west & 7) | (words_[1] >> west & 7) << 3 |
                                         (words_[2] >> west & 7) << 6));
        });
    }

private:
    std::array<CellList::const_iterator, 3> next_;
    std::array<CellList::const_iterator, 3> end_;
    std::array<std::uint64_t, 3> words_{};
    std::int64_t left_ = 0; ///< The column of their bit 0.
};

/// Calls visit(place, live) in reading order, for each place that has a live cell among its nine.
template <class Visit>
void forEachNeighbourhood(const CellList& cells, Visit visit) {
    std::int64_t y = INT64_MIN;
    for (auto first = cells.begin(); first != cells.end(); ++y) {
        y = std::max(y, first->y - 1);
        for (ThreeRowSweep rows(first, cells.end(), y); rows.takeWords();) {
            rows.forEachPlace([&](std::int64_t x, NineCells live) { visit(Point{x, y}, live); });
        }
        while (first != cells.end() && first->y < y) {
            ++first;
        }
    }
}

/// One step in the plane. It also calls visit(place, live), as forEachNeighbourhood() does.
template <class Visit>
CellList nextCells(const CellList& cells, const RuleTable& table, Visit visit) {
    // Each place is written, and kept only if it lives: a branch on that would often be mispredicted.
    CellList after(2 * cells.size() + 1);
    std::size_t count = 0;
    forEachNeighbourhood(cells, [&](Point place, NineCells live) {
        visit(place, live);
        if (count == after.size()) {
            after.resize(2 * count);
        }
        after[count] = place;
        count += table[live] ? 1 : 0;
    });
    after.resize(count);
    return after;
}

} // namespace cellarium::life
