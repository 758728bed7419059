#include "life/formats/formats.hpp"

#include "base/text.hpp"

namespace cellarium::life {

Point defaultRleCorner(const Grid& grid, std::int64_t width, std::int64_t height) {
    if (grid.topology == Topology::Open) {
        return {};
    }
    const bool fits = width > 0 && width <= grid.width && height > 0 && height <= grid.height;
    return fits ? Point{-(width / 2), -(height / 2)} : Point{grid.area().x, grid.area().y};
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
                 FunctionRef<void(Point start, std::uint64_t bits)> visit) {
    const Rect bounds = clipped(cells.bounds().value_or(Box{}));
    using PlacedRows = std::pair<Point, decltype(Block::rows)>;
    CountedVector<PlacedRows> band(output.memory()); // The blocks of one row of blocks.
    const auto visitBand = [&] {
        for (int y = 0; y < Block::side; ++y) {
            for (const auto& [corner, rows] : band) {
                if (rows[y] != 0) {
                    visit({corner.x, corner.y + y}, rows[y]);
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
        band.emplace_back(corner, block.rows);
    });
    visitBand();
}

} // namespace cellarium::life
