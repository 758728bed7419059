#include "io/patterns/pattern_file.hpp"

#include "base/text.hpp"
#include "io/patterns/formats.hpp"
#include "io/patterns/pasted_text.hpp"
#include "life/analysis/apgcode.hpp"

#include <fmt/core.h>

namespace cellarium::io {
namespace {

life::Shape readApgcode(TextInput& input, PatternDraft& draft) {
    const std::string code(bare(input.line()).text);
    life::Shape cells = life::decodeApgcode(code);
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

life::Shape readCells(FoundFormat format, TextInput& input, PatternDraft& draft) {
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

std::vector<std::string> lossesIn(PatternFormat format, const life::Pattern& pattern) {
    std::vector<std::string> warnings;
    const bool plaintext = format == PatternFormat::Plaintext;
    const auto lose = [&](const std::string& what) {
        warnings.push_back(fmt::format("{} cannot keep {}; RLE and macrocell can.",
                                       plaintext ? "Plaintext" : "Life 1.06", what));
    };
    if (plaintext && (pattern.rule != life::Rule{} || pattern.grid.edges())) {
        lose("the rule " + ruleWithBounds(pattern.rule, pattern.grid));
    }
    if ((plaintext || format == PatternFormat::Life106) && pattern.generation != 0) {
        lose("the generation");
    }
    return warnings;
}

} // namespace

PatternRead readPattern(std::istream& input, const std::string& source, std::size_t memoryBudget,
                        Progress& progress) {
    std::optional<TextInput> text;
    const auto placed = [&](const Error& error) {
        return fmt::format("{}:{}: {}", source, std::max<std::int64_t>(text ? text->lineNumber() : 0, 1),
                           error.what());
    };
    try {
        text.emplace(input, progress);
        PatternDraft draft(*text, memoryBudget);
        const FoundFormat format = findPattern(*text, draft);
        PatternRead read = draft.finish(readCells(format, *text, draft));
        read.placed = draft.position() || format == FoundFormat::Life105 || format == FoundFormat::Life106 ||
                      format == FoundFormat::Macrocell;
        return read;
    } catch (const Cancelled&) {
        throw;
    } catch (const LimitError& error) {
        throw LimitError(placed(error));
    } catch (const Error& error) {
        throw Error(placed(error));
    }
}

std::optional<PatternEncoding> patternEncodingFor(std::string_view fileName) {
    constexpr std::pair<std::string_view, PatternFormat> endings[] = {{".rle", PatternFormat::Rle},
                                                                      {".cells", PatternFormat::Plaintext},
                                                                      {".lif", PatternFormat::Life106},
                                                                      {".mc", PatternFormat::Macrocell}};
    std::string name = lowerCase(fileName);
    const bool gzipped = name.ends_with(".gz");
    name.resize(name.size() - (gzipped ? 3 : 0));
    for (const auto& [ending, format] : endings) {
        if (name.ends_with(ending)) {
            return PatternEncoding{format, gzipped};
        }
    }
    return std::nullopt;
}

std::vector<std::string> writePattern(std::ostream& output, const life::Pattern& pattern,
                                      PatternEncoding encoding, Progress& progress) {
    TextOutput text(output, encoding.gzipped, progress);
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
    return lossesIn(encoding.format, pattern);
}

} // namespace cellarium::io
