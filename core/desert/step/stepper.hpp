#pragma once

#include "desert/state.hpp"
#include "desert/step/origins.hpp"
#include "desert/step/step_kernels.hpp"
#include "desert/step/weather.hpp"

#include <deque>

namespace cellarium::desert {

/// A Pass, with the weather and the origins that it points to.
class PassPlan {
public:
    /// For the state's next steps, whose results go to `after`.
    PassPlan(const State& state, Cells& after, const Parameters& parameters, const Origins& origins,
             int steps);

    [[nodiscard]] const Pass& pass() const { return pass_; }

private:
    Pass pass_;
    std::deque<Weather> weather_;
    std::vector<std::vector<std::uint32_t>> origins_;
};

/// Advances deserts. It holds only working memory, which it takes at the first step unless it has been
/// prepared.
///
/// One step at a time, a large world would wait for memory. So a pass takes up to stepsPerPass steps at once.
/// The world is cut into tiles, which are strips of columns, and a thread sweeps down a tile with each step
/// one row behind the step before. A row is thus read once, takes all its steps in the cache, and is written
/// once. This is time skewing (Wonnacott, "Using time skewing to eliminate idle time due to memory bandwidth
/// and network limitations", 2000).
///
/// A step carries an influence by one cell, so after n steps a tile depends on the n cells around it, its
/// halo. Each tile works its halo out again for itself, from the old cells, which nobody writes during the
/// pass, and writes only its own cells, to a second set of planes. So threads never wait for each other, and
/// a pass that is cancelled is simply thrown away. This is overlapped tiling (Krishnamoorthy and others,
/// "Effective automatic parallelization of stencil computations", 2007). However the world is cut, each cell
/// gets the same arithmetic, and the ledger adds whole quanta of each tile's own cells, so the bits are the
/// same.
///
/// The land stands still during a pass. Where it moves, that happens between two passes: see moveLand.
class Stepper {
public:
    /// Takes the working memory for this state. Throws a BudgetError.
    void prepare(const State& state, const Machine& machine, const Progress& progress);
    /// Asked to yield, it finishes its pass. Cancelled, it stops at the end of the last whole one.
    /// Throws a LimitError at the last step that every lake has room for.
    void advance(State& state, const Parameters& parameters, std::int64_t steps, const Machine& machine,
                 Progress& progress);
    /// Runs the next pass, of at most so many steps, and returns the sum after each. The state stays as it
    /// is, and advance() takes the result. Empty if it was cancelled or overfills a lake.
    std::vector<std::int64_t> lookAhead(const State& state, const Parameters& parameters, CellSum summed,
                                        std::int64_t mostSteps, const Machine& machine,
                                        const Progress& progress);
    /// Call when the state or the parameters change after that.
    void forgetPass() { finished_.reset(); }

private:
    /// What a pass has made, beside the cells.
    struct FinishedPass {
        int steps;
        std::vector<Flows> flows;
    };

    /// Sets finished_, unless it is cancelled or overfills a lake.
    void runPass(const Pass& pass, const Grid& grid, const Machine& machine, const Progress& progress);

    std::optional<FinishedPass>
        finished_;               ///< It starts from the state as it is, and its cells are in spare_.
    Cells spare_;                ///< What a pass writes to. It then changes places with the state's planes.
    std::vector<Pages> scratch_; ///< By worker.
    std::vector<Pages> landScratch_;
    Origins origins_;
};

} // namespace cellarium::desert
