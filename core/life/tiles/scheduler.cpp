#include "life/tiles/scheduler.hpp"

#include "base/assert.hpp"
#include "life/tiles/stepping/long_range.hpp"
#include "life/tiles/stepping/seams.hpp"

#include <utility>

namespace cellarium::life::tiles {
namespace {

/// Below these, handing out the work takes longer than doing it.
constexpr std::size_t tilesWorthParallelWaking = 256;
constexpr float costWorthParallelStepping = 2500; ///< Cost units times generations.

/// A pass of more work takes some hundredths of a second, and so has to answer Cancel.
constexpr float costWorthCancelling = 2e5;

constexpr Patches everyPatch = [] {
    Patches patches{};
    std::ranges::fill(patches.bands, ~Word{0});
    return patches;
}();

/// About how many times longer than B3/S23 a rule takes. It only decides whether a pass is worth threads and
/// a look at Cancel, so rough figures do. A long range costs by its corners and by the extra rows that it
/// sums. Planes of digits add a little to a circuit, Super more, and a tree most.
float slownessOf(const Pass& pass) {
    if (pass.sumStencil != nullptr) {
        return 20 + static_cast<float>(pass.sumStencil->cornerCount + pass.sumStencil->range);
    }
    const StateStencil* states = pass.stencils.states;
    const float circuit = pass.stencils.first->form == Stencil::Form::Any ? 12 : 1;
    return states == nullptr               ? circuit
           : states->law == StateLaw::Tree ? 50
                                           : circuit + (states->digits > 3 ? 15 : 5);
}

/// Wakes what the tiles' own neighbours do not cover: all within a long range, and what lies across twisted
/// seams.
void wakeDistant(TileStore& store, const Pass& pass, FunctionRef<Tile&(Point)> makeTile) {
    std::vector<Rect> reached;
    for (const Tile* tile : store.active()) {
        pass.twisted ? addReachAcrossSeams(store, *tile, pass.generations, reached)
                     : addReachWithin(pass.sumStencil->range, store, *tile, reached);
    }
    for (const Rect& area : reached) {
        const Point first = store.indexAt({area.x, area.y});
        const Point last = store.indexAt({area.right() - 1, area.bottom() - 1});
        for (Point index = first; index.y <= last.y; ++index.y) {
            for (index.x = first.x; index.x <= last.x; ++index.x) {
                Tile* const found = store.find(index);
                Tile& tile = found != nullptr ? *found : makeTile(index);
                store.wake(tile, tile.linesOf(area));
            }
        }
    }
}

void wakeEdge(Tile& neighbour, int edge, Word patches, std::vector<Tile*>& woken) {
    neighbour.edgeWakeMasks[edge].fetch_or(patches, std::memory_order_relaxed);
    if (!neighbour.active.load(std::memory_order_relaxed) &&
        !neighbour.active.exchange(true, std::memory_order_relaxed)) {
        woken.push_back(&neighbour);
    }
}

} // namespace

Scheduler::Scheduler(const Machine& machine)
    : threads_(machine.workers),
      stepKernels_(&simd::kernelsFor<StepKernels>(machine.isa)),
      scanKernels_(&simd::kernelsFor<ScanKernels>(machine.isa)),
      stateKernels_(&simd::kernelsFor<StateKernels>(machine.isa)),
      sumKernels_(&simd::kernelsFor<SumKernels>(machine.isa)),
      workers_(threads_.count()) {
    freeScratchMemory();
}

void Scheduler::freeScratchMemory() {
    hasScratchMemory_ = false;
    for (Worker& worker : workers_) {
        worker.scratch = Pages(sizeof(Scratch));
    }
}

void Scheduler::takeScratchMemory() {
    if (!std::exchange(hasScratchMemory_, true)) {
        workers_.front().scratch.touch();
    }
}

int Scheduler::bestPass(TileStore& store, const Rule& rule) {
    // Each pass leaves an estimate of the next one's cost. Before the first pass it has to be worked out
    // here.
    if (cost_.inShortPasses == 0) {
        for (const Tile* tile : store.active()) {
            cost_.add(costOf(*tile));
        }
    }
    if (rule.sumStencil() != nullptr) { // A long range would outrun a window's margin.
        return 1;
    }
    if (store.grid().isTwisted() && ruleOverSeams_ != rule) {
        longestPass_ = longestPassOverSeams(store.grid(), rule);
        ruleOverSeams_ = rule;
    }
    if (longestPass_ < longPass) {
        return longestPass_;
    }
    if (store.digits() > 1 || cost_.inLongPasses >= cost_.inShortPasses) {
        return shortPass;
    }
    // With the slowest circuit, a window's margin costs more than the trips to memory that it saves.
    return rule.stencilsFrom(0).first->form == Stencil::Form::Any ? 1 : longPass;
}

template <class Job>
void Scheduler::forEachIndex(std::size_t size, bool parallel, const Job& job) {
    if (parallel && size > 1) {
        threads_.forEach(size, [&](std::size_t index, int worker) { job(index, workers_[worker]); });
        return;
    }
    for (std::size_t index = 0; index < size; ++index) {
        job(index, workers_.front());
    }
}

bool Scheduler::run(TileStore& store, const CellColours& colours, const Rule& rule, int phase,
                    int generations, FunctionRef<Tile&(Point)> makeTile, const Progress& progress) {
    const Pass pass{store, rule, stepKernels_, stateKernels_, sumKernels_, progress, phase, generations};
    const bool longRange = pass.sumStencil != nullptr;
    CELLARIUM_ASSERT(generations % 2 == 1 && generations <= (store.digits() > 1 ? shortPass : longPass));
    CELLARIUM_ASSERT(generations == 1 || !(longRange || colours.mixed()));
    if (longRange || pass.twisted) {
        wakeDistant(store, pass, makeTile);
    }
    if (!longRange) {
        wakeNeighbours(store, generations, makeTile);
    }
    const std::vector<Tile*>& active = store.active();
    // Copying in and out is worth about three generations, and colours about ten.
    const float work =
        cost_.inShortPasses * slownessOf(pass) * static_cast<float>(generations + (colours.mixed() ? 13 : 3));
    const bool parallel = work > costWorthParallelStepping || active.size() > tilesWorthParallelWaking;
    const bool cancellable =
        longRange || work > costWorthCancelling || active.size() > tilesWorthParallelWaking;
    std::atomic<bool> givenUp = false;
    forEachIndex(active.size(), parallel, [&](std::size_t index, Worker& worker) {
        if (cancellable && progress.cancelled()) {
            givenUp.store(true, std::memory_order_relaxed);
            return;
        }
        Tile& tile = *active[index];
        PatchesToStep& toStep = worker.toStep;
        if (!planTile(tile, pass, toStep)) {
            worker.idle.push_back(index);
            return;
        }
        const Tile& upcoming = *active[index + 1 < active.size() ? index + 1 : 0];
        colours.beforeStep(tile, cancellable ? everyPatch : toStep.patches, pass.now, *scanKernels_);
        if (cancellable) {
            worker.stepped.push_back(&tile);
        }
        worker.cost.add(stepTile(tile, toStep, pass, upcoming, *worker.scratch.as<Scratch>()));
        colours.afterStep(tile, toStep, pass);
    });
    if (givenUp || (longRange && progress.cancelled())) {
        giveUpPass(store, colours);
        return false;
    }
    store.swapPlanes();

    cost_ = {};
    for (Worker& worker : workers_) {
        cost_.add(std::exchange(worker.cost, {}));
        worker.stepped.clear();
    }
    retireIdleTiles(store);
    return true;
}

/// The present planes are as they were. In a tile that has been stepped the other plane no longer holds the
/// generation before, so all its cells become restless, as after an edit.
void Scheduler::giveUpPass(TileStore& store, const CellColours& colours) {
    for (Worker& worker : workers_) {
        for (Tile* tile : worker.stepped) {
            colours.undoStep(store, *tile);
            store.disturb(*tile, tile->used);
        }
        worker.stepped.clear();
        worker.idle.clear();
        worker.cost = {};
    }
}

void Scheduler::wakeNeighbours(TileStore& store, int generations, FunctionRef<Tile&(Point)> makeTile) {
    std::vector<Tile*>& active = store.active();
    forEachIndex(
        active.size(), active.size() > tilesWorthParallelWaking, [&](std::size_t index, Worker& worker) {
            Tile& tile = *active[index];
            bool lacking = false;
            forEachNeighbourToWake(tile, generations, [&](int row, int column, int edge, Word patches) {
                if (Tile* neighbour = tile.around[row][column]) {
                    wakeEdge(*neighbour, edge, patches, worker.woken);
                } else {
                    lacking = true;
                }
            });
            if (lacking) {
                worker.lackingNeighbours.push_back(&tile);
            }
        });

    std::vector<Tile*> lacking;
    for (Worker& worker : workers_) {
        active.insert(active.end(), worker.woken.begin(), worker.woken.end());
        lacking.insert(lacking.end(), worker.lackingNeighbours.begin(), worker.lackingNeighbours.end());
        worker.woken.clear();
        worker.lackingNeighbours.clear();
    }
    for (Tile* tile : lacking) {
        forEachNeighbourToWake(*tile, generations, [&](int row, int column, int edge, Word patches) {
            Tile* neighbour = tile->around[row][column];
            if (neighbour == nullptr) {
                neighbour = &makeTile({*store.across().neighbour(tile->index.x, column - 1),
                                       *store.down().neighbour(tile->index.y, row - 1)});
            }
            wakeEdge(*neighbour, edge, patches, active);
        });
    }
}

void Scheduler::retireIdleTiles(TileStore& store) {
    std::vector<std::size_t>& idle = workers_.front().idle;
    for (Worker& worker : std::span(workers_).subspan(1)) {
        idle.insert(idle.end(), worker.idle.begin(), worker.idle.end());
        worker.idle.clear();
    }
    // From the back, so that the tile moved into a gap is never one that is still to go.
    std::ranges::sort(idle, std::greater());
    std::vector<Tile*>& active = store.active();
    for (const std::size_t index : idle) {
        Tile& tile = *std::exchange(active[index], active.back());
        active.pop_back();
        CELLARIUM_ASSERT(tile.active && tile.restlessLines.down == 0);
        tile.active.store(false, std::memory_order_relaxed);
        store.releaseIfEmpty(tile);
    }
    idle.clear();
}

} // namespace cellarium::life::tiles
