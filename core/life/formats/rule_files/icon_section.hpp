#pragma once

#include "image/image.hpp"
#include "life/rules/rule_file.hpp"

#include <span>
#include <string_view>

namespace cellarium::life {

/// Icons are not drawn smaller than this, in pixels.
inline constexpr int smallestIcon = 7;

/// The @ICONS of a rule file's text, or the line and cause of a fault in them.
RuleIcons readIcons(std::string_view ruleText);

/// A square of `side` pixels for each state that has a colour, from 0 at the top. Empty without any icons.
Image iconSheet(const RuleIcons& icons, std::span<const Rgb> colours, int side);

} // namespace cellarium::life
