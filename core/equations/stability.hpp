#pragma once

#include "equations/step/evaluator.hpp"

namespace cellarium::equations {

/// Says how long a step may be before diffusion alone makes it unstable.
///
/// The finest ripple that a grid can hold is a checkerboard, and laplace multiplies it by −4 ÷ spacing² for
/// each axis. If the diffusive parts of a field's own rate multiply it by −g in all, a step of Euler's
/// multiplies it by 1 − g dt. So it grows once dt passes 2 ÷ g; with RK4, 2.785 ÷ g. (Von Neumann's
/// analysis.)
class Stability {
public:
    Stability(const Model& model, const Scheme& scheme);

    struct Limit {
        double dt;
        std::size_t field;
        bool isCertain; ///< Otherwise g differs from cell to cell, and this is for the largest that was seen.
    };
    /// The shortest of all fields'. Where g varies, it looks at rows that have about 16,000 cells in all.
    std::optional<Limit> limitIn(const fields::State& state, const Inputs& inputs, const Machine& machine);

private:
    Scheme scheme_;
    Calculation gains_; ///< −g, for each of fields_.
    std::vector<std::size_t> fields_;
    std::unique_ptr<Evaluator> evaluator_;
};

/// A round number a little below the limit.
double safeStepBelow(double limit);

} // namespace cellarium::equations
