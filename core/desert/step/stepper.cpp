#include "desert/step/stepper.hpp"

#include "desert/step/step_kernels.hpp"
#include "desert/step/weather.hpp"

namespace cellarium::desert {
namespace {

/// Taller tiles waste less on their halos; these still end within milliseconds of a Cancel.
constexpr int tallestTile = 512;
constexpr int shortestTile = 2 * stepsPerPass;

template <class Number>
Number partsOf(Number whole, Number largestPart) {
    return (whole + largestPart - 1) / largestPart;
}

/// As few tiles as give every thread an equal share.
std::vector<Tile> cutIntoTiles(const Grid& grid, int threads) {
    const int across = grid.width <= tileColumns ? 1 : partsOf(grid.width, tileColumns - 2 * stepsPerPass);
    const int columns = partsOf(partsOf(grid.width, across), 16) * 16;
    int down = partsOf(grid.height, tallestTile);
    while (across * down % threads != 0 && across * down < 8 * threads &&
           grid.height / (down + 1) >= shortestTile) {
        ++down;
    }
    std::vector<Tile> tiles;
    for (int band = 0; band < down; ++band) {
        for (int left = 0; left < grid.width; left += columns) {
            tiles.push_back({left, grid.height * band / down, std::min(left + columns, grid.width),
                             grid.height * (band + 1) / down});
        }
    }
    return tiles;
}

} // namespace

void Stepper::advance(State& state, const Parameters& parameters, std::int64_t steps, const Machine& machine,
                      Progress& progress) {
    if (spare_.width() != state.fields.width() || spare_.height() != state.fields.height()) {
        spare_ = Fields(state.fields.width(), state.fields.height());
    }
    scratch_.resize(machine.workers.count());
    origins_.setChance(parameters.rates.origin);
    for (std::int64_t left = steps; left > 0;) {
        const std::int64_t now = partsOf(left, partsOf<std::int64_t>(left, stepsPerPass));
        if (!runPass(state, parameters, static_cast<int>(now), machine, progress)) {
            return;
        }
        left -= now;
        progress.report(static_cast<double>(steps - left) / static_cast<double>(steps));
    }
}

bool Stepper::runPass(State& state, const Parameters& parameters, int steps, const Machine& machine,
                      const Progress& progress) {
    const Grid& grid = parameters.grid;
    Pass pass{state.fields.row(0), spare_.row(0),    state.land().row(0),
              spare_.stride(),     grid.width,       grid.height,
              grid.boundary,       parameters.rates, steps};
    std::vector<Weather> weather;
    std::vector<std::vector<std::uint32_t>> origins;
    for (int i = 0; i < steps; ++i) {
        weather.emplace_back(parameters, state.step + i, machine.isa);
        origins.push_back(origins_.cellsAt(parameters.seed, state.step + i, grid.cells()));
        pass.moments[i] = {weather.back().sky(), origins.back().data(),
                           static_cast<int>(origins.back().size())};
    }

    const auto& kernels = simd::kernelsFor<StepKernels>(machine.isa);
    const std::vector<Tile> tiles = cutIntoTiles(grid, machine.workers.count());
    std::vector<Flows> flows(tiles.size());
    std::atomic<bool> abandoned = false;
    machine.workers.forEach(tiles.size(), [&](std::size_t index, int worker) {
        if (progress.cancelled()) {
            abandoned = true;
            return;
        }
        if (scratch_[worker].bytes() < kernels.scratchBytes) {
            scratch_[worker] = Pages(kernels.scratchBytes);
        }
        flows[index] = kernels.advanceTile(pass, tiles[index], scratch_[worker].as<void>());
    });
    if (abandoned) {
        return false;
    }
    std::swap(state.fields, spare_);
    for (const Flows& tileFlows : flows) {
        state.ledger.book(tileFlows);
    }
    state.step += steps;
    return true;
}

} // namespace cellarium::desert
