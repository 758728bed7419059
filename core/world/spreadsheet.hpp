#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cellarium {

/// The cells of a CSV file, as spreadsheets in any language save it.
struct Spreadsheet {
    struct Row {
        std::int64_t line;              ///< From 1.
        std::vector<std::string> cells; ///< Trimmed, and without the empty ones at the end. Never none.
    };

    /// The first row is the heading: the first that has one of these cells, in any case. Cells are parted by
    /// commas, semicolons or tabs, by whichever that row has. Empty rows, and lines that start with #, are
    /// left out.
    Spreadsheet(std::string_view text, std::initializer_list<std::string_view> headingCells);

    char separator = ',';
    std::vector<Row> rows;
};

} // namespace cellarium
