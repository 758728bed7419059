#pragma once

#include "base/work_context.hpp"
#include "life/rules/rule.hpp"

#include <filesystem>
#include <span>
#include <string_view>

namespace cellarium::life {

/// Where to look for a rule's file, before the rules that we ship and those of an installed Golly.
struct RuleSources {
    std::vector<std::string> texts; ///< Whole rule files. They come first.
    std::vector<std::filesystem::path> folders;
};

/// The rule of this spelling or name, without a grid suffix. Throws an Error that says what is wrong or where
/// it looked, or Cancelled.
///
/// A user's file wins over a well-known name. A rule whose name would be read as something else is then
/// called "Name.rule".
Rule findRule(std::string_view text, const RuleSources& sources, WorkContext context);

/// What a pattern's file calls the rule. That is without ".rule", as other programs expect, unless findRule()
/// would then look for no file.
std::string_view nameInPatterns(const Rule& rule);

/// Whether findRule() finds this very rule by its name, without any sources.
bool isInstalled(const Rule& rule);

/// A rule file that is built in.
struct ShippedRule {
    std::string_view name;
    std::string (*text)();
    std::string_view formerName; ///< Which some pattern files still give, or empty.
};

std::span<const ShippedRule> shippedRules();

} // namespace cellarium::life
