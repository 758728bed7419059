#include "base/text.hpp"
#include "desert/land/height_map.hpp"

#include <fmt/format.h>

namespace cellarium::desert {

// Three parts with semicolons between them, of which each may be empty: the lowest and highest height; west,
// north, and a cell's width and height; the coordinate system.

std::string Georeference::toString() const {
    if (!heights && !place) {
        return {};
    }
    return (heights ? fmt::format("{} {};", heights->low, heights->high) : ";") +
           (place ? fmt::format("{} {} {} {};{}", place->west, place->north, place->cellWidth,
                                place->cellHeight, place->system)
                  : ";");
}

Georeference Georeference::parse(std::string_view text) {
    const auto nextNumbers = [&text](std::size_t count) {
        const std::size_t end = text.find(';');
        std::vector<double> numbers;
        for (const std::string_view word : split(text.substr(0, end), ' ')) {
            if (const auto number = parseReal(word)) {
                numbers.push_back(*number);
            }
        }
        if (end == std::string_view::npos || (end > 0 && numbers.size() != count)) {
            throw Error("the georeference is damaged");
        }
        text.remove_prefix(end + 1);
        return numbers;
    };
    Georeference known;
    if (text.empty()) {
        return known;
    }
    if (const auto ends = nextNumbers(2); !ends.empty()) {
        known.heights = {ends[0], ends[1]};
    }
    if (const auto grid = nextNumbers(4); !grid.empty()) {
        known.place = {grid[0], grid[1], grid[2], grid[3], std::string(text)};
    }
    return known;
}

} // namespace cellarium::desert
