#include "editing/cell_sets.hpp"
#include "life/cells/quadtree/quadtree.hpp"
#include "life/objects/matching.hpp"

namespace cellarium::life {
namespace {

std::vector<CellList> listedMatchesOf(const std::vector<CellMask>& masks, const Shape& cells) {
    std::vector<CellList> lists;
    for (const Shape& places : matchesOf(masks, cells, test::unbounded())) {
        lists.push_back(listOf(places, test::unwatched()));
    }
    return lists;
}

std::vector<CellList> matchesCellByCell(const std::vector<CellMask>& masks, const CellList& cells) {
    std::vector<CellList> matches(masks.size());
    for (std::size_t mask = 0; mask < masks.size(); ++mask) {
        for (const Point first : cells) {
            const Point place = first - masks[mask].live.front();
            const auto isLive = [&](Point cell) { return hasCell(cells, place + cell); };
            if (std::ranges::all_of(masks[mask].live, isLive) &&
                std::ranges::none_of(masks[mask].dead, isLive)) {
                matches[mask].push_back(first);
            }
        }
    }
    return matches;
}

TEST(Matching, EqualsAPlainSearchForMasksOfAnyReach) {
    std::mt19937 random(1);
    for (const double density : {0.05, 0.5, 0.95}) {
        const Shape shape = randomShape({-100, -70, 190, 140}, density, static_cast<unsigned>(random()));
        std::vector<CellMask> masks;
        for (const int reach : {1, 2, 3, 40, 63, 64, 65, 130}) {
            const auto someCells = [&](std::size_t count) {
                std::uniform_int_distribution<std::int64_t> offset(-reach, reach);
                CellList cells(count);
                std::ranges::generate(cells, [&] { return Point{offset(random), offset(random)}; });
                sortCells(cells);
                return cells;
            };
            masks.push_back({someCells(1 + random() % 3), someCells(random() % 4)});
        }
        const auto expected = matchesCellByCell(masks, listOf(shape, test::unwatched()));
        EXPECT_GT(std::ranges::max(expected, {}, &CellList::size).size(), 12);
        for (const Shape& form : {shape, Shape(shape.toTree(test::unbounded()))}) {
            EXPECT_TRUE(listedMatchesOf(masks, form) == expected) << density;
        }
    }
}

TEST(Matching, ReachesAcrossTheWholeRange) {
    const Point first{rectRange.x, rectRange.y};
    const Point last{rectRange.right() - 1, rectRange.bottom() - 1};
    const std::vector<CellMask> masks{{{first, last}, {{0, 0}}}, {{first}, {last}}};
    EXPECT_TRUE(listedMatchesOf(masks, shapeOf(CellList{first, last}, MemoryAccount())) ==
                (std::vector<CellList>{{first}, {last}}));
}

} // namespace
} // namespace cellarium::life
