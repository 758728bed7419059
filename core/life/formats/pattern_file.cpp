#include "life/formats/pattern_file.hpp"

#include "base/naming_source.hpp"
#include "base/text.hpp"
#include "life/analysis/apgcode.hpp"
#include "life/formats/formats.hpp"
#include "life/formats/pasted_text.hpp"

#include <fmt/core.h>
#include <limits>

namespace cellarium::life {
namespace {

Shape readApgcode(TextInput& input, PatternDraft& draft) {
    const std::string code(bare(input.line()).text);
    Shape cells = decodeApgcode(code, draft.context().memory);
    draft.takeRemark("#N " + code);
    for (input.advance(); !input.ended(); input.advance()) {
        if (!bare(input).text.empty()) {
            draft.warn(
                fmt::format("The text after the apgcode, from line {} on, was skipped.", input.lineNumber()));
            readAfterPattern(input, draft, {});
        }
    }
    return cells;
}

Shape readCells(FoundFormat format, TextInput& input, PatternDraft& draft) {
    switch (format) {
    case FoundFormat::Rle:
        return readRle(input, draft);
    case FoundFormat::Plaintext:
        return readPlaintext(input, draft);
    case FoundFormat::Life105:
        return readLife105(input, draft);
    case FoundFormat::Life106:
        return readLife106(input, draft);
    case FoundFormat::Macrocell:
        return readMacrocell(input, draft);
    default:
        return readApgcode(input, draft);
    }
}

/// Golly holds the positions and counts of these formats in 32 bits, and does not notice when they overflow.
std::vector<std::string> warningsForOtherReaders(PatternFormat format, const Shape& cells) {
    constexpr std::int64_t largest = std::numeric_limits<std::int32_t>::max();
    if (format != PatternFormat::Rle && format != PatternFormat::Life106) {
        return {};
    }
    const Box box = cells.bounds().value_or(Box{});
    if (Box::between(-largest, -largest, largest, largest).contains(box) &&
        std::max(box.width, box.height) <= largest) {
        return {};
    }
    return {"The pattern's size or position passes 2^31 cells. Cellarium opens this file, but Golly and "
            "other programs with 32-bit coordinates will scramble it; macrocell (.mc) is safe."};
}

} // namespace

std::vector<std::string> lossesIn(PatternFormat format, const Pattern& pattern) {
    std::vector<std::string> warnings;
    const bool plaintext = format == PatternFormat::Plaintext;
    const auto lose = [&](const std::string& what) {
        warnings.push_back(fmt::format("{} cannot keep {}; RLE and macrocell can.",
                                       plaintext ? "Plaintext" : "Life 1.06", what));
    };
    if (plaintext && (pattern.rule != Rule{} || pattern.grid.edges())) {
        lose("the rule " + ruleWithBounds(pattern.rule, pattern.grid));
    }
    if ((plaintext || format == PatternFormat::Life106) && pattern.generation != 0) {
        lose("the generation");
    }
    return warnings;
}

PatternRead readPattern(std::istream& input, const std::string& source, const MemoryAccount& memory,
                        Progress& progress) {
    std::optional<TextInput> text;
    const auto readAll = [&] {
        text.emplace(input, progress);
        PatternDraft draft(*text, {memory, progress});
        const FoundFormat format = findPattern(*text, draft);
        PatternRead read = draft.finish(readCells(format, *text, draft));
        read.placed = draft.position() || format == FoundFormat::Life105 || format == FoundFormat::Life106 ||
                      format == FoundFormat::Macrocell;
        return read;
    };
    return namingSource(source, readAll,
                        [&] { return std::max<std::int64_t>(text ? text->lineNumber() : 0, 1); });
}

std::vector<std::string> writePattern(std::ostream& output, const Pattern& pattern, PatternEncoding encoding,
                                      const MemoryAccount& memory, Progress& progress) {
    TextOutput text(output, encoding.gzipped, memory, progress);
    switch (encoding.format) {
    case PatternFormat::Rle:
        writeRle(text, pattern);
        break;
    case PatternFormat::Plaintext:
        writePlaintext(text, pattern);
        break;
    case PatternFormat::Life106:
        writeLife106(text, pattern);
        break;
    case PatternFormat::Macrocell:
        writeMacrocell(text, pattern);
        break;
    }
    text.finish();
    progress.report(1);
    return warningsForOtherReaders(encoding.format, pattern.cells);
}

} // namespace cellarium::life
