// The format of Mirek's Cellebration.
#include "base/text.hpp"
#include "life/formats/formats.hpp"
#include "life/formats/pasted_text.hpp"
#include "life/formats/run_decoder.hpp"

#include <fmt/format.h>

namespace cellarium::life {
namespace {

struct MCellHeader {
    std::string game;
    std::string rule;
    std::string gollyRule; ///< Golly's name for it, which wins.
    std::string board;
    bool wraps = false;

    [[nodiscard]] std::string ruleWithBounds() const {
        const std::string kind = lowerCase(game);
        if (gollyRule.empty() && !kind.empty() && kind != "life" && kind != "generations" &&
            kind != "larger than life") {
            throw Error(fmt::format("MCell's game {} is not supported, unless a #GOLLY line names its rule",
                                    excerpt(game)));
        }
        const std::string& name = gollyRule.empty() ? rule : gollyRule;
        if (board.empty()) {
            return name;
        }
        const std::string folded = lowerCase(board);
        const auto sides = split(folded, 'x');
        if (sides.size() != 2 || !parseWhole(sides[0]) || !parseWhole(sides[1])) {
            throw Error(fmt::format("the board {} is not written like 80x60", excerpt(board)));
        }
        return fmt::format("{}:{}{},{}", name, wraps ? 'T' : 'P', trimmed(sides[0]), trimmed(sides[1]));
    }
};

} // namespace

Shape readMCell(TextInput& input, PatternDraft& draft) {
    MCellHeader header;
    RunDecoder decoder(draft, {}, 'a');
    bool begun = false;
    for (; !input.ended(); input.advance()) {
        const std::string_view line = bare(input.line()).text;
        const std::size_t gap = std::min(line.find_first_of(" \t"), line.size());
        const std::string tag = lowerCase(line.substr(0, gap));
        const std::string_view value = trimmed(line.substr(gap));
        if (tag == "#l") {
            if (!std::exchange(begun, true)) {
                draft.setHeaderRule(header.ruleWithBounds());
            }
            decoder.decode(value);
        } else if (tag == "#d") {
            draft.addComment(value);
        } else if (tag == "#game") {
            header.game = value;
        } else if (tag == "#rule") {
            header.rule += value;
        } else if (tag == "#golly") {
            header.gollyRule = value;
        } else if (tag == "#board") {
            header.board = value;
        } else if (tag == "#wrap") {
            header.wraps = value == "1";
        }
    }
    if (!begun) {
        draft.setHeaderRule(header.ruleWithBounds());
    }
    decoder.finish();
    Shape cells = draft.takeCells();
    const auto box = cells.bounds();
    if (!box || !draft.grid().isFinite()) {
        return cells;
    }
    // In the middle of the board, rounded as MCell does.
    const Rect board = draft.grid().area();
    const auto margin = [](std::int64_t side, const BigInt& size) {
        return size > side ? BigInt(0) : (side + 1 - size) / 2;
    };
    return cells.translated(board.x + margin(board.width, box->width),
                            board.y + margin(board.height, box->height), draft.context());
}

} // namespace cellarium::life
