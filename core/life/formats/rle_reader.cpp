#include "base/text.hpp"
#include "life/formats/formats.hpp"
#include "life/formats/pasted_text.hpp"

#include <fmt/core.h>
#include <utility>

namespace cellarium::life {
namespace {

struct RleHeader {
    std::int64_t width = 0;
    std::int64_t height = 0;
    std::string_view runs; ///< Chat programs join the lines, so that the cells follow on this one.
};

void readRleHeader(std::string_view line, RleHeader& header, PatternDraft& draft) {
    std::string_view rest = line;
    const auto malformed = [line] {
        return Error(
            fmt::format("the header {} is not written like \"x = 3, y = 3, rule = B3/S23\"", excerpt(line)));
    };
    const auto take = [&rest](std::size_t length) {
        const std::string_view taken = rest.substr(0, length);
        rest = trimmed(rest.substr(taken.size()));
        return trimmed(taken);
    };
    // From the first letter that only runs hold, to the end of the line.
    const std::size_t tail = line.size() - std::min(line.find_first_of("$!"), line.size());
    while (rest.find('=') < rest.size() - std::min(tail, rest.size())) {
        const std::string key = lowerCase(take(rest.find('=')));
        take(1);
        if (key == "rule") {
            const bool runsFollow = tail != 0;
            // The rule's own commas are followed by sizes, never by another "key =".
            const auto nextKey = rest.find('=');
            const auto end = runsFollow                          ? rest.find(' ')
                             : nextKey == std::string_view::npos ? rest.find_last_not_of(',') + 1
                                                                 : rest.rfind(',', nextKey);
            draft.setHeaderRule(take(end));
        } else if (key == "x" || key == "y") {
            const std::string_view digits = take(rest.find_first_not_of("-0123456789"));
            if (digits.empty()) {
                throw malformed();
            }
            (key == "x" ? header.width : header.height) = parseWhole(digits).value_or(0);
        } else if (key == "h" || key == "v" || key == "color") { // Written by Xlife and its heirs.
            take(rest.find(','));
        } else {
            throw malformed();
        }
        take(rest.starts_with(',') ? 1 : 0);
    }
    if (!rest.empty() && rest.find_first_of("$!") == std::string_view::npos) {
        throw malformed();
    }
    header.runs = rest;
}

/// How the inner loop sees a byte. Digits and the two commonest letters go through it without a branch,
/// since in a soup their order cannot be predicted.
struct RunLetter {
    std::uint8_t digit = 0;
    std::int8_t isDigit = 0; ///< All ones or zero, like `isAlive`.
    std::int8_t isAlive = 0;
    bool common = false;
};

constexpr std::array<RunLetter, 256> runLetters = [] {
    std::array<RunLetter, 256> letters{};
    for (std::uint8_t digit = 0; digit < 10; ++digit) {
        letters['0' + digit] = {digit, -1, 0, true};
    }
    letters['b'] = letters['.'] = {0, 0, 0, true};
    letters['o'] = letters['A'] = {0, 0, -1, true};
    return letters;
}();

/// Turns runs into cells. The text may be cut anywhere, even inside a count.
class RunDecoder {
public:
    RunDecoder(PatternDraft& draft, Point corner) : draft_(draft), corner_(corner) { moveTo(corner); }

    /// Returns the text after the '!', once that comes.
    std::optional<std::string_view> decode(std::string_view text) {
        for (std::size_t i = 0; i < text.size(); ++i) {
            i = prefix_ == 0 ? decodeShortRuns(text, i) : i;
            if (i == text.size()) {
                break;
            }
            if (text[i] == '!' && prefix_ == 0) {
                count_ = 0;
                return text.substr(i + 1);
            }
            decodeLetter(text.substr(i));
        }
        return std::nullopt;
    }

    void finish() {
        if (count_ != 0 || prefix_ != 0) {
            throw Error("the cells end in the middle of a run, so the pattern is incomplete");
        }
        draft_.addWord(wordStart_, word_);
        if (killers_) {
            draft_.warnOfKillerCells();
        }
    }

    [[nodiscard]] std::int64_t rows() const { return wordStart_.y - corner_.y + 1; }

private:
    /// Goes on while the runs stay within the current word, and returns the index of the first other letter.
    std::size_t decodeShortRuns(std::string_view text, std::size_t index) {
        std::uint64_t count = count_;
        std::uint64_t bit = bit_;
        std::uint64_t word = word_;
        for (; index < text.size(); ++index) {
            const RunLetter letter = runLetters[static_cast<unsigned char>(text[index])];
            const auto isDigit = static_cast<std::uint64_t>(std::int64_t{letter.isDigit});
            const auto isAlive = static_cast<std::uint64_t>(std::int64_t{letter.isAlive});
            const std::uint64_t end = bit + (std::max<std::uint64_t>(count, 1) & ~isDigit);
            if (!letter.common || (end | count) >= Block::side) {
                break;
            }
            word |= ((1ULL << end) - (1ULL << bit)) & isAlive;
            bit = end;
            count = (count * 10 + letter.digit) & isDigit;
        }
        count_ = static_cast<std::int64_t>(count);
        bit_ = static_cast<std::int64_t>(bit);
        word_ = word;
        return index;
    }

    /// Takes the first letter of the text; the rest is for messages.
    void decodeLetter(std::string_view text) {
        const char letter = text.front();
        const bool history = draft_.rule().history;
        if (letter == ' ' || letter == '\t') {
            return;
        }
        if (letter >= 'A' && letter <= 'X' && (history || letter == 'A')) {
            const int state = std::exchange(prefix_, 0) + letter - 'A' + 1;
            killers_ |= state == 6;
            addRun(state % 2 == 1);
        } else if (prefix_ != 0) {
            throw Error(fmt::format("{} does not complete a state such as pA", excerpt(text)));
        } else if (letter >= '0' && letter <= '9') {
            if (count_ > PatternDraft::reach / 10) {
                throw LimitError("a run's count is larger than 2^60");
            }
            count_ = count_ * 10 + (letter - '0');
        } else if (letter == '$') {
            moveTo({corner_.x, wordStart_.y + takeCount()});
        } else if (letter == 'b' || letter == '.') {
            addRun(false);
        } else if (history && letter >= 'p' && letter <= 'y') {
            prefix_ = (letter - 'p' + 1) * 24;
        } else if (letter == 'o' || (letter >= 'x' && letter <= 'z')) {
            addRun(true);
        } else {
            throw Error(fmt::format("{} is not a run of cells in the rule {}: expected a count, b, o, $ or !",
                                    excerpt(text), draft_.rule().rule.toString()));
        }
    }

    std::int64_t takeCount() { return std::max<std::int64_t>(std::exchange(count_, 0), 1); }

    void addRun(bool alive) {
        const Point start{wordStart_.x + bit_, wordStart_.y};
        const std::int64_t length = takeCount();
        moveTo({start.x + length, start.y});
        if (alive) {
            draft_.addRun(start, length);
        }
    }

    void moveTo(Point cell) {
        if (cell.x > PatternDraft::reach || cell.y > PatternDraft::reach) {
            throw LimitError("the runs lead more than 2^60 cells from the origin");
        }
        draft_.addWord(wordStart_, std::exchange(word_, 0));
        bit_ = cell.x & (Block::side - 1);
        wordStart_ = {cell.x - bit_, cell.y};
    }

    PatternDraft& draft_;
    Point corner_;
    Point wordStart_;        ///< Of the aligned 64 cells that the next run starts in.
    std::int64_t bit_ = 0;   ///< Where among them it starts.
    std::uint64_t word_ = 0; ///< Their live cells that the draft does not have yet.
    std::int64_t count_ = 0;
    int prefix_ = 0; ///< What a letter from p to y adds to the state that follows.
    bool killers_ = false;
};

} // namespace

Shape readRle(TextInput& input, PatternDraft& draft) {
    BareLine line = bare(input);
    RleHeader header;
    if (const auto start = findRleHeader(line.text); start != std::string_view::npos) {
        line.text.remove_prefix(start);
    }
    // A header may be wrapped, and remarks may follow it.
    for (; !input.ended() && !(line.closes && line.text.empty()); input.advance(), line = bare(input)) {
        if (line.text.starts_with('#')) {
            draft.takeRemark(bare(input.line()).text);
            continue;
        }
        if (findRleHeader(line.text) == 0) {
            readRleHeader(line.text, header, draft);
            line.text = header.runs;
        }
        if (!line.text.empty()) {
            break;
        }
    }
    // A position too far out for 64 bits is applied afterwards.
    const Position place = draft.position().value_or(Position{});
    const bool far = std::max(place.x.bitWidth(), place.y.bitWidth()) > 59;
    Point corner = defaultRleCorner(draft.rule().grid, header.width, header.height);
    if (draft.position()) {
        corner = far ? Point{} : Point{*place.x.toInt64(), *place.y.toInt64()};
    }

    RunDecoder decoder(draft, corner);
    std::optional<std::string_view> rest;
    line.opens = false;
    for (; !input.ended(); input.advance(), line = bare(input)) {
        if (line.opens) {
            throw Error("a code tag opens in the middle of the cells");
        }
        if (line.text.starts_with('#') && input.startsLine()) {
            draft.takeRemark(bare(input.line()).text);
        } else if (rest = decoder.decode(line.text); rest || line.closes) {
            break;
        }
    }
    decoder.finish();
    if (!rest && decoder.rows() < header.height) {
        draft.warn(fmt::format(
            "The cells end without a \"!\" after {} of {} rows, so the pattern may be incomplete.",
            grouped(decoder.rows()), grouped(header.height)));
    }
    readAfterPattern(input, draft, rest.value_or(""));
    return far ? draft.takeCells().translated(place.x, place.y, draft.context()) : draft.takeCells();
}

} // namespace cellarium::life
