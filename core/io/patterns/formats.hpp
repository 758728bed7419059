#pragma once

#include "io/patterns/pattern_draft.hpp"
#include "io/patterns/text_input.hpp"
#include "io/patterns/text_output.hpp"

/// The reader and writer of each format. A reader starts where findPattern() stopped and reads to the end
/// of the input; its errors leave the place to the caller.
namespace cellarium::io {

life::Shape readRle(TextInput& input, PatternDraft& draft);
life::Shape readPlaintext(TextInput& input, PatternDraft& draft);
life::Shape readLife105(TextInput& input, PatternDraft& draft);
life::Shape readLife106(TextInput& input, PatternDraft& draft);
life::Shape readMacrocell(TextInput& input, PatternDraft& draft);

void writeRle(TextOutput& output, const life::Pattern& pattern);
void writePlaintext(TextOutput& output, const life::Pattern& pattern);
void writeLife106(TextOutput& output, const life::Pattern& pattern);
void writeMacrocell(TextOutput& output, const life::Pattern& pattern);

/// Where RLE without a position puts the top left corner of a box of this size.
Point defaultRleCorner(const life::Grid& grid, std::int64_t width, std::int64_t height);

/// What starts the lines of each kind of note.
struct NoteTags {
    std::string_view name;
    std::string_view author;
    std::string_view comment;
};

void writeNotes(TextOutput& output, const Notes& notes, NoteTags tags);

/// Visits the cells in reading order, 64 at a time, and reports progress. Words without cells are left out.
void forEachWord(const life::Shape& cells, TextOutput& output,
                 FunctionRef<void(Point start, std::uint64_t bits)> visit);

} // namespace cellarium::io
