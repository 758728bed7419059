#pragma once

#include <string>

/// The rule files of von Neumann's universal constructor and of two successors, in Golly's numbering.
namespace cellarium::life {

std::string vonNeumannRuleText();
/// Renato Nobili's, in which signals can cross.
std::string nobiliRuleText();
/// Tim Hutton's, in which one wire can build and retract, the same in every direction.
std::string huttonRuleText();

} // namespace cellarium::life
