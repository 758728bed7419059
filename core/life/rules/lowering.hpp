#pragma once

#include "life/rules/rule.hpp"
#include "life/rules/rule_definition.hpp"
#include "life/rules/stencil.hpp"

#include <array>

/// From rules to what the kernels take.
namespace cellarium::life {

/// The stencils for two tables in which empty space stays empty, in the quickest form that can run both.
std::array<Stencil, 2> stencilsFor(const std::array<RuleTable, 2>& tables);

/// The tree, which only StateLaw::Tree needs, must outlive the result.
StateStencil stateStencilFor(const RuleDefinition& rule, const StateTree& tree);

/// Sets StateStencil::byteLevels, and returns what they point into.
std::vector<std::uint8_t> lowerToBytes(const StateTree& tree, StateStencil& stencil);

/// If the stencil's tree is a StateLaw::Choice, makes it one, and gives its two-state rule.
std::optional<RuleTable> lowerToChoice(const StateTree& tree, StateStencil& stencil);

/// A SumStencil, and what it points to.
class LoweredSumRule {
public:
    /// The rule must outlive it.
    explicit LoweredSumRule(const SumRule& rule);
    LoweredSumRule(const LoweredSumRule&) = delete;
    LoweredSumRule& operator=(const LoweredSumRule&) = delete;
    ~LoweredSumRule() = default;

    [[nodiscard]] const SumStencil& stencil() const { return stencil_; }

private:
    std::vector<SumStencil::Corner> corners_;
    std::array<std::vector<SumStencil::Interval>, 4> intervals_;
    SumStencil stencil_{};
};

constexpr Background backgroundIn(int phase, bool bornAlone, bool survivesAmongAll) {
    return {bornAlone && (survivesAmongAll || phase == 1), bornAlone && (survivesAmongAll || phase == 0)};
}

} // namespace cellarium::life
