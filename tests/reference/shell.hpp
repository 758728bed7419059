#pragma once

#include <string>
#include <string_view>

/// Running other programs.
namespace cellarium::reference {

/// What a shell command prints.
std::string outputOf(const std::string& command);

/// Any text as one word of a command.
std::string shellWord(std::string_view text);

} // namespace cellarium::reference
