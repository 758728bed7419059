#include "life/formats/rule_files/rule_file_reader.hpp"

#include "base/naming_source.hpp"
#include "base/text.hpp"
#include "base/text_input.hpp"
#include "image/ramp.hpp"
#include "life/formats/rule_files/icon_section.hpp"
#include "life/formats/rule_files/rule_sections.hpp"
#include "life/rules/notation/rule_notation.hpp"
#include "life/rules/states.hpp"

#include <fmt/format.h>

namespace cellarium::life {
namespace {

/// Lines that are neither a state's colour nor a gradient are remarks.
void readColours(RuleLines& lines, RuleFile& file) {
    const int states = file.tree.states;
    file.colours.resize(states);
    for (std::string_view line; !(line = lines.nextLine()).empty();) {
        std::vector<std::uint8_t> numbers;
        for (const std::string_view word : wordsOf(line)) {
            const std::int64_t number = parseWhole(word).value_or(-1);
            if (number < 0 || number > 255) {
                break;
            }
            numbers.push_back(static_cast<std::uint8_t>(number));
        }
        if (numbers.size() >= 6) {
            for (int state = 1; state < states; ++state) {
                file.colours[state] =
                    blend({numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]},
                          (state - 1.0) / std::max(states - 2, 1));
            }
        } else if (numbers.size() >= 4 && numbers[0] < states) {
            file.colours[numbers[0]] = Rgb{numbers[1], numbers[2], numbers[3]};
        }
    }
}

void readNames(RuleLines& lines, RuleFile& file) {
    file.names.resize(file.tree.states);
    for (std::string_view line; !(line = lines.nextLine()).empty();) {
        const std::size_t gap = std::min(line.find_first_of(" \t"), line.size());
        if (const auto state = parseWhole(line.substr(0, gap));
            state && *state >= 0 && *state < file.tree.states) {
            file.names[*state] = trimmed(line.substr(gap));
        }
    }
}

void requireEmptySpace(const StateTree& tree) {
    if (const int state = tree.next([](NineCells) { return 0; }); state != 0) {
        throw Error(fmt::format(
            "the rule turns empty space into state {}, and rule files that do are not supported", state));
    }
}

} // namespace

void addRuleLine(std::string& text, std::string_view line) {
    if (text.size() + line.size() >= maximumRuleFileSize) {
        throw LimitError(fmt::format("a rule file may be at most {}", byteSize(maximumRuleFileSize)));
    }
    text.append(line).push_back('\n');
}

std::string readRuleText(std::istream& input, const std::string& source, const Progress& progress) {
    return namingSource(source, [&] {
        Progress reading = progress.quietPart();
        TextInput lines(input, reading);
        std::string text;
        for (lines.advance(); !lines.ended(); lines.advance()) {
            addRuleLine(text, lines.line());
        }
        return text;
    });
}

std::string_view nameInRuleText(std::string_view text) {
    constexpr std::string_view tag = "@RULE";
    const std::size_t start = text.find(tag);
    if (start == std::string_view::npos) {
        return {};
    }
    const auto words = wordsOf(text.substr(start, text.find('\n', start) - start).substr(tag.size()), " \t");
    return words.empty() ? std::string_view() : ruleFileName(words.front());
}

bool hasSection(std::string_view text, std::string_view section) {
    return RuleLines(text).findSection({section}).has_value();
}

RuleFile readRuleFile(std::string name, std::string text, const std::string& source, WorkContext context) {
    RuleFile file{std::move(name), std::move(text)};
    RuleLines lines(file.text);
    const auto readTree = [&] {
        const auto section = lines.findSection({"@TABLE", "@TREE"});
        if (!section) {
            throw Error("the rule has neither a @TABLE nor a @TREE");
        }
        return section == "@TABLE" ? readTableSection(lines, context) : readTreeSection(lines, context);
    };
    file.tree = namingSource(source, readTree, [&] { return lines.number(); });
    namingSource(source, [&] { requireEmptySpace(file.tree); });
    if (lines = RuleLines(file.text); lines.findSection({"@COLORS"})) {
        readColours(lines, file);
    }
    if (lines = RuleLines(file.text); lines.findSection({"@NAMES"})) {
        readNames(lines, file);
    }
    file.icons = readIcons(file.text);
    return file;
}

} // namespace cellarium::life
