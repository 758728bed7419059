#include "life/formats/formats.hpp"

#include "base/text.hpp"

namespace cellarium::life {

Point defaultRleCorner(const Grid& grid, std::int64_t width, std::int64_t height) {
    if (grid.topology == Topology::Open) {
        return {};
    }
    const auto start = [](std::int64_t size, std::int64_t side, bool fits) {
        return -((fits ? size : side) / 2);
    };
    const Rect limits = grid.limits();
    const bool fits = width > 0 && width <= limits.width && height > 0 && height <= limits.height;
    return {start(width, grid.endless == Endless::Width ? 0 : grid.width, fits),
            start(height, grid.endless == Endless::Height ? 0 : grid.height, fits)};
}

void writeNotes(TextOutput& output, const Notes& notes, NoteTags tags) {
    // A line break in a note must not start a line that would be read as cells.
    const auto write = [&](std::string_view tag, std::string text) {
        std::ranges::replace(text, '\r', '\n');
        for (const std::string_view line : split(text, '\n')) {
            output.write(line.empty() ? trimmed(tag) : tag);
            output.write(line);
            output.write("\n");
            tag = tags.comment;
        }
    };
    if (!notes.name.empty()) {
        write(tags.name, notes.name);
    }
    if (!notes.author.empty()) {
        write(tags.author, notes.author);
    }
    for (const std::string& comment : notes.comments) {
        write(tags.comment, comment);
    }
}

Shape withinRectRange(const Shape& cells, const TextOutput& output) {
    const Box box = cells.bounds().value_or(Box{});
    return toBox(rectRange).contains(box)
               ? cells
               : cells.translated(-box.x, -box.y, {output.memory(), output.progress()});
}

void forEachWord(const Shape& cells, TextOutput& output,
                 FunctionRef<void(Point start, std::uint64_t bits, const Block&)> visit) {
    const Rect bounds = clipped(cells.bounds().value_or(Box{}));
    CountedVector<std::pair<Point, Block>> band(output.memory()); // The blocks of one row of blocks.
    const auto visitBand = [&] {
        for (int y = 0; y < Block::side; ++y) {
            for (const auto& [corner, block] : band) {
                if (block.rows[y] != 0) {
                    visit({corner.x, corner.y + y}, block.rows[y], block);
                }
            }
        }
        band.clear();
    };
    cells.forEachBlock(BlockOrder::Rows, output.progress(), [&](Point corner, const Block& block) {
        if (!band.empty() && band.front().first.y != corner.y) {
            visitBand();
            output.progress().report(static_cast<double>(corner.y - bounds.y) /
                                     static_cast<double>(bounds.height));
        }
        band.emplace_back(corner, Block{block.rows, nullptr, {block.digits, output.memory()}});
    });
    visitBand();
}

} // namespace cellarium::life
