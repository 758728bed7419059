#include "desert/step/stepper.hpp"

#include "desert/step/tile_queue.hpp"
#include "desert/step/weather.hpp"

#include <ranges>

namespace cellarium::desert {
namespace {

/// The same number of passes as full ones would need, but of even lengths.
int stepsOfNextPass(std::int64_t stepsLeft) {
    const std::int64_t passes = (stepsLeft + stepsPerPass - 1) / stepsPerPass;
    return static_cast<int>((stepsLeft + passes - 1) / passes);
}

/// One thread's part in a pass.
struct PassShare {
    TileQueue& queue;
    int slot;
    const Progress& progress;

    /// A Cancel cuts the tile short, and the pass is then thrown away.
    static int tileEnd(void* context, int y) {
        const auto& share = *static_cast<PassShare*>(context);
        return share.progress.cancelled() ? y - stepsPerPass : share.queue.reach(share.slot, y);
    }
};

} // namespace

void Stepper::advance(State& state, const Parameters& parameters, std::int64_t steps, const Machine& machine,
                      Progress& progress) {
    if (spare_.width() != state.fields.width() || spare_.height() != state.fields.height()) {
        spare_ = {};
        spare_ = Fields(state.fields.width(), state.fields.height(), machine.memory);
    }
    scratch_.resize(machine.workers.count());
    origins_.setChance(parameters.rates.origin);
    for (std::int64_t left = steps; left > 0 && !progress.shouldYield();) {
        const int now = stepsOfNextPass(left);
        if (!runPass(state, parameters, now, machine, progress)) {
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
        pass.inputs[i] = {weather.back().sky(), origins.back().data(),
                          static_cast<int>(origins.back().size())};
    }

    const auto& kernels = simd::kernelsFor<StepKernels>(machine.isa);
    TileQueue queue(grid, machine.workers.count());
    std::vector<std::vector<Flows>> flows(queue.slotCount());
    machine.workers.forEach(flows.size(), [&](std::size_t slot, int worker) {
        if (scratch_[worker].bytes() < kernels.scratchBytes) {
            scratch_[worker] = Pages(kernels.scratchBytes);
        }
        PassShare share{queue, static_cast<int>(slot), progress};
        for (auto tile = queue.next(share.slot); tile && !progress.cancelled();
             tile = queue.next(share.slot)) {
            flows[slot].push_back(
                kernels.advanceTile(pass, *tile, {PassShare::tileEnd, &share}, scratch_[worker].as<void>()));
        }
    });
    if (progress.cancelled()) {
        return false;
    }
    std::swap(state.fields, spare_);
    for (const Flows& tileFlows : flows | std::views::join) {
        state.ledger.book(tileFlows);
    }
    state.step += steps;
    return true;
}

} // namespace cellarium::desert
