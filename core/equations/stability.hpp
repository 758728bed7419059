#pragma once

#include "equations/step/evaluator.hpp"

namespace cellarium::equations {

/// Says how long a step may be before diffusion or flow alone makes it unstable.
///
/// The finest ripple that a grid can hold is a checkerboard. For each axis, laplace multiplies it by
/// −4 ÷ spacing², and advect by −2 |v| ÷ spacing. If such parts of a field's own rate multiply it by −g in
/// all, a step of Euler's multiplies it by 1 − g dt. So it grows once dt passes 2 ÷ g; with RK4, 2.785 ÷ g.
/// This is von Neumann's analysis.
class Stability {
public:
    Stability(const Model& model, const Scheme& scheme);

    struct Limit {
        double dt;
        std::string cause; ///< "diffusion of u"
        bool isCertain; ///< Otherwise g differs from cell to cell, and this is for the largest that was seen.
    };
    /// The shortest of all fields'. Where g varies, it looks everywhere, or else at the row that was worst
    /// before and at others with about 16,000 cells in all.
    std::optional<Limit> limitIn(const fields::State& state, const Inputs& inputs, bool looksEverywhere,
                                 const Machine& machine);

private:
    std::vector<double> leastInCells(const fields::State& state, const Inputs& inputs, bool looksEverywhere);

    Scheme scheme_;
    Calculation gains_; ///< −g, for each of causes_.
    std::vector<std::string> causes_;
    std::unique_ptr<Evaluator> evaluator_;
    int worstRow_ = 0; ///< By z, and then by y.
};

/// A round number a little below the limit.
double safeStepBelow(double limit);

} // namespace cellarium::equations
