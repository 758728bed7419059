#pragma once

#include "life/rules/rule.hpp"
#include "life/tiles/colours/cell_colours.hpp"
#include "world/machine.hpp"

namespace cellarium::life::tiles {

/// Runs passes over a store's active tiles. Tile explains which those are. A pass has three rounds, and each
/// ends before the next begins:
///
/// 1. Waking. Each active tile tells its neighbours where its restless patches come near their edges, and
///    makes them active. Several threads may tell one tile at once. That is harmless: they only add bits to
///    its atomic edgeWakeMasks, and the one thread that turns Tile::active on lists it. Missing neighbours
///    are made afterwards, on one thread.
/// 2. Stepping. Each active tile reads the present planes of itself and its neighbours, and writes only its
///    own other plane. So the tiles need no locks, and their order makes no difference to the result.
/// 3. Retiring. The planes swap roles. Tiles that had nothing to step leave the active list, and are freed if
///    they are empty. This too is on one thread.
///
/// The present planes are never written, and all memory is taken in the first round. So a pass that is
/// refused memory or cancelled leaves the world at the generation where it was.
class Scheduler {
public:
    explicit Scheduler(const Machine& machine);

    /// Touches the first thread's scratch memory in one go, which is quicker than page by page during a pass.
    /// A snapshot never calls this, and so takes none.
    void takeScratchMemory();

    /// The pass that suits the rule, the grid and the activity: 1, shortPass or longPass.
    [[nodiscard]] int bestPass(TileStore& store, const Rule& rule);

    /// Advances an odd number of generations. makeTile(index) adds a tile to the store; if it throws, no cell
    /// has changed. A pass over many tiles is given up when it is cancelled: then no cell has changed either,
    /// and it returns false.
    bool run(TileStore& store, const CellColours& colours, const Rule& rule, int phase, int generations,
             FunctionRef<Tile&(Point)> makeTile, const Progress& progress);
    /// Of all threads. The system provides it again when a pass touches it.
    void freeScratchMemory();

private:
    /// One thread's findings, on cache lines of their own.
    struct alignas(128) Worker {
        PatchesToStep toStep;
        Pages scratch;
        std::vector<Tile*> woken;
        std::vector<Tile*> lackingNeighbours;
        std::vector<std::size_t> idle; ///< Places in the active list.
        std::vector<Tile*> stepped;    ///< Kept only in a pass that may be given up.
        Cost cost;
    };

    void wakeNeighbours(TileStore& store, int generations, FunctionRef<Tile&(Point)> makeTile);
    void retireIdleTiles(TileStore& store);
    void giveUpPass(TileStore& store, const CellColours& colours);
    template <class Job>
    void forEachIndex(std::size_t size, bool parallel, const Job& job);

    Workers threads_;
    const StepKernels* stepKernels_;
    const ScanKernels* scanKernels_;
    const StateKernels* stateKernels_;
    const SumKernels* sumKernels_;
    std::vector<Worker> workers_;
    Cost cost_;
    int longestPass_ = longPass;        ///< That the grid's seams allow.
    std::optional<Rule> ruleOverSeams_; ///< The rule for which that was worked out.
    bool hasScratchMemory_ = false;
};

} // namespace cellarium::life::tiles
