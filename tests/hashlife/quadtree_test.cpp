#include "hashlife/hashlife_support.hpp"
#include "life/cells/checksum.hpp"
#include "support/unbounded.hpp"

#include <bit>
#include <random>
#include <set>

namespace cellarium::life {
namespace {

using CellSet = std::set<std::pair<std::int64_t, std::int64_t>>;

/// A few clusters of different sizes, near the origin and far from it.
CellSet scatteredCells(int seed) {
    std::mt19937_64 random(seed);
    const auto within = [&](std::int64_t reach) {
        return static_cast<std::int64_t>(random() % (2 * reach)) - reach;
    };
    CellSet cells;
    for (int cluster = 0; cluster <= seed % 3; ++cluster) {
        const Point centre{within(1 << seed % 11), within(1 << seed % 11)};
        for (int cell = 0; cell < 300; ++cell) {
            cells.emplace(centre.x + within(4 << seed % 5), centre.y + within(4 << seed % 4));
        }
    }
    return cells;
}

BlockMap blocksOfCells(const CellSet& cells) {
    BlockMap blocks({});
    for (const auto& [x, y] : cells) {
        blocks.addRun({x, y}, 1);
    }
    return blocks;
}

Quadtree treeOfCells(const CellSet& cells) {
    return Shape(blocksOfCells(cells)).toTree(test::unbounded());
}

CellSet cellsOfTree(const Quadtree& tree) {
    CellSet cells;
    tree.forEachBlock([&](Point corner, const Block& block) {
        for (int y = 0; y < Block::side; ++y) {
            for (std::uint64_t row = block.rows[y]; row != 0; row &= row - 1) {
                cells.emplace(corner.x + std::countr_zero(row), corner.y + y);
            }
        }
    });
    return cells;
}

CellSet movedCells(const CellSet& cells, const std::function<std::optional<Point>(Point)>& move) {
    CellSet moved;
    for (const auto& [x, y] : cells) {
        if (const auto to = move({x, y})) {
            moved.emplace(to->x, to->y);
        }
    }
    return moved;
}

class RandomQuadtree : public testing::TestWithParam<int> {
protected:
    CellSet cells = scatteredCells(GetParam());
    Quadtree tree = treeOfCells(cells);
};

INSTANTIATE_TEST_SUITE_P(Seeds, RandomQuadtree, testing::Range(0, 24));

TEST_P(RandomQuadtree, DescribesItsCells) {
    EXPECT_EQ(cellsOfTree(tree), cells);
    EXPECT_EQ(tree.population(), std::ssize(cells));
    EXPECT_EQ(tree.bounds(), toBox(blocksOfCells(cells).bounds()));
    std::uint64_t sum = 0;
    for (const auto& [x, y] : cells) {
        sum = checksum::add(sum, checksum::place(x, y));
        ASSERT_TRUE(tree.alive(x, y));
        ASSERT_EQ(tree.alive(x + 1, y), cells.contains({x + 1, y}));
    }
    EXPECT_EQ(tree.checksum({1, 2, 3}), checksum::multiply(sum, checksum::weight({1, 2, 3})));

    std::vector<std::pair<std::int64_t, std::int64_t>> order;
    tree.forEachBlock([&](Point corner, const Block&) { order.emplace_back(corner.y, corner.x); });
    EXPECT_TRUE(std::ranges::is_sorted(order));
    EXPECT_EQ(tree.blockCount(), static_cast<double>(order.size()));
}

TEST_P(RandomQuadtree, MovesTurnsAndFlips) {
    for (const Point by : {Point{0, 1}, Point{-64, 0}, Point{37, -1000}, Point{-(1LL << 40) + 3, 96}}) {
        EXPECT_EQ(cellsOfTree(tree.translated(by.x, by.y, test::unbounded())),
                  movedCells(cells, [&](Point p) { return p + by; }));
    }
    const BigInt far = (BigInt(1) << 200) + 77;
    EXPECT_EQ(tree.translated(far, -far, test::unbounded()).bounds()->x, tree.bounds()->x + far);
    EXPECT_EQ(
        cellsOfTree(tree.translated(far, -far, test::unbounded()).translated(-far, far, test::unbounded())),
        cells);

    EXPECT_EQ(cellsOfTree(tree.turned(Turn::Clockwise, test::unbounded())),
              movedCells(cells, [](Point p) { return Point{-1 - p.y, p.x}; }));
    EXPECT_EQ(cellsOfTree(tree.turned(Turn::Anticlockwise, test::unbounded())),
              movedCells(cells, [](Point p) { return Point{p.y, -1 - p.x}; }));
}

TEST_P(RandomQuadtree, CropsErasesAndUnites) {
    const Rect all = blocksOfCells(cells).bounds();
    for (const Rect rect :
         {all, Rect{all.x + 3, all.y + 2, all.width / 2, all.height - 3}, Rect{0, -5000, 9999, 5001},
          Rect{cells.begin()->first, cells.begin()->second, 1, 1}, Rect{}}) {
        const auto where = [&](bool inside) {
            return movedCells(cells, [&](Point p) {
                return rect.contains(p.x, p.y) == inside ? std::optional(p) : std::nullopt;
            });
        };
        EXPECT_EQ(cellsOfTree(tree.cropped(toBox(rect), test::unbounded())), where(true));
        EXPECT_EQ(cellsOfTree(tree.erased(toBox(rect), test::unbounded())), where(false));
    }
    CellSet both = scatteredCells(GetParam() + 1);
    const Quadtree other = treeOfCells(both);
    both.insert(cells.begin(), cells.end());
    EXPECT_EQ(cellsOfTree(tree.united(other, test::unbounded())), both);
}

TEST_P(RandomQuadtree, PaintsEachSquareByItsShare) {
    const Palette palette{.dark = GetParam() % 2 == 0};
    const Rgb colour{200, 10, 60};
    // The copy gives equal nodes in one picture.
    tree = tree.united(tree.translated(128, 0, test::unbounded()), test::unbounded());
    for (int level = 0; level <= 12; ++level) {
        const Point corner{(cells.begin()->first >> level) - 41, (cells.begin()->second >> level) - 70};
        std::map<std::pair<std::int64_t, std::int64_t>, int> counts;
        for (const auto& [x, y] : cellsOfTree(tree)) {
            ++counts[{(x >> level) - corner.x, (y >> level) - corner.y}];
        }
        Image expected(250, 130, toPixel(palette.background()));
        for (const auto& [at, count] : counts) {
            if (Rect{0, 0, 250, 130}.contains(at.first, at.second)) {
                expected.row(static_cast<int>(at.second))[at.first] =
                    palette.square(colour, std::ldexp(count, -2 * level));
            }
        }
        Image image;
        tree.paint({corner.x, corner.y, level, 250, 130}, palette, colour, image);
        ASSERT_TRUE(image == expected) << "level " << level;
    }
}

TEST_P(RandomQuadtree, SurvivesAListOfMacrocellNodes) {
    MacrocellBuilder builder(test::unbounded());
    Progress progress;
    forEachMacrocellNode(Shape(tree), {}, {}, progress,
                         [&](const MacrocellNode& node) { builder.add(node); });
    EXPECT_EQ(cellsOfTree(builder.finish()), cells);
}

TEST(Quadtree, EveryEditFitsOnTheStackAtTheGreatestDepth) {
    const BigInt far = BigInt(1) << (Quadtree::maximumLevel - 4);
    const WorkContext context = test::unbounded();
    const Quadtree deep = glider().toTree(context).translated(far + 5, 3, context);
    const Quadtree twice = deep.united(deep.translated(7, 0, context), context);
    const Quadtree turned = twice.mapped(Rule().statesFrom(Rule()), context).turned(Turn::Clockwise, context);
    EXPECT_EQ(turned.population(), 10);
    EXPECT_EQ(twice.erased(*deep.bounds(), context).bounds(), (Box{far + 12, 3, 3, 3}));
}

TEST(Quadtree, AMacrocellRootsSouthEastQuarterBeginsBelowTheOrigin) {
    MacrocellBuilder builder(test::unbounded());
    EXPECT_TRUE(builder.finish().empty());
    builder.add({.cells = 1});
    for (std::size_t number = 1; number < 6; ++number) {
        MacrocellBuilder whole(test::unbounded());
        whole.add({.cells = 1});
        for (std::size_t below = 1; below < number; ++below) {
            whole.add({static_cast<int>(below) + 3, 0, {below, 0, 0, 0}});
        }
        whole.add({static_cast<int>(number) + 3, 0, {0, 0, 0, number}});
        EXPECT_EQ(cellsOfTree(whole.finish()), (CellSet{{0, 1}}));
    }
    EXPECT_TRUE(test::refuses([&] { builder.add({4, 0, {2, 0, 0, 0}}); }, "does not come before"));
    EXPECT_TRUE(test::refuses([&] { builder.add({5, 0, {1, 0, 0, 0}}); }, "need level 4"));
    EXPECT_TRUE(test::refuses([&] { builder.add({99999}); }, "level must be"));
}

TEST(Quadtree, CountsItsBlocksAtAnySize) {
    // The square lies one row down, so its last row takes one more row of blocks.
    EXPECT_EQ(tiledSquare(~0ULL, 10).blockCount(), 16 * 17);
    EXPECT_DOUBLE_EQ(tiledSquare(~0ULL, 206).blockCount(), std::ldexp(1, 400));
}

TEST(Quadtree, StaysATreeAtAnySize) {
    const Quadtree full = tiledSquare(~0ULL, 700);
    const BigInt side = BigInt(1) << 700;
    EXPECT_EQ(full.population(), side * side);
    EXPECT_EQ(full.bounds(), (Box{-side / 2, 1 - side / 2, side, side}));

    const Box hole{-12345, 7, (BigInt(1) << 300) + 1, 99};
    EXPECT_EQ(full.cropped(hole, test::unbounded()).bounds(), hole);
    EXPECT_EQ(full.erased(hole, test::unbounded()).population(), side * side - hole.width * hole.height);

    Image image;
    full.cropped({5, 5, 1, 1}, test::unbounded())
        .united(full.cropped({-side / 2, 0, 1, 1}, test::unbounded()), test::unbounded())
        .paint({-1, 0, 699, 3, 1}, {}, {}, image);
    const Pixel faint = Palette().square({}, 0);
    EXPECT_EQ(std::vector(image.pixels().begin(), image.pixels().end()),
              (std::vector{faint, faint, 0xffffffffU}));

    const auto ignore = [](Point, const Block&) {};
    EXPECT_TRUE(test::refuses<LimitError>([&] { full.forEachBlock(ignore); }, "too far"));
    EXPECT_TRUE(
        test::refuses<LimitError>([&] { tiledSquare(~0ULL, 40).forEachBlock(ignore); }, "too many cells"));
    EXPECT_TRUE(test::refuses<LimitError>(
        [&] { (void)full.translated(BigInt(1) << 9000, 0, test::unbounded()); }, "within 2^8191"));
}

} // namespace
} // namespace cellarium::life
