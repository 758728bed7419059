#include "life/formats/rule_files/rule_sections.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

namespace cellarium::life {

std::string_view RuleLines::peek() const {
    return trimmed(rest_.substr(0, rest_.find('\n')));
}

std::string_view RuleLines::take() {
    const std::string_view line = peek();
    rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size() - 1) + 1);
    ++number_;
    return line;
}

std::optional<std::string_view> RuleLines::findSection(std::initializer_list<std::string_view> sections) {
    while (!rest_.empty()) {
        if (const std::string_view line = take(); line.starts_with('@')) {
            const std::string_view section = line.substr(0, line.find_first_of(" \t"));
            if (std::ranges::find(sections, section) != sections.end()) {
                return section;
            }
        }
    }
    return std::nullopt;
}

std::string_view RuleLines::nextWholeLine() {
    while (!rest_.empty() && !peek().starts_with('@')) {
        if (const std::string_view line = take(); !line.empty() && !line.starts_with('#')) {
            return line;
        }
    }
    return {};
}

std::string_view RuleLines::nextLine() {
    const std::string_view line = nextWholeLine();
    return trimmed(line.substr(0, line.find('#')));
}

std::vector<std::string_view> wordsOf(std::string_view line, std::string_view separators) {
    std::vector<std::string_view> words;
    for (auto start = line.find_first_not_of(separators); start != std::string_view::npos;
         start = line.find_first_not_of(separators, start + words.back().size())) {
        words.push_back(line.substr(start, line.find_first_of(separators, start) - start));
    }
    return words;
}

int wholeBetween(std::string_view word, std::string_view what, int least, int most) {
    const auto value = parseWhole(word);
    if (!value || *value < least || *value > most) {
        throw Error(
            fmt::format("{} must be from {} to {}, not {}", what, least, grouped(most), excerpt(word)));
    }
    return static_cast<int>(*value);
}

} // namespace cellarium::life
