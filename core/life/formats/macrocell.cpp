#include "base/memory.hpp"
#include "base/text.hpp"
#include "life/formats/formats.hpp"
#include "life/formats/pasted_text.hpp"
#include "life/hash/macrocell_nodes.hpp"

#include <charconv>
#include <fmt/core.h>

namespace cellarium::life {
namespace {

constexpr int macrocellLeafSide = 1 << MacrocellNode::leafLevel;

MacrocellNode parseLeaf(std::string_view line) {
    MacrocellNode node;
    int x = 0;
    int y = 0;
    for (const char letter : line) {
        if (letter == '$') {
            x = 0;
            ++y;
        } else if ((letter == '.' || letter == '*') && x < macrocellLeafSide && y < macrocellLeafSide) {
            node.cells |= static_cast<std::uint64_t>(letter == '*') << (y * macrocellLeafSide + x++);
        } else {
            throw Error(fmt::format("{} is not a leaf: up to 8 rows of up to 8 . or *, each ended by $",
                                    excerpt(line)));
        }
    }
    return node;
}

MacrocellNode parseBranch(std::string_view line) {
    const char* next = line.data();
    const char* const end = next + line.size();
    bool valid = true;
    const auto take = [&](auto& value) {
        next = std::find_if(next, end, [](char letter) { return letter != ' ' && letter != '\t'; });
        const auto [stop, error] = std::from_chars(next, end, value);
        valid &= error == std::errc();
        next = stop;
    };
    MacrocellNode node;
    take(node.level);
    std::ranges::for_each(node.quarters, take);
    if (!valid || next != end) {
        throw Error(fmt::format("{} is not a node, which is a level and the numbers of four earlier nodes",
                                excerpt(line)));
    }
    return node;
}

/// A multi-state file builds up from squares of 2 × 2 states. This folds its three lowest levels into
/// the two-state leaves that the builder takes, and renumbers the nodes to match.
class StateFolder {
public:
    StateFolder(MacrocellBuilder& builder, const MemoryAccount& memory)
        : builder_(builder), nodes_(1, memory) {}

    void add(MacrocellNode node) {
        Folded folded{node.level};
        for (int quarter = 0; quarter < 4; ++quarter) {
            std::size_t& number = node.quarters[quarter];
            killers_ |= node.level == 1 && number == 6;
            const Folded part = node.level == 1 ? Folded{0, number % 2} : earlier(number, node.level - 1);
            if (node.level <= MacrocellNode::leafLevel) {
                folded.cells |= part.cells
                                << ((quarter / 2 * macrocellLeafSide + quarter % 2) << (node.level - 1));
            }
            number = part.number;
        }
        if (node.level >= MacrocellNode::leafLevel) {
            node.cells = folded.cells;
            builder_.add(node);
            folded.number = ++built_;
        }
        nodes_.push_back(folded);
    }

    /// Gives the builder a root that is smaller than a leaf, in the middle of one.
    void finish() {
        if (const Folded& root = nodes_.back(); root.level < MacrocellNode::leafLevel) {
            const int margin = (macrocellLeafSide - (1 << root.level)) / 2;
            builder_.add({MacrocellNode::leafLevel, root.cells << (margin * macrocellLeafSide + margin)});
        }
    }

    [[nodiscard]] bool sawKillers() const { return killers_; }

private:
    struct Folded {
        int level = 0;
        std::uint64_t cells = 0; ///< Up to a leaf's level, and laid out as in one.
        std::size_t number = 0;  ///< The builder's, from a leaf's level up.
    };

    [[nodiscard]] Folded earlier(std::size_t number, int level) const {
        if (level < 0 || number >= nodes_.size() || (number != 0 && nodes_[number].level != level)) {
            throw Error(fmt::format("node {} is not an earlier node of level {}", number, level));
        }
        return nodes_[number];
    }

    MacrocellBuilder& builder_;
    CountedVector<Folded> nodes_; ///< By the file's numbers.
    std::size_t built_ = 0;
    bool killers_ = false;
};

} // namespace

Shape readMacrocell(TextInput& input, PatternDraft& draft) {
    MacrocellBuilder builder(draft.context());
    std::optional<StateFolder> folder;
    std::size_t count = 0;
    int rootLevel = 0;
    int highestLevel = 0;
    for (; !input.ended(); input.advance()) {
        const BareLine line = bare(input.line());
        if (line.text.starts_with('#')) {
            draft.takeRemark(line.text);
        } else if (!line.text.empty()) {
            const bool leaf = std::string_view(".*$").find(line.text.front()) != std::string_view::npos;
            const MacrocellNode node = leaf ? parseLeaf(line.text) : parseBranch(line.text);
            if (count == 0 && !leaf && node.level == 1 && draft.rule().history) {
                folder.emplace(builder, draft.context().memory);
            }
            if (folder ? leaf : !leaf && node.level <= MacrocellNode::leafLevel) {
                throw Error(
                    fmt::format("{} mixes two-state and multi-state nodes, or the rule has only two states",
                                excerpt(line.text)));
            }
            ++count;
            draft.requireRoom(0);
            folder ? folder->add(node) : builder.add(node);
            rootLevel = node.level;
            highestLevel = std::max(highestLevel, node.level);
        }
        if (line.closes) {
            readAfterPattern(input, draft, {});
            break;
        }
    }
    if (rootLevel < highestLevel) {
        draft.warn("The last node is not the largest, so the file may be incomplete.");
    }
    if (folder) {
        folder->finish();
        if (folder->sawKillers()) {
            draft.warnOfKillerCells();
        }
    }
    return Shape(builder.finish());
}

void writeMacrocell(TextOutput& output, const Pattern& pattern) {
    output.write(fmt::format("[M2] (Cellarium)\n#R {}\n", ruleWithBounds(pattern.rule, pattern.grid)));
    if (pattern.generation != 0) {
        output.write(fmt::format("#G {}\n", pattern.generation.toString()));
    }
    writeNotes(output, pattern.notes, {"#N ", "#O ", "#C "});
    forEachMacrocellNode(pattern.cells, output.memory(), output.progress(), [&](const MacrocellNode& node) {
        char* end = output.room();
        if (node.level == MacrocellNode::leafLevel) {
            for (std::uint64_t rows = node.cells; rows != 0; rows >>= macrocellLeafSide) {
                for (std::uint64_t row = rows & 0xff; row != 0; row >>= 1) {
                    *end++ = ".*"[row & 1];
                }
                *end++ = '$';
            }
        } else {
            constexpr int longestNumber = 20;
            end = std::to_chars(end, end + longestNumber, node.level).ptr;
            for (const std::size_t quarter : node.quarters) {
                *end++ = ' ';
                end = std::to_chars(end, end + longestNumber, quarter).ptr;
            }
        }
        *end++ = '\n';
        output.commit(end);
    });
}

} // namespace cellarium::life
