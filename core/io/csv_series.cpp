#include "io/csv_series.hpp"

#include "base/text.hpp"
#include "io/output_file.hpp"

#include <fmt/format.h>
#include <utility>

namespace cellarium::io {
namespace {

/// Spreadsheets take a cell that begins with one of = + - @ for a formula, and an apostrophe before it for
/// the mark of text. Some start a new cell after a semicolon, a tab or a line break, whatever the quotes.
std::string withoutFormulas(std::string_view text) {
    std::string marked;
    bool beginsCell = true;
    for (const char letter : text) {
        const auto isAmong = [letter](std::string_view some) { return some.find(letter) != some.npos; };
        if (beginsCell && isAmong("=+-@")) {
            marked += '\'';
        }
        marked += letter;
        beginsCell = isAmong(";\t\r\n") || (beginsCell && isAmong(" \""));
    }
    return marked;
}

struct CsvCell {
    std::string operator()(std::monostate) const { return ""; }
    std::string operator()(bool flag) const { return flag ? "true" : "false"; }
    std::string operator()(const BigInt& number) const { return number.toString(); }
    std::string operator()(double number) const { return fmt::format("{}", number); }
    std::string operator()(Rgb colour) const { return fmt::format("#{:06x}", colour.hex()); }
    std::string operator()(const Box& box) const {
        return fmt::format("{} {} {} {}", box.x.toString(), box.y.toString(), box.width.toString(),
                           box.height.toString());
    }
    std::string operator()(const std::string& original) const {
        std::string text = withoutFormulas(original);
        if (!holdsAny(text, ",\"\r\n")) {
            return text;
        }
        return '"' + replaced(text, "\"", "\"\"") + '"';
    }
};

/// Words do not count, since the same world may go on with another engine.
bool haveSameNumbers(std::string_view row, std::string_view other) {
    const auto isWord = [](std::string_view cell) {
        return !cell.empty() && std::isalpha(static_cast<unsigned char>(cell[0])) != 0;
    };
    return std::ranges::equal(
        split(trimmed(row), ','), split(trimmed(other), ','),
        [&](std::string_view a, std::string_view b) { return a == b || (isWord(a) && isWord(b)); });
}

class CsvSeries final : public TimeSeries {
public:
    CsvSeries(const std::filesystem::path& path, const World& world, std::optional<Position> probe)
        : file_(std::make_unique<OutputFile>(path)),
          kindName_(world.kind().name),
          probe_(std::move(probe)),
          columns_(readingsOf(world)) {
        file_->stream() << csvHeading(columns_);
    }

    Warnings finish(Progress& /*progress*/) override {
        file_->check();
        file_->stream().flush();
        keepRowsIfFailed();
        file_->commit();
        return {};
    }

    /// A copy, which ends with the world's row as a finished table does, so that a run can go on from it.
    void checkpoint(const World& world) override {
        Readings gained;
        std::vector<ReadingValue> values = valuesOf(world, gained);
        values.resize(columns_.size());
        file_->publishCopy(lastStep() == world.step() ? "" : csvRow(world.step(), values));
    }

private:
    /// A table is this world's own past if it has the same columns, and ends with the world's row.
    bool takeOverEarlierSamples(const World& world) override {
        std::ifstream older(file_->path(), std::ios::binary);
        std::string heading;
        std::string row;
        std::getline(older, heading);
        const std::streampos firstRow = older.tellg();
        const auto isPast = [&] { // Or no row of ours. A spreadsheet may have sorted them.
            const auto step = BigInt::parse(row.substr(0, row.find(',')));
            return !step || *step < world.step();
        };
        bool hasPast = !older.is_open();
        std::int64_t rowsBeforeLast = -1;
        for (std::string next; std::getline(older, next); ++rowsBeforeLast) {
            row = std::move(next);
            hasPast = hasPast || isPast();
        }
        if (!hasPast) {
            return true;
        }
        if (Readings gained; heading + '\n' != csvHeading(columns_) ||
                             !haveSameNumbers(row, csvRow(world.step(), valuesOf(world, gained)))) {
            return false;
        }
        older.clear();
        older.seekg(firstRow);
        for (; rowsBeforeLast > 0 && std::getline(older, row); --rowsBeforeLast) {
            file_->stream() << row << '\n';
        }
        file_->stream().flush();
        file_->check();
        return rowsBeforeLast == 0; // The first sample writes the last row again.
    }

    [[nodiscard]] Readings readingsOf(const World& world) const {
        Readings readings = forPrograms(world.statistics());
        for (Reading& reading : forPrograms(probe_ ? world.probe(*probe_) : Readings())) {
            reading.key.insert(0, "probe.");
            readings.push_back(std::move(reading));
        }
        return readings;
    }

    /// By column. The readings that have none follow, and are added to `gained`.
    [[nodiscard]] std::vector<ReadingValue> valuesOf(const World& world, Readings& gained) const {
        std::vector<ReadingValue> values(columns_.size());
        for (const Reading& reading : readingsOf(world)) {
            const auto column = std::ranges::find(columns_, reading.key, &Reading::key);
            if (column == columns_.end()) {
                gained.push_back(reading);
                values.push_back(reading.value);
            } else {
                values[column - columns_.begin()] = reading.value;
            }
        }
        return values;
    }

    void write(const World& world, Progress& progress) override {
        if (world.kind().name != kindName_) {
            file_->fail("the world is now of another kind");
        }
        Readings gained;
        const std::vector<ReadingValue> values = valuesOf(world, gained);
        if (!gained.empty()) {
            addColumns(gained, progress);
        }
        file_->stream() << csvRow(world.step(), values);
        keepRowsIfFailed();
    }

    /// Writes the table anew, with empty cells at the end of its rows. If that fails, it stays as it was.
    void addColumns(const Readings& gained, const Progress& progress) {
        file_->stream().flush();
        keepRowsIfFailed();
        Readings columns = columns_;
        columns.insert(columns.end(), gained.begin(), gained.end());
        auto wider = std::make_unique<OutputFile>(file_->path());
        wider->stream() << csvHeading(columns);
        std::ifstream rows(file_->temporaryPath(), std::ios::binary);
        rows.seekg(std::ssize(csvHeading(columns_)));
        const std::string padding(gained.size(), ',');
        bool isInQuotes = false;
        for (std::string line; std::getline(rows, line);) {
            progress.throwIfCancelled();
            isInQuotes ^= std::ranges::count(line, '"') % 2 != 0;
            wider->stream() << line << (isInQuotes ? "" : padding) << '\n';
        }
        if (!rows.eof()) {
            file_->fail("its rows cannot be read back");
        }
        wider->stream().flush();
        wider->check();
        file_ = std::move(wider);
        columns_ = std::move(columns);
    }

    OutputFile& file() override { return *file_; }

    void keepRowsIfFailed() {
        if (!file_->stream()) {
            file_->failKeepingLines();
        }
    }

    std::unique_ptr<OutputFile> file_;
    std::string kindName_;
    std::optional<Position> probe_;
    Readings columns_;
};

} // namespace

std::string csvHeading(const Readings& readings) {
    std::string heading = "step";
    for (const Reading& reading : readings) {
        heading += ',' + CsvCell()(reading.key);
    }
    return heading + '\n';
}

std::string csvRow(const BigInt& step, std::span<const ReadingValue> values) {
    std::string row = step.toString();
    for (const ReadingValue& value : values) {
        row += ',' + std::visit(CsvCell(), value);
    }
    return row + '\n';
}

std::unique_ptr<TimeSeries> openCsvSeries(const std::filesystem::path& path, const World& world,
                                          const std::optional<Position>& probe) {
    return std::make_unique<CsvSeries>(path, world, probe);
}

} // namespace cellarium::io
