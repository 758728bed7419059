#pragma once

#include "image/image.hpp"

#include <span>
#include <string_view>

namespace cellarium::life {

/// Icons are not drawn smaller than this, in pixels.
inline constexpr int smallestIcon = 7;

/// The @ICONS of a rule file's text, in the rule's colours: a square of `side` pixels for each state, from 0
/// at the top. Empty if the file has none. Throws an Error with the line if they cannot be read.
Image readIcons(std::string_view ruleText, std::span<const Rgb> colours, int side);

} // namespace cellarium::life
