#include "equations/language/model_text.hpp"

#include <algorithm>

namespace cellarium::equations {
namespace {

bool beginsCharacter(char byte) {
    return (byte & 0xc0) != 0x80;
}

} // namespace

ModelText::ModelText(std::string_view text) : text_(text) {
    for (std::size_t byte = 0; byte < text.size(); ++byte) {
        if (text[byte] == '\n') {
            lineStarts_.push_back(byte + 1);
        }
    }
}

MistakeInText ModelText::mistakeAt(const toml::source_region& region, const std::string& cause) const {
    return mistakeBetween(byteAt(region.begin), byteAt(region.end), cause);
}

MistakeInText ModelText::mistakeIn(const toml::value<std::string>& string, const FormulaError& error) const {
    const std::size_t opening = byteAt(string.source().begin);
    const std::string_view typed = text_.substr(opening, byteAt(string.source().end) - opening);
    // The value's bytes stand in the text in their order, unless an escape such as \t has made one.
    const auto typedAt = [&](std::size_t byteOfValue) {
        std::size_t at = typed.starts_with(R"(""")") || typed.starts_with("'''") ? 3 : 1;
        for (std::size_t byte = 0; byte <= byteOfValue && byte < string->size(); ++byte) {
            const std::size_t found = std::min(typed.find((*string)[byte], at), typed.find('\\', at));
            const bool isEscape = found < typed.size() && typed[found] == '\\' &&
                                  static_cast<unsigned char>((*string)[byte]) < ' ';
            const std::size_t place =
                isEscape ? found : std::min(typed.find((*string)[byte], at), typed.size());
            at = byte == byteOfValue ? place : place + (isEscape ? 2 : 1);
        }
        return opening + std::min(at, typed.size());
    };
    const std::size_t first = typedAt(error.where.start);
    return mistakeBetween(first, first + error.where.length, error.what());
}

std::size_t ModelText::byteAt(toml::source_position position) const {
    std::size_t byte = lineStarts_[std::clamp<std::size_t>(position.line, 1, lineStarts_.size()) - 1];
    for (toml::source_index column = 1; column < position.column && byte < text_.size();) {
        ++byte;
        column += byte == text_.size() || beginsCharacter(text_[byte]) ? 1 : 0;
    }
    return byte;
}

MistakeInText ModelText::mistakeBetween(std::size_t first, std::size_t end, const std::string& cause) const {
    const auto line = std::ranges::upper_bound(lineStarts_, first) - lineStarts_.begin();
    const auto characters = [&](std::size_t from, std::size_t to) {
        const std::string_view part = text_.substr(from, std::max(from, to) - from);
        return static_cast<int>(std::ranges::count_if(part.substr(0, part.find('\n')), beginsCharacter));
    };
    return {static_cast<int>(line), characters(lineStarts_[line - 1], first) + 1,
            std::max(characters(first, end), 1), cause};
}

} // namespace cellarium::equations
