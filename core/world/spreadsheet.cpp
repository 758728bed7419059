#include "world/spreadsheet.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <boost/tokenizer.hpp>

namespace cellarium {

Spreadsheet::Spreadsheet(std::string_view text, std::initializer_list<std::string_view> headingCells) {
    std::string plain(text);
    plain = replaced(plain, "\xef\xbb\xbf", ""); // A byte order mark.
    plain = replaced(plain, noBreakSpace, " ");
    plain = replaced(plain, "\r\n", "\n");
    plain = replaced(plain, "\r", "\n");
    std::int64_t number = 0;
    for (const std::string_view line : split(plain, '\n')) {
        ++number;
        if (trimmed(line).starts_with('#')) {
            continue;
        }
        if (const std::size_t first = line.find_first_of(",;\t"); rows.empty() && first != line.npos) {
            separator = line[first];
        }
        using Separator = boost::escaped_list_separator<char>;
        Row row{number};
        for (const std::string& cell : boost::tokenizer<Separator, std::string_view::iterator>(
                 line, Separator("", std::string(1, separator), "\""))) {
            row.cells.emplace_back(trimmed(cell));
        }
        while (!row.cells.empty() && row.cells.back().empty()) {
            row.cells.pop_back();
        }
        const auto marksHeading = [&](const std::string& cell) {
            return std::ranges::count(headingCells, lowerCase(cell)) > 0;
        };
        if (rows.empty() ? std::ranges::any_of(row.cells, marksHeading) : !row.cells.empty()) {
            rows.push_back(std::move(row));
        }
    }
}

} // namespace cellarium
