#include "life/objects/walls.hpp"

#include "life/cells/convolution.hpp"
#include "life/cells/set_operations.hpp"
#include "life/objects/clusters.hpp"
#include "life/rules/history.hpp"

#include <map>

namespace cellarium::life {
namespace {

/// It differs from an empty cell only beside a wall, where it cannot be born.
constexpr int barrenState = 8;

int liveOrWall(int state) {
    return state == wallState ? state : state % 2;
}

/// Without the barren cells that no wall touches. Those at a seam stay, since one may lie beyond it.
Shape withoutIdleMarks(const Shape& cells, const Shape& walls, const Grid& grid, WorkContext context) {
    StateMap onlyBarren{};
    onlyBarren[barrenState] = 1;
    const Shape barren = cells.mapped(onlyBarren, context);
    if (barren.empty()) {
        return cells;
    }
    BlockMap square(context.memory);
    for (const int y : {-1, 0, 1}) {
        square.addRun({-1, y}, 3);
    }
    const Shape idle =
        combined(hasSeams(grid) ? barren.cropped(toBox(widened(grid.limits(), -1)), context) : barren,
                 convolved(walls, Shape(std::move(square)), context), setDifference, context);
    return combined(cells, idle, setDifference, context);
}

/// Makes a tree that asks for the neighbours, and last for the centre.
class TraillessTree {
public:
    explicit TraillessTree(const Rule& history) : history_(history), tree_{history.states()} {
        for (NineCells cell = 1; cell < nine::all; cell *= 2) {
            if ((cell & history.neighbours()) != 0) {
                tree_.cells.push_back(cell);
            }
        }
        tree_.cells.push_back(nine::centre);
        nodeFor(0, 0, false);
    }

    [[nodiscard]] const StateTree& tree() const { return tree_; }

private:
    /// The way to a node matters only by which neighbours were alive, and whether one was a wall.
    std::uint32_t nodeFor(std::size_t depth, NineCells live, bool isNearWall) {
        if (const auto known = nodes_.find({depth, live, isNearWall}); known != nodes_.end()) {
            return known->second;
        }
        const NineCells cell = tree_.cells[depth];
        const auto stateAt = [&](int x, int y) { return way_[3 * y + x + 4]; };
        std::vector<std::uint32_t> node;
        for (int state = 0; state < tree_.states; ++state) {
            way_[std::countr_zero(cell)] = state;
            node.push_back(cell == nine::centre ? liveOrWall(history_.next(stateAt, 0))
                                                : nodeFor(depth + 1, state % 2 != 0 ? live | cell : live,
                                                          isNearWall || state == wallState));
        }
        tree_.entries.insert(tree_.entries.end(), node.begin(), node.end());
        return nodes_[{depth, live, isNearWall}] = tree_.root();
    }

    const Rule& history_;
    StateTree tree_;
    std::array<int, 9> way_{}; ///< The states of the nine cells on the way to the node that is being made.
    std::map<std::tuple<std::size_t, NineCells, bool>, std::uint32_t> nodes_;
};

} // namespace

StateMap statesWithoutTrail() {
    constexpr int firstLabel = 14;
    StateMap map{};
    for (int state = 0; state < maximumStates; ++state) {
        const bool isBarren = state == barrenState || (state >= firstLabel && state % 2 == 0);
        map[state] = static_cast<std::uint8_t>(isBarren ? barrenState : liveOrWall(state));
    }
    return map;
}

Pattern withoutTrail(Pattern pattern, WorkContext context) {
    if (const Rule history = pattern.rule; history.keepsHistory()) {
        StateMap onlyWalls{};
        onlyWalls[wallState] = 1;
        const Shape walls = pattern.cells.mapped(onlyWalls, context);
        pattern.rule = walls.empty() ? history.base() : history;
        pattern.cells = walls.empty() ? pattern.cells.mapped(pattern.rule.statesFrom(history), context)
                                      : withoutIdleMarks(pattern.cells.mapped(statesWithoutTrail(), context),
                                                         walls, pattern.grid, context);
    }
    return pattern;
}

Rule withoutTrail(const Rule& history) {
    return Rule(
        RuleFile{.name = history.toString() + " without a trail", .tree = TraillessTree(history).tree()});
}

} // namespace cellarium::life
