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

    /// Cells are parted by commas, semicolons or tabs: by whichever the first row has. Empty rows, and lines
    /// that start with #, are left out.
    explicit Spreadsheet(std::string_view text);

    char separator = ',';
    std::vector<Row> rows;
};

} // namespace cellarium
