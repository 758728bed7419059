#pragma once

#include "life/rules/notation/rule_spelling.hpp"
#include "life/rules/rule_definition.hpp"

#include <optional>

/// The families of rules. Each gives nothing for a rule that is not of its kind, and throws an Error for one
/// that is but has a mistake.
namespace cellarium::life {

/// "B3/S23", "23/3", "B2/S34H", "B2/S013V" and, with Hensel's letters, "B2-a/S12".
std::optional<RuleDefinition> readBirthSurvivalRule(const RuleSpelling& spelling);
/// The table must be one that this notation can spell.
std::string birthSurvivalText(const RuleTable& table, NineCells neighbours);
/// For an arrangement of the eight neighbours; 0 if none or all are alive.
char henselLetterOf(NineCells live);

/// Golly takes the cells of a hexagonal MAP in one order for a rule of two states, and in another for more.
enum class MapOrder { TwoStates, ManyStates };

/// "MAP" and a whole table in base64.
std::optional<RuleDefinition> readMapRule(const RuleSpelling& spelling, MapOrder order);
std::string mapText(const RuleTable& table, NineCells neighbours, MapOrder order);

/// "W110": a row of cells draws its history downwards.
std::optional<RuleDefinition> readWolframRule(const RuleSpelling& spelling);

/// One of the three above with a count of states: "345/2/4", "B2/S345/C4", "g4b2s345", "MAP…/3".
std::optional<RuleDefinition> readGenerationsRule(const RuleSpelling& spelling);

/// "R5,C0,M1,S34..58,B34..45,NM", "R5,C2,S33-57,B34-45", "5,34,45,34,58" and "r5b34t45s34t58".
std::optional<RuleDefinition> readSumRule(const RuleSpelling& spelling);

/// Reads what follows the N of a Larger than Life or HROT rule, from `first` to the end, into the weights and
/// state values of the definition's SumRule. Its range and states must be known. Returns the canonical
/// spelling.
std::string readNeighbourhood(const RuleSpelling& spelling, std::size_t first, RuleDefinition& definition);

/// The weights of a neighbourhood that is named by one lower-case letter or sign; empty for any other.
std::vector<int> weightsOfShape(char letter, int range);

} // namespace cellarium::life
