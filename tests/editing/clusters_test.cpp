#include "life/objects/clusters.hpp"
#include "life/objects/disjoint_sets.hpp"
#include "support/unbounded.hpp"

#include <gtest/gtest.h>
#include <random>
#include <set>

namespace cellarium::life {
namespace {

CellList scatteredCells(std::size_t count, std::int64_t reach, std::mt19937& random) {
    std::uniform_int_distribution<std::int64_t> place(-reach, reach);
    CellList cells(count);
    std::ranges::generate(cells, [&] { return Point{place(random), place(random)}; });
    return cells;
}

TEST(CellLists, AreSortedAsASetIsAtAnyExtent) {
    std::mt19937 random(1);
    for (const std::int64_t reach :
         {std::int64_t{0}, std::int64_t{20}, std::int64_t{1024}, std::int64_t{1} << 62}) {
        CellList cells = scatteredCells(3000, reach, random);
        const std::set<Point, ReadingOrder> expected(cells.begin(), cells.end());
        sortCells(cells);
        EXPECT_TRUE(std::ranges::equal(cells, expected)) << reach;
    }
}

TEST(Clusters, AreThoseThatTryingEveryPairGives) {
    std::mt19937 random(2);
    for (const std::int64_t distance : {1, 2, 5}) {
        for (const std::size_t count : {1, 30, 150, 400}) {
            CellList cells = scatteredCells(count, 15 * distance, random);
            sortCells(cells);
            DisjointSets sets(cells.size());
            for (std::size_t a = 0; a < cells.size(); ++a) {
                for (std::size_t b = 0; b < a; ++b) {
                    if (const Point gap = cells[a] - cells[b];
                        std::max(std::abs(gap.x), std::abs(gap.y)) <= distance) {
                        sets.join(a, b);
                    }
                }
            }
            std::map<std::size_t, CellList> expected;
            for (std::size_t cell = 0; cell < cells.size(); ++cell) {
                expected[sets.find(cell)].push_back(cells[cell]);
            }
            EXPECT_TRUE(std::ranges::equal(
                clustersOf({cells}, cells, distance, {}, test::unwatched()), expected,
                [](const Cluster& found, const auto& entry) { return found.figure.cells == entry.second; }))
                << distance << ' ' << count;
        }
    }
}

} // namespace
} // namespace cellarium::life
