#include "life/formats/bare_line.hpp"

#include "base/text.hpp"

#include <array>

namespace cellarium::life {
namespace {

constexpr std::array<std::string_view, 4> htmlLineBreaks{"<br>", "<br/>", "<br />", "<BR>"};

std::string_view withoutTrailingSpace(std::string_view text) {
    while (text.ends_with(' ') || text.ends_with('\t') || text.ends_with(noBreakSpace)) {
        text.remove_suffix(text.ends_with(noBreakSpace) ? noBreakSpace.size() : 1);
    }
    return text;
}

} // namespace

std::string_view unindented(std::string_view text) {
    while (true) {
        if (text.starts_with(' ') || text.starts_with('\t') || text.starts_with('>')) {
            text.remove_prefix(1);
        } else if (text.starts_with(noBreakSpace)) {
            text.remove_prefix(noBreakSpace.size());
        } else {
            return text;
        }
    }
}

BareLine bare(std::string_view line) {
    BareLine result{unindented(line)};
    std::string_view& text = result.text;
    const bool tagged = holds(text, "[") || holds(text, "<") || holds(text, "`");
    if (tagged && !result.isRemark()) {
        for (const std::string_view opening : {"[code]", "<pre>", "<code>"}) {
            if (const auto start = lowerCase(text).find(opening); start != std::string_view::npos) {
                text = unindented(text.substr(start + opening.size()));
                result.opens = true;
            }
        }
        if (!holdsOnly(text, "`")) {
            text.remove_prefix(text.find_first_not_of('`'));
        }
    }
    if (tagged && !result.isRemark()) {
        for (const std::string_view closing : {"[/code]", "</pre>", "</code>", "`"}) {
            if (const auto end = lowerCase(text).find(closing); end != std::string_view::npos) {
                text = text.substr(0, end);
                result.closes = true;
            }
        }
    }
    if (tagged) {
        for (const std::string_view lineBreak : htmlLineBreaks) {
            text = withoutTrailingSpace(text);
            text.remove_suffix(text.ends_with(lineBreak) ? lineBreak.size() : 0);
        }
    }
    text = withoutTrailingSpace(text);
    return result;
}

BareLine bare(const TextInput& input) {
    if (!input.endsLine()) {
        return {input.startsLine() ? unindented(input.piece()) : input.piece()};
    }
    return bare(input.piece());
}

std::string withPlainSpaces(std::string_view text) {
    std::string plain = replaced(text, noBreakSpace, " ");
    for (const std::string_view lineBreak : htmlLineBreaks) {
        plain = replaced(plain, lineBreak, " ");
    }
    return plain;
}

} // namespace cellarium::life
