#include "life/cells/set_operations.hpp"

#include "life/cells/block_list.hpp"
#include "life/cells/quadtree/node_maker.hpp"
#include "life/cells/quadtree/quadtree.hpp"

namespace cellarium::life {
namespace {

/// Calls visit(corner, work(first's block, second's block)) in reading order wherever either has one, for as
/// long as that returns true. Says whether it always did. The same two blocks need be worked only once.
template <class Work, class Visit>
bool allPairsOfBlocks(const BlockList& first, const BlockList& second, WorkContext context, const Work& work,
                      const Visit& visit) {
    using Result = std::invoke_result_t<Work, const Block&, const Block&>;
    BlockMemo<2, Result> memo(first.isRegular() && second.isRegular(), context.memory);
    std::span a = first.entries();
    std::span b = second.entries();
    CancelChecker checker(context.progress);
    while (!a.empty() || !b.empty()) {
        checker.turn();
        const bool isFirstNext = b.empty() || (!a.empty() && ReadingOrder()(a[0].corner, b[0].corner));
        const Point corner = isFirstNext ? a[0].corner : b[0].corner;
        const auto take = [corner](std::span<const BlockList::Entry>& left) {
            return left.empty() || left[0].corner != corner ? &BlockList::emptyBlock()
                                                            : std::exchange(left, left.subspan(1))[0].block;
        };
        const std::array pair{take(a), take(b)};
        if (!visit(corner, memo.at(pair, [&] { return work(*pair[0], *pair[1]); }))) {
            return false;
        }
    }
    return true;
}

} // namespace

Shape combined(const Shape& first, const Shape& second, SetOperation operation, WorkContext context) {
    if (first.hasColours() && !operation.onlyInSecond) {
        const auto kept =
            BlockList::of(combined(first.withoutColours(context), second, operation, context), context);
        BlockMap coloured(context.memory);
        first.forEachBlock(BlockOrder::Any, context.progress, [&](Point corner, const Block& block) {
            coloured.add(corner, {kept->at(corner).rows, block.colours});
        });
        return Shape(std::move(coloured));
    }
    if (first.tree() != nullptr || second.tree() != nullptr) {
        return Shape(combined(first.toTree(context), second.toTree(context), operation, context));
    }
    const std::array lists{BlockList::of(first, context), BlockList::of(second, context)};
    auto result = std::make_shared<BlockList>(context.memory);
    result->reserve(std::max(lists[0]->entries().size(), lists[1]->entries().size()));
    Block block;
    const auto combine = [&](const Block& a, const Block& b) {
        block.digits.resize(std::max(a.digits.size(), b.digits.size()));
        for (std::size_t plane = 0; plane <= block.digits.size(); ++plane) {
            Block::Rows& rows = plane == 0 ? block.rows : block.digits[plane - 1];
            const Block::Rows& ofA = planeOf(a, plane);
            const Block::Rows& ofB = planeOf(b, plane);
            const SetOperation kept =
                operation; // A copy cannot change with the rows, so the loop vectorises.
            for (int y = 0; y < Block::side; ++y) {
                rows[y] = kept.apply(ofA[y], ofB[y], a.rows[y], b.rows[y]);
            }
        }
        return result->keep(block);
    };
    allPairsOfBlocks(*lists[0], *lists[1], context, combine, [&](Point corner, const Block* kept) {
        result->append(corner, kept);
        return true;
    });
    return Shape(*result);
}

Quadtree combined(const Quadtree& first, const Quadtree& second, SetOperation operation,
                  WorkContext context) {
    using quad::NodePtr;
    quad::NodeMaker maker(context);
    quad::Map<std::array<const quad::Node*, 2>, NodePtr> known(context.memory);
    const auto combine = [&](const auto& self, const NodePtr& a, const NodePtr& b, int level) -> NodePtr {
        if (!a || !b || a == b) {
            const bool isKept = !a ? operation.onlyInSecond : !b ? operation.onlyInFirst : operation.inBoth;
            return !isKept ? nullptr : a ? a : b;
        }
        const std::array key{a.get(), b.get()};
        if (const auto found = known.find(key); found != known.end()) {
            return found->second;
        }
        if (level == quad::leafLevel) {
            const int planes = std::max(quad::planeCountOf(key[0]), quad::planeCountOf(key[1]));
            return known[key] = maker.leaf(planes, [&](int plane) {
                const quad::Rows& ofA = quad::rowsOf(key[0], plane);
                const quad::Rows& ofB = quad::rowsOf(key[1], plane);
                quad::Rows rows;
                for (int y = 0; y < quad::leafSide; ++y) {
                    rows[y] =
                        operation.apply(ofA[y], ofB[y], quad::rowsOf(key[0])[y], quad::rowsOf(key[1])[y]);
                }
                return rows;
            });
        }
        quad::Quarters quarters;
        for (int quarter = 0; quarter < 4; ++quarter) {
            quarters[quarter] =
                self(self, quad::quartersOf(key[0])[quarter], quad::quartersOf(key[1])[quarter], level - 1);
        }
        return known[key] = maker.branch(quarters);
    };
    const int level = std::max(first.level(), second.level());
    return {combine(combine, first.rootAt(level), second.rootAt(level), level), level};
}

bool isSubset(const Shape& part, const Shape& whole, WorkContext context) {
    if (part.tree() != nullptr || whole.tree() != nullptr) {
        const Quadtree tree = part.toTree(context);
        return combined(whole.toTree(context), tree, setIntersection, context).equals(tree, context);
    }
    const auto fits = [](const Block& a, const Block& b) {
        std::uint64_t differences = 0;
        for (std::size_t plane = 0; plane <= std::max(a.digits.size(), b.digits.size()); ++plane) {
            const Block::Rows& ofA = planeOf(a, plane);
            const Block::Rows& ofB = planeOf(b, plane);
            for (int y = 0; y < Block::side; ++y) {
                differences |= (ofA[y] ^ ofB[y]) & a.rows[y];
            }
        }
        return differences == 0;
    };
    return allPairsOfBlocks(*BlockList::of(part, context), *BlockList::of(whole, context), context, fits,
                            [](Point, bool isInside) { return isInside; });
}

bool areEqual(const Shape& first, const Shape& second, WorkContext context) {
    if (first.tree() != nullptr || second.tree() != nullptr) {
        return first.toTree(context).equals(second.toTree(context), context);
    }
    return isSubset(first, second, context) && isSubset(second, first, context);
}

} // namespace cellarium::life
