#pragma once

#include "equations/compiler/machine_code.hpp"

namespace cellarium::equations {

/// When dt last changed. The time is counted from there, so that it gathers no rounding errors.
struct Clock {
    std::int64_t step = 0;
    double time = 0;
};

/// The numbers that a Program runs with. Changing them compiles nothing.
struct Inputs {
    std::vector<double> values; ///< By inputs::.
    std::uint64_t seed = 0;
    Clock clock;

    /// To 14 digits, so that three steps of 0.3 reach 0.9.
    [[nodiscard]] double timeAt(std::int64_t step) const;
};

/// A uniform value as the cells get it: rounded, and 0 if it is subnormal.
float asFloat(double value);

/// A Calculation as machine code for one instruction set.
class Program {
public:
    Program(Calculation calculation, const Scheme& scheme, int fieldCount, simd::Isa isa);

    [[nodiscard]] const Scheme& scheme() const { return scheme_; }
    [[nodiscard]] const Stages& stages() const { return stages_; }
    [[nodiscard]] Kernel kernel(std::size_t stage) const { return code_.kernels[stage]; }
    /// The furthest that a result looks along each axis, through all stages.
    [[nodiscard]] Offset reach() const { return reach_; }

    /// Writes the words that the kernels take in one step: see Stages::uniforms.
    void writeWords(const Inputs& inputs, std::int64_t step, std::span<std::uint32_t> words);

private:
    Graph graph_;
    Scheme scheme_;
    Stages stages_;
    MachineCode code_;
    Offset reach_{};
    std::vector<double> evaluatedFor_;
    std::vector<double> values_; ///< By node, for the uniform ones.
};

} // namespace cellarium::equations
