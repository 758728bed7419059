#pragma once

#include "life/cells/shape.hpp"

/// Shapes as sets of cells. A tree is never expanded.
namespace cellarium::life {

/// Which cells are kept. One that both shapes have takes the state of the first.
struct SetOperation {
    bool onlyInFirst;
    bool inBoth;
    bool onlyInSecond;

    /// A word of any plane of the result, from that plane's words and those of the live cells.
    template <class Word>
    [[nodiscard]] Word apply(Word first, Word second, Word firstLive, Word secondLive) const {
        const auto all = [](bool kept) { return Word{0} - static_cast<Word>(kept); };
        return (first & ((all(onlyInFirst) & ~secondLive) | (all(inBoth) & secondLive))) |
               (second & all(onlyInSecond) & ~firstLive);
    }
};
inline constexpr SetOperation setUnion{true, true, true};
inline constexpr SetOperation setIntersection{false, true, false};
inline constexpr SetOperation setDifference{true, false, false};
inline constexpr SetOperation setExclusion{true, false, true};

/// If it keeps only cells of the first shape, they keep their colours. Without any, it is a tree if either
/// is.
Shape combined(const Shape& first, const Shape& second, SetOperation operation, WorkContext context);
Quadtree combined(const Quadtree& first, const Quadtree& second, SetOperation operation, WorkContext context);

/// Whether the whole has each cell of the part, in the same state.
bool isSubset(const Shape& part, const Shape& whole, WorkContext context);
/// Whether they have the same cells, in the same states.
bool areEqual(const Shape& first, const Shape& second, WorkContext context);

} // namespace cellarium::life
