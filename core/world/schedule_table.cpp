// A schedule as a setting: reading its table, and the table's standard text.
#include "world/schedule.hpp"

#include "base/decimal_marks.hpp"
#include "base/naming_source.hpp"
#include "base/text.hpp"
#include "world/spreadsheet.hpp"
#include "world/stored_settings.hpp"
#include "world/unscheduled.hpp"

#include <boost/interprocess/streams/bufferstream.hpp>
#include <cerrno>
#include <cmath>
#include <deque>
#include <fmt/format.h>
#include <fstream>
#include <map>
#include <set>

namespace cellarium {
namespace {

constexpr const char* experimentGroup = "Experiment";

/// Writes a schedule's table in its standard form, and knows the line that it has come to.
class ScheduleReader {
public:
    ScheduleReader(const SettingsTable& table, Schedule::Retired retired)
        : defaults_(table), migrates_(retired == Schedule::Retired::Migrate) {}

    [[nodiscard]] std::int64_t line() const { return line_; }

    std::string standardText(std::istream& text) {
        Progress progress; // The largest schedule is read in a fraction of a second.
        TextInput input(text, progress);
        Spreadsheet sheet(input, {"step", "generation"}, Schedule::maximumBytes);
        std::optional<Spreadsheet::Row> row = sheet.nextRow();
        if (!sheet.heading() || !row) {
            throw Error(
                "a schedule needs a heading with a column \"step\", such as step,rain, and a row below it");
        }
        line_ = sheet.heading()->line;
        readHeading(sheet.heading()->cells);
        for (; row; row = sheet.nextRow()) {
            line_ = row->line;
            if (!isComment(*row)) {
                readRow(std::move(row->cells));
            }
        }
        requireClearNumbers(sheet.separator());
        if (rows_.empty() && !droppedColumn_) {
            throw Error("no row of the schedule has a value");
        }
        return rows_.empty() ? "" : sortedByStep();
    }

private:
    struct Column {
        const SettingSpec* spec;
        std::size_t cell; ///< Its place in a row of the input.
    };
    struct WrittenRow {
        std::uint32_t start; ///< In output_.
        std::uint32_t line;  ///< Of the input.
    };

    void readHeading(const std::vector<std::string>& cells) {
        std::map<std::size_t, std::string> settings;
        std::set<std::string> names;
        std::optional<std::size_t> stepCell;
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            std::string name = lowerCase(cells[cell]);
            std::ranges::replace_if(name, [](char letter) { return letter == '_' || letter == ' '; }, '-');
            name = name == "generation" ? "step" : name;
            // A model's names keep their case, and may be any word.
            const bool isExact = std::ranges::count(defaults_.table(), cells[cell], &SettingSpec::name) > 0;
            name = isExact ? cells[cell] : name;
            const bool isSkipped = !isExact && isForPeople(name);
            if (name == "step") {
                stepCell = cell;
            } else if (migrates_ && defaults_.table().findRetired(name) != nullptr) {
                droppedColumn_ = true;
            } else if (!isSkipped) {
                settings.emplace(cell, name);
            }
            if (!isSkipped && !names.insert(name).second) {
                throw Error(fmt::format("the column {} is there twice", excerpt(cells[cell])));
            }
        }
        if (!stepCell || (settings.empty() && !droppedColumn_)) {
            throw Error("the heading must name a column \"step\" and at least one setting, as in step,rain");
        }
        output_ = "step";
        for (const auto& [cell, name] : settings) {
            columns_.push_back({&schedulable(name), cell});
            output_ += ',' + columns_.back().spec->name;
        }
        output_ += '\n';
        stepCell_ = *stepCell;
        width_ = cells.size();
    }

    /// A column without a heading is usually an index, which pandas names "Unnamed: 0" when it reads it back.
    static bool isForPeople(std::string_view name) {
        return name.empty() || name == "time" ||
               std::ranges::any_of(std::array{"note", "comment", "remark", "date", "timestamp", "unnamed:"},
                                   [&](const char* start) { return name.starts_with(start); });
    }

    [[nodiscard]] const SettingSpec& schedulable(const std::string& name) const {
        const SettingSpec* spec = nullptr;
        try {
            spec = &defaults_.spec(name);
        } catch (const SettingError& error) {
            throw Error(fmt::format("{}; a column that is headed notes is skipped", error.what()));
        }
        if (spec->effect == SettingEffect::NextWorld || spec->hidden || spec->shapesTable ||
            spec->group == experimentGroup || spec->type == SettingType::File ||
            spec->type == SettingType::Folder) {
            throw Error(fmt::format("a schedule cannot set {}; give it as a setting of its own", name));
        }
        return *spec;
    }

    /// In a first column of notes, "#2 wet spell" is a note like any other if its row has a step.
    [[nodiscard]] bool isComment(const Spreadsheet::Row& row) const {
        const bool startsWithNote = stepCell_ > 0 && (columns_.empty() || columns_.front().cell > 0);
        const bool hasStep =
            stepCell_ < row.cells.size() && holdsAny(row.cells[stepCell_].substr(0, 1), "0123456789");
        return row.isMarked() && !(hasStep && (startsWithNote || isEmpty(row.cells.front())));
    }

    /// As pandas, R and spreadsheets write a cell that has no value.
    static bool isEmpty(std::string_view cell) {
        return cell.size() <= 4 &&
               std::ranges::count(std::array{"", "na", "nan", "n/a", "#n/a", "<na>", "null"},
                                  lowerCase(cell)) > 0;
    }

    void readRow(std::vector<std::string> cells) {
        if (cells.size() > width_) {
            throw Error(fmt::format("the row has {} cells and the heading only {}; write decimals with a "
                                    "point, and put a value that has commas in quotes",
                                    cells.size(), width_));
        }
        cells.resize(width_);
        std::string row = stepIn(cells[stepCell_]).toString();
        const std::size_t withoutValues = row.size() + columns_.size();
        for (const Column& column : columns_) {
            const std::string value =
                isEmpty(cells[column.cell]) ? "" : valueIn(cells[column.cell], *column.spec);
            row += ',' + (holds(value, ",") ? '"' + value + '"' : value);
        }
        if (row.size() > withoutValues) {
            rows_.push_back({static_cast<std::uint32_t>(output_.size()), static_cast<std::uint32_t>(line_)});
            output_.append(row) += '\n';
            if (output_.size() > Schedule::maximumBytes) {
                throw LimitError("a schedule may be at most " + byteSize(Schedule::maximumBytes));
            }
        }
    }

    /// Spreadsheets write whole numbers as 5000.0, 5000,00 or 1.00E+03. Empty for any other text, and for
    /// 1,000.
    static std::optional<std::int64_t> wholeWithDecimals(const std::string& cell) {
        const auto number = parseWhole(cell) ? std::nullopt : parseReal(withDecimalPoint(cell));
        const bool whole = number && std::abs(*number) < 0x1p53 && *number == std::floor(*number);
        return whole ? std::optional(static_cast<std::int64_t>(*number)) : std::nullopt;
    }

    BigInt stepIn(const std::string& cell) {
        const auto whole = wholeWithDecimals(cell);
        stepMarks_.see(cell, INFINITY, line_);
        if (const DecimalMarks::Doubt* doubt = stepMarks_.doubt('.');
            !whole && doubt != nullptr && doubt->line == line_) {
            refuse(doubt); // As 1.500, it would be no step at all.
        }
        try {
            return whole >= 0 ? BigInt(*whole) : parseCount(cell);
        } catch (const SettingError& error) {
            throw Error(fmt::format("the step {}", error.what()));
        }
    }

    std::string valueIn(std::string cell, const SettingSpec& spec) {
        if (migrates_) {
            cell = migratedSetting(defaults_.table(), spec.name, cell).value();
        }
        defaults_.table().refuseRetired(spec.name, cell);
        if (spec.type == SettingType::Real) {
            valueMarks_.see(cell, spec.maximum, line_);
            cell = withDecimalPoint(cell);
        } else if (spec.type == SettingType::Whole && !cell.ends_with(".000")) {
            const auto whole = wholeWithDecimals(cell);
            cell = whole ? std::to_string(*whole) : cell;
        }
        const SettingValue value = spec.parse(cell);
        return spec.type == SettingType::Text ? cell : toText(value); // A text may imply more than it keeps.
    }

    /// The step 1,000 has been read as a thousand, and every other mark as one of decimals. The rest of the
    /// sheet must bear that out. Semicolons part the cells where commas mark decimals.
    void requireClearNumbers(char separator) {
        const auto isUsed = [&](char mark) {
            return valueMarks_.marksDecimals(mark) || valueMarks_.doubt(mark) != nullptr;
        };
        if (!valueMarks_.marksDecimals(',') && separator != ';') {
            refuse(valueMarks_.doubt(','));
        }
        if (isUsed(',') || (!isUsed('.') && separator != ',')) {
            refuse(stepMarks_.doubt('.'));
        }
        if (isUsed(',')) {
            refuse(stepMarks_.doubt(','));
            refuse(valueMarks_.doubt('.'));
        }
    }

    void refuse(const DecimalMarks::Doubt* doubt) {
        if (doubt != nullptr) {
            line_ = doubt->line;
            throw Error(doubt->message);
        }
    }

    std::string sortedByStep() {
        const auto upTo = [this](WrittenRow row, char end) {
            return std::string_view(output_).substr(row.start, output_.find(end, row.start) - row.start);
        };
        // Of two numbers without leading zeros, the shorter is the smaller.
        const auto stepOf = [&](WrittenRow row) { return std::pair(upTo(row, ',').size(), upTo(row, ',')); };
        const std::size_t headingSize = rows_.front().start;
        const bool wasSorted = std::ranges::is_sorted(rows_, {}, stepOf);
        if (!wasSorted) {
            std::ranges::sort(rows_, {}, stepOf);
        }
        if (const auto twice = std::ranges::adjacent_find(rows_, {}, stepOf); twice != rows_.end()) {
            line_ = std::max(twice[0].line, twice[1].line);
            throw Error(fmt::format("step {} has a row already", grouped(parseCount(upTo(*twice, ',')))));
        }
        if (wasSorted) {
            return std::move(output_);
        }
        std::string sorted = output_.substr(0, headingSize);
        sorted.reserve(output_.size());
        for (const WrittenRow row : rows_) {
            sorted.append(upTo(row, '\n')) += '\n';
        }
        return sorted;
    }

    Settings defaults_;
    bool migrates_;
    bool droppedColumn_ = false; ///< That of a retired setting.
    std::int64_t line_ = 0;
    std::size_t width_ = 0;
    std::size_t stepCell_ = 0;
    std::vector<Column> columns_;
    DecimalMarks stepMarks_;
    DecimalMarks valueMarks_;
    std::string output_; ///< The heading, and the rows in the input's order.
    std::deque<WrittenRow> rows_;
};

} // namespace

std::string Schedule::standardText(std::string_view tableOrFile, const SettingsTable& table,
                                   Retired retired) {
    if (trimmed(tableOrFile).empty()) {
        return {};
    }
    ScheduleReader reader(table, retired);
    if (tableOrFile.find('\n') == std::string_view::npos) {
        const std::string path(tableOrFile);
        const auto readFile = [&] {
            std::ifstream input(path, std::ios::binary);
            if (input.peek(); !input.is_open() || input.bad()) {
                throw Error("cannot read the schedule: " + std::generic_category().message(errno));
            }
            return reader.standardText(input);
        };
        return namingSource(path, readFile, [&] { return reader.line(); });
    }
    try {
        boost::interprocess::ibufferstream input(tableOrFile.data(), tableOrFile.size());
        return reader.standardText(input);
    } catch (const Error& error) {
        throw SettingError(fmt::format("line {} of the schedule: {}",
                                       std::max<std::int64_t>(reader.line(), 1), error.what()));
    }
}

void addExperimentSettings(SettingsTable& table) {
    const auto readSchedule = [&table](std::string_view text) { return Schedule::standardText(text, table); };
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
                     .maximum = 1e9,
                     .needs = {"schedule"}});
    table.push_back(
        {.name = unscheduledKey.name, .type = SettingType::Text, .defaultValue = "", .hidden = true});
    table.push_back({.name = "initial",
                     .label = "Initial fields",
                     .group = experimentGroup,
                     .help = "A NetCDF file of the world's size. The fields that it has replace those of a "
                             "new world.",
                     .type = SettingType::File,
                     .defaultValue = "",
                     .effect = SettingEffect::NextWorld});
}

} // namespace cellarium
