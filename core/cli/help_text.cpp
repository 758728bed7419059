#include "cli/help_text.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

namespace cellarium::cli {
namespace {

constexpr std::string_view usageExamples = R"(Examples:
  cellarium-cli life acorn.rle --steps 5206 --out after.rle
  cellarium-cli desert --seed 7 --steps 3000 --every 100 --out means.csv --json
  cellarium-cli run.cellarium --steps 1e6 --checkpoint 60 --out run.cellarium
  cellarium-cli search --seed mine --soups 1e5 --out mine.json
  cellarium-cli desert --help
)";

/// A name, and beside it a description in lines of up to 100 columns.
std::string helpRow(std::string_view name, std::string_view description) {
    constexpr std::size_t indent = 28;
    constexpr std::size_t width = 100;
    std::string row = fmt::format("  {:{}}", name, indent - 3);
    std::size_t column = row.size() < indent ? row.size() : width;
    for (const std::string_view word : split(description, ' ')) {
        if (column + 1 + word.size() > width) {
            row += '\n' + std::string(indent - 1, ' ');
            column = indent - 1;
        }
        row.append(" ").append(word);
        column += 1 + word.size();
    }
    return row + '\n';
}

} // namespace

std::string helpOf(const CLI::App* command, const std::string& name, CLI::AppFormatMode /*mode*/) {
    std::string operands;
    std::string operandRows;
    std::string optionRows;
    for (const std::string& group : command->get_groups()) {
        std::string rows;
        for (const CLI::Option* option :
             command->get_options([&](const CLI::Option* each) { return each->get_group() == group; })) {
            const std::string flag = option->get_name(false, true);
            if (option->get_positional()) {
                operands += option->get_required() ? " FILE" : " [FILE]";
                operands += option->get_expected_max() > 1 ? "..." : "";
                operandRows += '\n' + helpRow("FILE", option->get_description());
            } else {
                rows += helpRow(flag + ' ' + option->get_type_name(), option->get_description());
            }
        }
        optionRows += rows.empty() ? "" : fmt::format("\n{}:\n{}", group, rows);
    }
    std::string commandRows;
    for (const CLI::App* other : command->get_subcommands({})) {
        commandRows += helpRow(other->get_name(), other->get_description());
    }
    return fmt::format("{}\nUsage: {} [OPTIONS]{}\n{}{}{}", command->get_description(), name,
                       commandRows.empty() ? operands : " COMMAND", operandRows, optionRows,
                       commandRows.empty() ? ""
                                           : fmt::format("\nCommands:\n{}\n{}", commandRows, usageExamples));
}

} // namespace cellarium::cli
