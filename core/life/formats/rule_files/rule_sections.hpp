#pragma once

#include "base/work_context.hpp"
#include "life/rules/rule_file.hpp"

namespace cellarium::life {

/// The lines of a rule file, section by section.
class RuleLines {
public:
    explicit RuleLines(std::string_view text) : rest_(text) {}

    /// Moves into the next of these sections, such as "@TABLE", and gives its name.
    std::optional<std::string_view> findSection(std::initializer_list<std::string_view> sections);
    /// The section's next line that holds anything, without its # comment. Empty at the section's end.
    std::string_view nextLine();
    /// The same, where only a whole line can be a comment.
    std::string_view nextWholeLine();
    /// Of the line that was last given, from 1.
    [[nodiscard]] std::int64_t number() const { return number_; }

private:
    [[nodiscard]] std::string_view peek() const;
    std::string_view take();

    std::string_view rest_;
    std::int64_t number_ = 0;
};

/// The words of a line, between any of the separators.
std::vector<std::string_view> wordsOf(std::string_view line, std::string_view separators = " \t,");
/// Throws an Error, which `what` begins, for anything else.
int wholeBetween(std::string_view word, std::string_view what, int least, int most);

/// Each reads one section. Their errors leave the place to the caller.
StateTree readTableSection(RuleLines& lines, WorkContext context);
StateTree readTreeSection(RuleLines& lines, WorkContext context);

} // namespace cellarium::life
