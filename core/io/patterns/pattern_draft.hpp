#pragma once

#include "io/patterns/pattern_file.hpp"
#include "io/patterns/rule_text.hpp"
#include "io/patterns/text_input.hpp"

namespace cellarium::io {

/// A pattern while it is being read: what the formats have in common, and the limits that they share.
class PatternDraft {
public:
    /// Cells in a file that lists them, unlike macrocell, lie within this distance of the origin.
    static constexpr std::int64_t reach = std::int64_t{1} << 60;
    static constexpr std::size_t maximumNotesSize = std::size_t{16} << 20;

    PatternDraft(const TextInput& input, std::size_t memoryBudget)
        : input_(input), memoryBudget_(memoryBudget) {}

    /// Takes a line that starts with '#' or '!'.
    void takeRemark(std::string_view line);
    void addComment(std::string_view text);
    /// A header's rule wins over any in a remark.
    void setHeaderRule(std::string_view text);
    void warn(std::string sentence) { warnings_.push_back(std::move(sentence)); }
    /// For LifeHistory's state 6.
    void warnOfKillerCells();

    [[nodiscard]] const RuleText& rule() const { return rule_; }
    [[nodiscard]] std::size_t memoryBudget() const { return memoryBudget_; }
    /// From #CXRLE.
    [[nodiscard]] const std::optional<Position>& position() const { return position_; }
    /// Gives the position of a "#P x y" once.
    std::optional<Point> takeBlockCorner();

    /// As in BlockMap, but within the memory budget, and in proportion to the file's size.
    void addWord(Point start, std::uint64_t bits);
    void addRun(Point start, std::int64_t length);
    life::Shape takeCells() { return life::Shape(std::move(blocks_)); }

    /// Drops the cells beyond the grid's edges.
    PatternRead finish(const life::Shape& cells);

private:
    void takeExtension(std::string_view fields);
    void takeRule(std::string_view text);
    void takeText(std::string& field, std::string_view text);
    void takeDescription(std::string_view text);
    void requireBlocks(std::size_t count) const;

    const TextInput& input_;
    std::size_t memoryBudget_;
    life::BlockMap blocks_;
    RuleText rule_;
    bool headerHasRule_ = false;
    std::optional<Position> position_;
    std::optional<Point> blockCorner_;
    BigInt generation_;
    Notes notes_;
    std::size_t notesSize_ = 0;
    std::vector<std::string> warnings_;
};

/// Two whole numbers, with space or a comma between them. Throws a LimitError for those out of reach.
std::optional<Point> parseCoordinates(std::string_view text);

} // namespace cellarium::io
