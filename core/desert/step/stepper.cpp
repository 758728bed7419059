#include "desert/step/stepper.hpp"

#include "base/assert.hpp"
#include "base/text.hpp"
#include "desert/noise.hpp"
#include "desert/step/land_mover.hpp"
#include "desert/step/tile_queue.hpp"

#include <fmt/format.h>
#include <ranges>

namespace cellarium::desert {
namespace {

/// The same number of passes as full ones would need, but of even lengths.
int stepsOfNextPass(std::int64_t stepsLeft) {
    const std::int64_t passes = (stepsLeft + stepsPerPass - 1) / stepsPerPass;
    return static_cast<int>((stepsLeft + passes - 1) / passes);
}

/// As many of the steps as come before the land's next move, which no pass may span.
std::int64_t stepsOnThisLand(std::int64_t steps, const State& state, const Parameters& parameters) {
    return parameters.landMoves() ? std::min(steps, stepsPerLandMove - state.step % stepsPerLandMove) : steps;
}

/// Makes the system supply the pages now. Otherwise the threads of the first pass, whose tiles lie side by
/// side, would fault on each huge page together, and the system would zero a page for each of them and keep
/// one.
void takeMemoryOf(const Cells& cells, const Workers& workers, const Progress& progress) {
    constexpr std::size_t bytesPerPart = 4 << 20; // Two huge pages: a request to yield is soon noticed.
    const std::size_t parts = Cells::bytesFor(cells.layout()) / bytesPerPart + 1;
    workers.forEach(parts, [&](std::size_t part, int) {
        if (!progress.shouldYield()) {
            cells.fields.touch(part, parts);
            cells.genomes.touch(part, parts);
            cells.lakes.touch(part, parts);
        }
    });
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

PassPlan::PassPlan(const State& state, Cells& after, const Parameters& parameters, const Origins& origins,
                   int steps)
    : pass_{.fields = {state.fields.row(0), after.fields.row(0)},
            .genomes = parameters.evolves ? BeforeAndAfter<Genome>{state.genomes.row(0), after.genomes.row(0)}
                                          : BeforeAndAfter<Genome>(),
            .lakes = {state.lakes.row(0), after.lakes.row(0)},
            .land = state.land().row(0),
            .stride = state.fields.stride(),
            .width = parameters.grid.width,
            .height = parameters.grid.height,
            .boundary = parameters.grid.boundary,
            .seamDrop = parameters.seamDrop(),
            .hasOutside = parameters.hasOutside,
            .rates = parameters.rates,
            .founder = parameters.founder,
            .steps = steps} {
    CELLARIUM_ASSERT(state.layout() == parameters.layout() && after.layout() == state.layout());
    CELLARIUM_ASSERT(steps >= 1 && steps <= stepsPerPass); // The halo is no wider.
    for (int i = 0; i < steps; ++i) {
        const std::int64_t step = state.step + i;
        const auto stem = [&](Salt salt) {
            return hashStem(parameters.seed, salt, static_cast<std::uint32_t>(step));
        };
        const auto& cells =
            origins_.emplace_back(origins.cellsAt(parameters.seed, step, parameters.grid.cells()));
        pass_.inputs[i] = {weather_.emplace_back(parameters, step).sky(), cells.data(),
                           static_cast<int>(cells.size()), stem(OriginSalt), stem(HereditySalt)};
    }
}

void Stepper::prepare(const State& state, const Machine& machine, const Progress& progress) {
    if (spare_.layout() != state.layout()) {
        spare_ = {};
        spare_ = Cells(state.layout(), machine.memory);
        takeMemoryOf(spare_, machine.workers, progress);
    }
}

void Stepper::advance(State& state, const Parameters& parameters, std::int64_t steps, const Machine& machine,
                      Progress& progress) {
    prepare(state, machine, progress);
    origins_.setChance(parameters.rates.origin);
    bool singly = false; // To find the last step before a lake overfills.
    for (std::int64_t left = steps; left > 0 && !progress.shouldYield();) {
        const int now = singly ? 1 : stepsOfNextPass(stepsOnThisLand(left, state, parameters));
        if (!finished_ || finished_->steps > left) {
            runPass(PassPlan(state, spare_, parameters, origins_, now).pass(), parameters.grid, machine,
                    progress);
        }
        if (!finished_) {
            if (progress.cancelled()) {
                return;
            }
            if (now == 1) {
                throw LimitError(
                    fmt::format("a lake has reached the greatest depth, {}; open the edges or lower the rain",
                                grouped(std::int64_t{lakeLimit})));
            }
            singly = true;
            continue;
        }
        const bool landMoves =
            parameters.landMoves() && (state.step + finished_->steps) % stepsPerLandMove == 0;
        if (landMoves) { // A snapshot may share the land. Copying it can fail, so that comes before any
                         // change.
            static_cast<void>(state.editLand());
        }
        state.swapCells(spare_);
        for (const Flows& flows : finished_->flows) {
            state.book(flows);
        }
        state.step += finished_->steps;
        left -= finished_->steps;
        forgetPass();
        if (landMoves) {
            moveLand(state, spare_, parameters, machine, landScratch_);
        }
        progress.report(static_cast<double>(steps - left) / static_cast<double>(steps));
    }
}

std::vector<std::int64_t> Stepper::lookAhead(const State& state, const Parameters& parameters, CellSum summed,
                                             std::int64_t mostSteps, const Machine& machine,
                                             const Progress& progress) {
    prepare(state, machine, progress);
    origins_.setChance(parameters.rates.origin);
    mostSteps = stepsOnThisLand(mostSteps, state, parameters);
    const PassPlan plan(state, spare_, parameters, origins_,
                        static_cast<int>(std::min<std::int64_t>(mostSteps, stepsPerPass)));
    Pass pass = plan.pass();
    std::vector<std::int64_t> sums(pass.steps);
    pass.summed = summed;
    pass.sums = sums.data();
    runPass(pass, parameters.grid, machine, progress);
    return finished_ ? sums : std::vector<std::int64_t>();
}

void Stepper::runPass(const Pass& pass, const Grid& grid, const Machine& machine, const Progress& progress) {
    forgetPass();
    scratch_.resize(machine.workers.count());
    const auto& kernels = simd::kernelsFor<StepKernels>(machine.isa);
    TileQueue queue(grid, machine.workers.count());
    std::vector<std::vector<Flows>> flows(queue.slotCount());
    std::atomic<std::size_t> cellsWritten = 0;
    machine.workers.forEach(flows.size(), [&](std::size_t slot, int worker) {
        if (scratch_[worker].bytes() < kernels.scratchBytes) {
            scratch_[worker] = Pages(kernels.scratchBytes);
        }
        PassShare share{queue, static_cast<int>(slot), progress};
        for (auto tile = queue.next(share.slot); tile && !progress.cancelled();
             tile = queue.next(share.slot)) {
            flows[slot].push_back(
                kernels.advanceTile(pass, *tile, {PassShare::tileEnd, &share}, scratch_[worker].as<void>()));
            const int bottom = queue.reach(share.slot, tile->top);
            cellsWritten += static_cast<std::size_t>(tile->right - tile->left) * (bottom - tile->top);
        }
    });
    if (progress.cancelled() || std::ranges::any_of(flows | std::views::join, &Flows::overfillsLake)) {
        return;
    }
    CELLARIUM_ASSERT(cellsWritten == grid.cells());
    finished_ = {pass.steps};
    std::ranges::copy(flows | std::views::join, std::back_inserter(finished_->flows));
}

} // namespace cellarium::desert
