// A schedule as a setting: reading its table, and the table's standard text.
#include "world/schedule.hpp"

#include "base/naming_source.hpp"
#include "base/text.hpp"
#include "world/spreadsheet.hpp"

#include <cerrno>
#include <cmath>
#include <fmt/format.h>
#include <fstream>
#include <set>

namespace cellarium {
namespace {

constexpr const char* experimentGroup = "Experiment";

/// Reads a schedule's table, and knows the line that it has come to.
class ScheduleReader {
public:
    explicit ScheduleReader(const SettingsTable& table) : defaults_(table) {}

    [[nodiscard]] std::int64_t line() const { return line_; }

    std::vector<Schedule::Column> read(std::string_view text) {
        if (text.size() > Schedule::maximumBytes) {
            throw LimitError("a schedule may be at most " + byteSize(Schedule::maximumBytes));
        }
        if (text.find('\0') != std::string_view::npos) {
            throw Error("this is not UTF-8 text; save the sheet as \"CSV UTF-8\"");
        }
        const Spreadsheet sheet(text, {"step", "generation"});
        if (sheet.rows.size() < 2) {
            throw Error(
                "a schedule needs a heading with a column \"step\", such as step,rain, and a row below it");
        }
        separator_ = sheet.separator;
        line_ = sheet.rows.front().line;
        readHeading(sheet.rows.front().cells);
        for (const Spreadsheet::Row& row : std::span(sheet.rows).subspan(1)) {
            line_ = row.line;
            readRow(row.cells);
        }
        return std::move(columns_);
    }

private:
    void readHeading(const std::vector<std::string>& cells) {
        std::set<std::string> names;
        std::optional<std::size_t> stepCell;
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            std::string name = lowerCase(cells[cell]);
            std::ranges::replace_if(name, [](char letter) { return letter == '_' || letter == ' '; }, '-');
            if (name == "step" || name == "generation") {
                stepCell = cell;
            } else if (!isForPeople(name)) {
                heading_.push_back(cell);
                columns_.push_back({});
                names_.push_back(name);
            }
            if (!name.empty() && !names.insert(name).second) {
                throw Error(fmt::format("the column {} is there twice", excerpt(cells[cell])));
            }
        }
        if (!stepCell || columns_.empty()) {
            throw Error("the heading must name a column \"step\" and at least one setting, as in step,rain");
        }
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            columns_[column].spec = &schedulable(names_[column]);
        }
        stepCell_ = *stepCell;
        width_ = cells.size();
    }

    /// A column without a heading is usually an index.
    static bool isForPeople(std::string_view name) {
        return name.empty() || name.starts_with("note") || name.starts_with("comment") ||
               name.starts_with("remark");
    }

    [[nodiscard]] const SettingSpec& schedulable(const std::string& name) const {
        const SettingSpec& spec = defaults_.spec(name);
        if (spec.effect == SettingEffect::NextWorld || spec.hidden || spec.group == experimentGroup ||
            spec.type == SettingType::File || spec.type == SettingType::Folder) {
            throw Error(fmt::format("a schedule cannot set {}; give it as a setting of its own", name));
        }
        return spec;
    }

    void readRow(std::vector<std::string> cells) {
        if (cells.size() > width_) {
            throw Error(fmt::format("the row has {} cells and the heading only {}; write decimals with a "
                                    "point, and put a value that has commas in quotes",
                                    cells.size(), width_));
        }
        cells.resize(width_);
        const BigInt step = stepIn(cells[stepCell_]);
        if (!steps_.insert(step).second) {
            throw Error(fmt::format("step {} has a row already", grouped(step)));
        }
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            if (const std::string& cell = cells[heading_[column]]; !cell.empty()) {
                columns_[column].values[step] = valueIn(cell, *columns_[column].spec);
            }
        }
    }

    /// Sheets that part cells by semicolons have decimal commas, and mark thousands with points.
    [[nodiscard]] BigInt stepIn(const std::string& cell) const {
        const std::size_t point = cell.find('.');
        if (separator_ == ';' && point != std::string::npos && cell.size() - point == 4) {
            throw Error(fmt::format("the point in the step {} may mark decimals or thousands; write steps "
                                    "with digits only",
                                    excerpt(cell)));
        }
        const auto number = parseReal(cell); // Such as 5000.0 or 1.00E+03.
        const bool whole = number && *number >= 0 && *number < 0x1p53 && *number == std::floor(*number);
        try {
            return whole ? BigInt(static_cast<std::int64_t>(*number)) : parseCount(cell);
        } catch (const SettingError& error) {
            throw Error(fmt::format("the step {}", error.what()));
        }
    }

    static std::string valueIn(std::string cell, const SettingSpec& spec) {
        if (spec.type == SettingType::Real) {
            std::ranges::replace(cell, ',', '.');
        } else if (spec.type == SettingType::Whole && cell.ends_with(".0")) {
            cell.resize(cell.size() - 2);
        }
        const SettingValue value = spec.parse(cell);
        return spec.type == SettingType::Text ? cell : toText(value); // A text may imply more than it keeps.
    }

    Settings defaults_;
    char separator_ = ',';
    std::int64_t line_ = 0;
    std::size_t width_ = 0;
    std::size_t stepCell_ = 0;
    std::vector<Schedule::Column> columns_;
    std::vector<std::size_t> heading_; ///< For each column, its place in a row,
    std::vector<std::string> names_;   ///< and its name.
    std::set<BigInt> steps_;
};

std::string tableOf(const std::vector<Schedule::Column>& columns) {
    std::string text = "step";
    std::map<BigInt, std::vector<std::string>> rows;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        text += ',' + columns[column].spec->name;
        for (const auto& [step, value] : columns[column].values) {
            rows[step].resize(columns.size());
            rows[step][column] = value.find(',') == std::string::npos ? value : '"' + value + '"';
        }
    }
    if (rows.empty()) {
        throw Error("no row of the schedule has a value");
    }
    for (const auto& [step, cells] : rows) {
        text += '\n' + step.toString();
        for (const std::string& cell : cells) {
            text += ',' + cell;
        }
    }
    return text + '\n';
}

std::string textOfScheduleFile(const std::string& path) {
    std::ifstream input(path, std::ios::binary);
    std::string text(Schedule::maximumBytes + 1, '\0');
    input.read(text.data(), std::ssize(text));
    if (!input.is_open() || input.bad()) {
        throw Error("cannot read the schedule: " + std::generic_category().message(errno));
    }
    text.resize(input.gcount());
    return text;
}

} // namespace

std::vector<Schedule::Column> Schedule::columnsIn(std::string_view text, const SettingsTable& table) {
    return ScheduleReader(table).read(text);
}

std::string Schedule::standardText(std::string_view tableOrFile, const SettingsTable& table) {
    if (trimmed(tableOrFile).empty()) {
        return {};
    }
    ScheduleReader reader(table);
    if (tableOrFile.find('\n') == std::string_view::npos) {
        const std::string path(tableOrFile);
        return namingSource(
            path, [&] { return tableOf(reader.read(textOfScheduleFile(path))); },
            [&] { return reader.line(); });
    }
    try {
        return tableOf(reader.read(tableOrFile));
    } catch (const Error& error) {
        throw SettingError(fmt::format("line {} of the schedule: {}",
                                       std::max<std::int64_t>(reader.line(), 1), error.what()));
    }
}

SettingsTable withExperimentSettings(SettingsTable table, std::string (*readSchedule)(std::string_view)) {
    table.push_back({.name = "schedule",
                     .label = "Schedule",
                     .group = experimentGroup,
                     .help = "A CSV table with a column \"step\" and one for each setting to change. A row's "
                             "values hold from its step on.",
                     .type = SettingType::Table,
                     .defaultValue = "",
                     .normalise = readSchedule});
    table.push_back({.name = rampKey.name,
                     .label = "Ramp interval",
                     .group = experimentGroup,
                     .help =
                         "Above 0, the schedule's rates go in a straight line from row to row, and change "
                         "every so many steps.",
                     .type = SettingType::Whole,
                     .defaultValue = std::int64_t{0},
                     .maximum = 1e9});
    table.push_back({.name = "initial",
                     .label = "Initial fields",
                     .group = experimentGroup,
                     .help = "A NetCDF file of the world's size. The fields that it has replace those of a "
                             "new world.",
                     .type = SettingType::File,
                     .defaultValue = "",
                     .effect = SettingEffect::NextWorld});
    return table;
}

} // namespace cellarium
