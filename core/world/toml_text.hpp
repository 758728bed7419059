#pragma once

#include "base/text.hpp"
#include "world/stored_settings.hpp"

#include <algorithm>
#include <toml++/toml.h>

namespace cellarium {

/// What toml++ says of a line, in plainer words for the slips that are made most, all about quotes.
inline std::string plainTomlCause(std::string_view cause, std::string_view line) {
    if (holds(cause, "parsing string") && std::ranges::count(line, '"') % 2 == 1 && !holds(line, R"(""")")) {
        return "a closing quote is missing on this line";
    }
    const std::size_t equals = line.find('=');
    if (const std::string_view key = line.substr(0, equals);
        !holdsAny(key, "\"'#") && std::ranges::any_of(key, [](unsigned char byte) { return byte > '~'; })) {
        return "a key with letters beyond A to Z needs quotes, as in \"α\" = 1";
    }
    if (equals != std::string_view::npos && line.find_first_of("\"'[{") == std::string_view::npos &&
        !holds(cause, "redefine") && !holds(cause, "parsing key:") && !holds(cause, "expected '='")) {
        return "after = must come a number such as 0.5, or else a formula or a text in quotes";
    }
    return std::string(cause);
}

/// Users' TOML, for the targets that link toml++. Throws a MistakeInText.
inline toml::table parsedToml(std::string_view text) {
    // toml++ follows a dotted key such as a.b.c by recursion without a limit, so a very long one would
    // overflow the stack. This counts the dots that could be in keys, which are those before a line's last =
    // or ]. It adds them up over the file, since keys in nested tables nest further.
    constexpr int maximumDots = 2000;
    int number = 0;
    std::ptrdiff_t dots = 0;
    for (const std::string_view line : split(text, '\n')) {
        ++number;
        dots += std::ranges::count(line.substr(0, line.find_last_of("=]") + 1), '.');
        if (dots > maximumDots) {
            throw MistakeInText(number, 1, 1,
                                "the keys nest too deeply: dotted keys, such as a.b.c, may have " +
                                    grouped(maximumDots) + " dots in all");
        }
    }
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const toml::source_position place = error.source().begin;
        const std::vector<std::string_view> lines = split(text, '\n');
        const std::string_view line = place.line - 1 < lines.size() ? lines[place.line - 1] : "";
        throw MistakeInText(static_cast<int>(place.line), static_cast<int>(place.column), 1,
                            plainTomlCause(error.description(), line));
    }
}

} // namespace cellarium
