// The two formats that draw each cell as a letter: plaintext and Life 1.05.

#include "base/text.hpp"
#include "life/formats/formats.hpp"
#include "life/formats/pasted_text.hpp"

#include <fmt/core.h>
#include <utility>

namespace cellarium::life {
namespace {

constexpr bool drawsLiveCell(char letter) {
    return (static_cast<int>((letter | ('o' ^ 'O')) == 'o') | static_cast<int>(letter == '*')) != 0;
}

bool isDrawnRow(std::string_view text) {
    unsigned cells = 0;
    for (const char letter : text) {
        cells += static_cast<unsigned>(letter == '.') + static_cast<unsigned>(drawsLiveCell(letter));
    }
    return cells == text.size();
}

void addDrawnRow(PatternDraft& draft, Point start, std::string_view row) {
    while (!row.empty()) {
        const std::int64_t first = start.x & (Block::side - 1);
        const std::string_view part = row.substr(0, Block::side - first);
        std::uint64_t bits = 0;
        for (std::size_t i = part.size(); i-- > 0;) {
            bits = bits << 1 | static_cast<std::uint64_t>(part[i] != '.');
        }
        draft.addWord({start.x - first, start.y}, bits << first);
        start.x += std::ssize(part);
        row.remove_prefix(part.size());
    }
}

enum class EmptyLine { IsDeadRow, IsNothing };

Shape readDrawnRows(TextInput& input, PatternDraft& draft, EmptyLine emptyLine) {
    Point corner;
    Point cell;
    bool begun = false;
    for (; !input.ended(); input.advance()) {
        const BareLine line = bare(input);
        if (line.isRemark() && input.startsLine()) {
            draft.takeRemark(bare(input.line()).text);
            continue;
        }
        if (!isDrawnRow(line.text)) {
            stopAtProse(input, draft, isDrawnRow, "a row of cells, in which . is dead and O or * is alive");
            break;
        }
        if (const auto blockCorner = draft.takeBlockCorner()) {
            cell = corner = *blockCorner;
        }
        addDrawnRow(draft, cell, line.text);
        cell.x += std::ssize(line.text);
        begun |= !line.text.empty();
        if (input.endsLine() && (cell.x != corner.x || emptyLine == EmptyLine::IsDeadRow)) {
            cell = {corner.x, cell.y + 1};
        }
        if (line.closes && begun) {
            readAfterPattern(input, draft, {});
            break;
        }
    }
    return draft.takeCells();
}

} // namespace

Shape readPlaintext(TextInput& input, PatternDraft& draft) {
    return readDrawnRows(input, draft, EmptyLine::IsDeadRow);
}

Shape readLife105(TextInput& input, PatternDraft& draft) {
    return readDrawnRows(input, draft, EmptyLine::IsNothing);
}

void requireFitForPlaintext(const Box& bounds) {
    constexpr std::int64_t maximumArea = 1'000'000'000;
    if (bounds.width * bounds.height > maximumArea) {
        throw LimitError(fmt::format("The pattern covers more than {} cells, too many for plaintext. "
                                     "Save it as RLE (.rle) or macrocell (.mc).",
                                     grouped(maximumArea)));
    }
}

void writePlaintext(TextOutput& output, const Pattern& pattern) {
    const Box box = pattern.cells.bounds().value_or(Box{});
    requireFitForPlaintext(box);
    if (pattern.notes.name.empty()) {
        output.write("!Name:\n"); // Readers know the format by its first line.
    }
    writeNotes(output, pattern.notes, {"!Name: ", "!Author: ", "! "});
    Point cell;
    // An empty row gets a dot, because Golly skips empty lines.
    const auto endRow = [&] {
        output.write(std::exchange(cell.x, 0) == 0 ? ".\n" : "\n");
        ++cell.y;
    };
    const Shape cells = withinRectRange(pattern.cells, output);
    const Rect bounds = clipped(cells.bounds().value_or(Box{}));
    forEachWord(cells, output, [&](Point start, std::uint64_t bits, const Block&) {
        start = start - Point{bounds.x, bounds.y};
        if (start.x < 0) {
            bits >>= -std::exchange(start.x, 0);
        }
        while (cell.y < start.y) {
            endRow();
        }
        output.repeat('.', start.x - cell.x);
        cell.x = start.x + Block::side - std::countl_zero(bits);
        char* end = output.room();
        for (; bits != 0; bits >>= 1) {
            *end++ = ".O"[bits & 1];
        }
        output.commit(end);
    });
    endRow();
}

} // namespace cellarium::life
