#include "life/formats/pattern_list.hpp"

#include "base/hash.hpp"
#include "base/naming_source.hpp"
#include "base/text.hpp"
#include "life/formats/pasted_text.hpp"

#include <fmt/format.h>
#include <sstream>

namespace cellarium::life {
namespace {

constexpr std::size_t longestListedText = std::size_t{16} << 20;

bool holdsRleHeader(std::string_view text) {
    return holds(text, "=") && findRleHeader(text) != std::string_view::npos;
}

/// For text outside a pattern. It errs towards yes, because the reader explains a damaged RLE best.
bool mayBeRuns(std::string_view text) {
    return holdsAny(text, "$!") || (holdsOnly(text, "0123456789bo ") && holdsAny(text, "bo"));
}

bool startsWithLoneNumber(std::string_view text) {
    const std::size_t end = text.find_first_not_of("0123456789");
    return end > 0 && end < text.size() && holdsOnly(text.substr(end, 1), " \t");
}

bool holdsSecondApgcode(std::string_view text) {
    return holds(text.substr(std::min(text.find(','), text.size())), "_");
}

/// What is left of a fence of Markdown, or the first line of a census as a table, whose other lines start
/// with apgcodes.
bool onlyFramesPatterns(std::string_view text) {
    const std::string_view word = text.substr(std::min(text.find_first_not_of("\" "), text.size()));
    return holdsOnly(text, "`") || lowerCase(text) == "rle" ||
           lowerCase(word.substr(0, word.find_first_of("\" ,;\t"))) == "apgcode";
}

} // namespace

PatternRead ListedPattern::read(const std::string& source, const MemoryAccount& memory,
                                Progress& progress) const {
    if (!fault.empty()) {
        throwAt({source, line}, fault);
    }
    std::istringstream stream(text);
    return readPattern(stream, source, memory, progress, {}, line);
}

PatternList::PatternList(std::istream& stream, std::string source, Progress& progress)
    : source_(std::move(source)) {
    namingSource(source_, [&] {
        if (input_.emplace(stream, progress).isZipArchive()) {
            throw Error("this is a zip archive, and a list of patterns is text, plain or gzipped");
        }
    });
}

const ListedPattern* PatternList::peek(std::size_t passed) {
    while (whole_.size() <= passed && !input_->ended()) {
        readPiece();
    }
    return whole_.size() <= passed ? nullptr : &whole_[passed];
}

bool PatternList::hasPatternAtHand() {
    while (whole_.empty() && input_->hasLineAtHand()) {
        readPiece();
    }
    return !whole_.empty();
}

ListedPattern PatternList::take() {
    ListedPattern pattern = std::move(whole_.front());
    whole_.pop_front();
    ++taken_;
    // The step of the hash FNV-1a, with a scramble that marks the end of each pattern.
    constexpr std::uint64_t prime = 0x100000001b3;
    for (const char letter : pattern.text) {
        digest_ = letter == '\n' ? digest_ : (digest_ ^ static_cast<unsigned char>(letter)) * prime;
    }
    digest_ = scramble(digest_ + 1);
    return pattern;
}

void PatternList::readPiece() {
    const auto read = [&] {
        input_->advance();
        if (input_->ended()) {
            finishUnended();
            return;
        }
        std::string_view text = bare(*input_).text;
        if (taken_ == 0 && holds(text, {"\0", 1})) {
            throw Error("this is binary or UTF-16, and patterns are ASCII or UTF-8 text");
        }
        inComment_ = input_->startsLine() ? text.starts_with('#') : inComment_;
        // Only a header holds a pattern together across a gap, and a name starts the next in any case.
        const bool isGap = input_->startsLine() && (inComment_ || (text.empty() && input_->endsLine()));
        if (isGap && stage_ == Stage::Cells && (!hasHeader_ || text.starts_with("#N"))) {
            finishUnended();
        }
        if (inComment_) {
            append(text);
        }
        for (bool first = input_->startsLine(); !inComment_ && !text.empty(); first = false) {
            text = readPart(text, first);
        }
        if (input_->endsLine() && !open_.text.empty()) {
            append("\n");
        }
    };
    namingSource(source_, read, [&] { return std::max<std::int64_t>(input_->lineNumber(), 1); });
}

std::string_view PatternList::readPart(std::string_view text, bool startsLine) {
    const std::size_t end = text.find('!');
    const std::string_view part = text.substr(0, end == std::string_view::npos ? end : end + 1);
    const bool isOutside = stage_ == Stage::Comments;
    if (startsLine && holds(part, "_") && apgcodeLineIn(text)) {
        finishUnended();
        append(text);
        finish(holdsSecondApgcode(text) ? "it has several apgcodes, and each needs a line of its own" : "");
        return {};
    }
    if (holdsRleHeader(part)) {
        // A header may be wrapped before "y =" or "rule =".
        if (stage_ == Stage::Cells || part.starts_with('x') || part.starts_with('X')) {
            finishUnended();
        }
        stage_ = Stage::Header;
        hasHeader_ = true;
    } else if (isOutside && onlyFramesPatterns(text)) {
        return {};
    } else if (isOutside && (!mayBeRuns(part) || (end == 0 && text.size() > 1))) {
        append(text);
        open_.line = input_->lineNumber();
        finish(excerpt(text) + " is neither an RLE nor an apgcode");
        return {};
    } else {
        if (isOutside && startsWithLoneNumber(part)) {
            open_.fault = "it starts with a number and a space, which may be a label or a count of cells";
        }
        stage_ = Stage::Cells;
    }
    append(part);
    if (end == std::string_view::npos) {
        return {};
    }
    finish();
    // After a pattern, a line may hold a remark or a count.
    const std::string_view rest =
        text.substr(std::min(text.find_first_not_of(" \t,;", end + 1), text.size()));
    inComment_ = rest.starts_with('#');
    const std::string_view next = rest.substr(0, rest.find_first_of("! \t"));
    const bool isAnother = holdsRleHeader(rest.substr(0, rest.find('!'))) || holds(next, "$") ||
                           (mayBeRuns(next) && rest.substr(next.size()).starts_with('!'));
    return isAnother || !input_->endsLine() ? rest : std::string_view();
}

void PatternList::append(std::string_view text) {
    if (open_.text.empty()) {
        open_.line = input_->lineNumber();
    }
    if (open_.text.size() <= longestListedText) {
        open_.text += text;
    }
}

void PatternList::finish(std::string fault) {
    if (open_.text.size() > longestListedText) {
        open_.fault = fmt::format("a pattern in a list may take up to {}", byteSize(longestListedText));
    } else if (open_.text.starts_with(zipSignature)) {
        open_.fault = "a zip archive starts here, and a list of patterns is text";
    } else if (!fault.empty()) {
        open_.fault = std::move(fault);
    }
    hasHeader_ = false;
    whole_.push_back(std::exchange(open_, {}));
    stage_ = Stage::Comments;
}

void PatternList::finishUnended() {
    if (stage_ != Stage::Comments) {
        finish("its cells do not end in a \"!\", so it may be cut short");
    }
}

} // namespace cellarium::life
