#pragma once

#include "gui/shell/workspace.hpp"
#include "life/rules/transitions.hpp"

/// What the ways to choose a rule have in common.
namespace cellarium::gui {

/// The rule that the frame shows; empty if it comes from a file.
std::optional<life::Rule> builtInRuleOf(const Session& session);
/// Of that rule; empty if it has none.
std::optional<life::RuleTransitions> transitionsOf(const Session& session);

/// For the rules that are picked by chance. Only the window's thread may use it.
std::mt19937_64& chanceOfRules();

/// One undo step. The rule, and the one that it replaces, become recent ones.
void chooseRule(Workspace& workspace, const QString& label, const std::string& rule,
                const Session::Completion& done = {});

} // namespace cellarium::gui
