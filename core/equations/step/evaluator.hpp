#pragma once

#include "equations/step/tile_pass.hpp"
#include "fields/state.hpp"

namespace cellarium::equations {

/// The plane of one of these, as a pass takes it.
Grid gridOf(const fields::Planes<float>& planes, int plane);

/// The x at which each column of tiles begins, and then the width. They go by nothing but the size.
std::vector<int> columnCutsOf(fields::Triple size);

/// Works out a Calculation for a world of one size, on tiles that suit the cache and the threads.
class Evaluator {
public:
    /// Compiles it. `fieldOfResult` is for a step, as in TilePass.
    Evaluator(Calculation calculation, const Scheme& scheme, const fields::State& state,
              const Machine& machine, const std::vector<int>& fieldOfResult = {});
    Evaluator(const Evaluator&) = delete;
    Evaluator& operator=(const Evaluator&) = delete;

    /// As many as it pays to take in one pass.
    [[nodiscard]] int stepsPerPass() const { return stepsPerPass_; }

    /// In every cell. Several threads call the check at once. Returns false as TilePass::run does.
    bool run(const fields::State& state, const Inputs& inputs, int steps, std::span<const Grid> results,
             TilePass::Check check, const Progress& progress);
    /// For each result, its values in the cells of one row from x = `first[0]` up to `end`.
    std::vector<std::vector<float>> valuesInRow(const fields::State& state, const Inputs& inputs,
                                                fields::Triple first, int end);

private:
    void chooseTiles(fields::Triple size);
    PassData dataFor(const fields::State& state, const Inputs& inputs, int steps,
                     std::span<const Grid> results);

    Program program_;
    Workers workers_;
    std::vector<TilePass> passes_; ///< One for each worker.
    int stepsPerPass_ = 1;
    std::vector<fields::Region> tiles_;
    std::vector<Grid> fields_;
    std::vector<std::uint32_t> words_;
};

} // namespace cellarium::equations
