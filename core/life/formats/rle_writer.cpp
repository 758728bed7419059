#include "life/formats/formats.hpp"

#include <charconv>
#include <fmt/core.h>

namespace cellarium::life {
namespace {

/// Turns words of cells, in reading order and with the top left corner at `corner`, into lines of runs.
class RunEncoder {
public:
    RunEncoder(TextOutput& output, Point corner) : output_(output), left_(corner.x), runStart_(corner) {}

    void add(Point start, std::uint64_t bits) {
        Line line{output_.room(), column_};
        if (start != nextWord_) {
            endLiveRun(line);
        }
        if (start.y != runStart_.y) {
            line.put(start.y - runStart_.y, '$');
            runStart_ = {left_, start.y};
        }
        // Each set bit marks the first cell of a run.
        std::uint64_t changes = bits ^ (bits << 1 | static_cast<std::uint64_t>(alive_));
        std::int64_t from = runStart_.x;
        char letter = alive_ ? 'o' : 'b';
        for (; changes != 0; changes &= changes - 1) {
            const std::int64_t to = start.x + std::countr_zero(changes);
            if (to != from) {
                line.put(to - from, letter);
            }
            from = to;
            letter ^= 'o' ^ 'b';
        }
        runStart_.x = from;
        alive_ = letter == 'o';
        nextWord_ = {start.x + Block::side, start.y};
        column_ = line.column;
        output_.commit(line.end);
    }

    void finish() {
        Line line{output_.room(), column_};
        endLiveRun(line);
        line.put(1, '!');
        output_.commit(line.end);
        output_.write("\n");
    }

private:
    /// Kept in local variables, which writes through a char pointer cannot alias.
    struct Line {
        static constexpr std::int64_t maximumLength = 70;
        char* end;
        std::int64_t column;

        void put(std::int64_t count, char letter) {
            std::array<char, 24> digits;
            const bool brief = count < 10;
            const std::int64_t length =
                brief
                    ? static_cast<std::int64_t>(count > 1)
                    : std::to_chars(digits.data(), digits.data() + digits.size(), count).ptr - digits.data();
            if (column + length >= maximumLength) {
                *end++ = '\n';
                column = 0;
            }
            if (brief) {
                *end = static_cast<char>('0' + count);
            } else {
                std::copy_n(digits.data(), length, end);
            }
            end[length] = letter;
            end += length + 1;
            column += length + 1;
        }
    };

    void endLiveRun(Line& line) {
        if (alive_) {
            line.put(nextWord_.x - runStart_.x, 'o');
            runStart_.x = nextWord_.x;
            alive_ = false;
        }
    }

    TextOutput& output_;
    std::int64_t left_;
    Point runStart_; ///< Of the run that has not been written yet.
    bool alive_ = false;
    Point nextWord_; ///< The word that would continue it.
    std::int64_t column_ = 0;
};

} // namespace

void writeRle(TextOutput& output, const Pattern& pattern) {
    const Box box = pattern.cells.bounds().value_or(Box{});
    if (std::max(box.width, box.height) > PatternDraft::reach / 2) {
        throw LimitError(
            "The pattern is more than 2^59 cells across, too many for RLE. Save it as macrocell (.mc).");
    }
    const Shape cells = withinRectRange(pattern.cells, output);
    const Rect rect = clipped(cells.bounds().value_or(Box{}));
    const Point assumed = defaultRleCorner(pattern.grid, rect.width, rect.height);
    if (pattern.generation != 0 || (!box.empty() && (box.x != assumed.x || box.y != assumed.y))) {
        output.write(fmt::format("#CXRLE Pos={},{}{}\n", box.x.toString(), box.y.toString(),
                                 pattern.generation == 0 ? "" : " Gen=" + pattern.generation.toString()));
    }
    writeNotes(output, pattern.notes, {"#N ", "#O ", "#C "});
    output.write(fmt::format("x = {}, y = {}, rule = {}\n", rect.width, rect.height,
                             ruleWithBounds(pattern.rule, pattern.grid)));
    RunEncoder encoder(output, {rect.x, rect.y});
    forEachWord(cells, output, [&](Point start, std::uint64_t bits) { encoder.add(start, bits); });
    encoder.finish();
}

} // namespace cellarium::life
