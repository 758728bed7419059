#include "io/patterns/formats.hpp"

#include "base/text.hpp"

namespace cellarium::io {

Point defaultRleCorner(const life::Grid& grid, std::int64_t width, std::int64_t height) {
    if (grid.topology == life::Topology::Open) {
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

void forEachWord(const life::Shape& cells, TextOutput& output,
                 FunctionRef<void(Point start, std::uint64_t bits)> visit) {
    const Rect bounds = clipped(cells.bounds().value_or(Box{}));
    std::vector<std::pair<Point, life::Block>> band; // The blocks of one row of blocks.
    const auto visitBand = [&] {
        for (int y = 0; y < life::Block::side; ++y) {
            for (const auto& [corner, block] : band) {
                if (block.rows[y] != 0) {
                    visit({corner.x, corner.y + y}, block.rows[y]);
                }
            }
        }
        band.clear();
    };
    cells.forEachBlock([&](Point corner, const life::Block& block) {
        if (!band.empty() && band.front().first.y != corner.y) {
            visitBand();
            output.progress().report(static_cast<double>(corner.y - bounds.y) /
                                     static_cast<double>(bounds.height));
        }
        band.emplace_back(corner, block);
    });
    visitBand();
}

} // namespace cellarium::io
