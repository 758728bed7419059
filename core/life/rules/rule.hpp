#pragma once

#include "base/function_ref.hpp"
#include "life/rules/rule_file.hpp"
#include "life/rules/states.hpp"
#include "life/rules/stencil.hpp"

#include <cellarium/big_int.hpp>

#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace cellarium::life {

struct RuleDefinition;

/// Under B0, the cells that are kept are those that differ from the background. These say whether the
/// background is alive before the step from a phase, and after it.
struct Background {
    bool before;
    bool after;
};

/// A rule of any family. It never changes, is cheap to copy, and may be read from any thread.
///
/// Where empty space would come alive (B0), "live" means "differs from the background", as in Golly. If the
/// background then dies again, it flashes, and the rule alternates between two *phases*.
class Rule {
public:
    /// Conway's B3/S23.
    Rule();
    explicit Rule(RuleFile file);

    /// Reads a rule or a well-known name, without a grid suffix: see rule_notation.hpp. findRule() reads the
    /// names of files too.
    static Rule parse(std::string_view text);
    /// Whether the text is for findRule() to look up.
    static bool namesFile(std::string_view text);

    /// By spelling and file: a MAP differs from the birth/survival rule with the same table.
    bool operator==(const Rule& other) const;

    /// The canonical spelling, such as "B3/S23", or the name of its file.
    [[nodiscard]] const std::string& toString() const;
    [[nodiscard]] bool isFromFile() const { return !fileText().empty(); }
    /// Empty unless it comes from a file.
    [[nodiscard]] const std::string& fileText() const;
    /// Whether a StateTree defines it, so that its states mean nothing to us but that 0 is empty space.
    [[nodiscard]] bool isTree() const;

    [[nodiscard]] int states() const;
    /// The binary digits that a state takes.
    [[nodiscard]] int digits() const { return digitsFor(states()); }
    /// By state. Both are empty for two states, whose colours come from the scheme. They last as long as this
    /// rule or any copy of it, and so do the stencils.
    [[nodiscard]] std::span<const Rgb> colours() const;
    [[nodiscard]] std::span<const std::string> names() const;
    [[nodiscard]] const RuleIcons& icons() const;

    /// How many cells away a cell can see.
    [[nodiscard]] int range() const;
    /// Those among the nearest eight.
    [[nodiscard]] NineCells neighbours() const;
    /// Whether the cell at this offset, which is not (0, 0), is a neighbour.
    [[nodiscard]] bool sees(int x, int y) const;
    [[nodiscard]] bool isHexagonal() const;

    /// Whether it is a History or Super rule, whose odd states are the live ones.
    [[nodiscard]] bool keepsHistory() const;
    /// The two-state rule of a History or Super rule. Any other is its own.
    [[nodiscard]] Rule base() const;
    /// The spelling of its History form, if it has one.
    [[nodiscard]] std::optional<std::string> historyText() const;
    /// A History or Super state as 1 for alive or 0 for dead. Other rules' states stay as they are.
    [[nodiscard]] int onlyLife(int state) const { return keepsHistory() ? state % 2 : state; }
    /// Whether the state counts towards the population.
    [[nodiscard]] bool isAlive(int state) const { return onlyLife(state) != 0; }
    /// The dying cells of a Generations rule count towards the population, but not as neighbours.
    [[nodiscard]] bool isLiveNeighbour(int state) const {
        return isTree() ? state != 0 : onlyLife(state) == 1;
    }
    /// What the cells of another rule become in this one. Leaving History, only live cells stay; and states
    /// that this rule lacks become its highest, as in Golly.
    [[nodiscard]] StateMap statesFrom(const Rule& other) const;

    [[nodiscard]] bool alternates() const;
    /// 1 if the rule alternates and the generation is odd, else 0.
    [[nodiscard]] int phaseAt(const BigInt& generation) const;
    [[nodiscard]] Background background(int phase) const;
    /// Who lives, as the rule is written, and so whatever the background. Not for one with a sumStencil().
    [[nodiscard]] const RuleTable& writtenTable() const;

    /// The next state of the cell at (0, 0), plainly worked out from the states at offsets from it.
    [[nodiscard]] int next(FunctionRef<int(int x, int y)> stateAt, int phase) const;

    /// Null unless it adds up a long range. Other rules have stencils instead.
    [[nodiscard]] const SumStencil* sumStencil() const;
    [[nodiscard]] Stencils stencilsFrom(int phase) const;

private:
    struct Data;

    explicit Rule(RuleDefinition definition);

    std::shared_ptr<const Data> data_;
};

} // namespace cellarium::life
