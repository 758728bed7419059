#include "desert/story/spills.hpp"

#include <optional>
#include <queue>

namespace cellarium::desert {
namespace {

constexpr float leastBasinDepth = 2;
constexpr std::int64_t leastBasinCells = 25;
/// Less is dampness, which any ground holds.
constexpr double leastRunningWater = 0.06;
/// Water has left a lake once it stands this far below the rim that it has crossed.
constexpr double leastFallBeyondRim = 0.5;

/// Follows a lake's water outwards, always to the lowest cell that it touches, as in Priority-Flood (Barnes,
/// Lehman and Mulla, 2014). That covers the basin before it crosses the rim, and crosses that at its lowest
/// place.
class LakeWalker {
public:
    LakeWalker(const State& state, const Grid& grid, const MemoryAccount& memory, const Progress& progress)
        : state_(state),
          grid_(grid),
          memory_(memory),
          checker_(progress, 4096),
          isReached_(Counted<bool>(memory)) {}

    /// From a cell of deep water. Empty too if an earlier walk has been there.
    std::optional<Spill> walkFrom(int x, int y) {
        isReached_.resize(grid_.cells());
        if (!reach(x, y)) {
            return std::nullopt;
        }
        const double lakeLevel = surfaceAt(x, y);
        Shore shore{Counted<Cell>(memory_)};
        shore.emplace(elevationAt(x, y), x, y);
        Spill spill{x, y};
        float rim = elevationAt(x, y);
        float floor = rim;
        for (; !shore.empty(); ++spill.cells) {
            checker_.turn();
            const auto [elevation, column, row] = shore.top();
            shore.pop();
            const double surface = surfaceAt(column, row);
            if (surface < rim - leastFallBeyondRim) {
                const bool isLake = spill.depth >= leastBasinDepth && spill.cells >= leastBasinCells;
                return isLake ? std::optional(spill) : std::nullopt;
            }
            floor = std::min(floor, elevation);
            if (elevation > rim) {
                rim = elevation;
                spill = {column, row, rim - floor, spill.cells};
            }
            addWetNeighbours(shore, column, row, std::min(surface, lakeLevel));
        }
        return std::nullopt;
    }

private:
    using Cell = std::tuple<float, int, int>; ///< Elevation, x and y.
    using Shore = std::priority_queue<Cell, std::vector<Cell, Counted<Cell>>, std::greater<>>;

    [[nodiscard]] float elevationAt(int x, int y) const {
        return state_.land().row(y, Property::Elevation)[x];
    }
    [[nodiscard]] double surfaceAt(int x, int y) const { return elevationAt(x, y) + state_.waterAt(x, y); }

    /// False if it has been reached before.
    bool reach(int x, int y) {
        auto reached = isReached_[static_cast<std::size_t>(y) * grid_.width + x];
        const bool isNew = !reached;
        reached = true;
        return isNew;
    }

    void addWetNeighbours(Shore& shore, int x, int y, double level) {
        for (const auto& [column, row] :
             {std::pair(grid_.column(x - 1), y), std::pair(grid_.column(x + 1), y),
              std::pair(x, grid_.row(y - 1)), std::pair(x, grid_.row(y + 1))}) {
            if (elevationAt(column, row) < level && state_.waterAt(column, row) >= leastRunningWater &&
                reach(column, row)) {
                shore.emplace(elevationAt(column, row), column, row);
            }
        }
    }

    const State& state_;
    Grid grid_;
    const MemoryAccount& memory_;
    CancelChecker checker_;
    std::vector<bool, Counted<bool>> isReached_; ///< Row by row. Empty until there is a lake.
};

} // namespace

std::vector<Spill> findSpills(const State& state, const Parameters& parameters, const MemoryAccount& memory,
                              const Progress& progress) {
    Grid grid = parameters.grid;
    if (parameters.seamDrop() != 0) { // The elevations do not join up there.
        grid.boundary = Boundary::Closed;
    }
    LakeWalker walker(state, grid, memory, progress);
    std::vector<Spill> spills;
    for (int y = 0; y < grid.height; ++y) {
        progress.throwIfCancelled();
        const float* pools = state.fields.row(y, Field::Water);
        for (int x = 0; x < grid.width; ++x) {
            if (const auto spill = pools[x] >= leastBasinDepth ? walker.walkFrom(x, y) : std::nullopt) {
                spills.push_back(*spill);
            }
        }
    }
    std::ranges::stable_sort(spills, std::greater(), &Spill::cells);
    return spills;
}

} // namespace cellarium::desert
