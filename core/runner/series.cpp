#include "runner/series.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace cellarium::runner {
namespace {

const std::string& headingOf(const Reading& reading) {
    return reading.key.empty() ? reading.label : reading.key;
}

std::string cellOf(const ReadingValue& value) {
    if (const auto* real = std::get_if<double>(&value)) {
        return fmt::format("{:#}", *real); // Always with a point, and with all its digits.
    }
    if (const auto* whole = std::get_if<BigInt>(&value)) {
        return whole->toString();
    }
    return std::holds_alternative<bool>(value) ? toText(value) : "";
}

ReadingValue valueOfCell(std::string_view cell) {
    constexpr std::size_t mostDigits = 4096;
    if (cell == "yes" || cell == "no") {
        return cell == "yes";
    }
    if (cell.find('.') != std::string_view::npos) {
        const std::optional<double> real = parseReal(cell);
        return real ? ReadingValue(*real) : ReadingValue();
    }
    const std::optional<BigInt> whole = cell.size() <= mostDigits ? BigInt::parse(cell) : std::nullopt;
    return whole ? ReadingValue(*whole) : ReadingValue();
}

} // namespace

std::string Series::text() const {
    std::string table = "step";
    for (const Reading& reading : latest_) {
        const std::string& heading = headingOf(reading);
        table += '\t' + heading.substr(0, heading.find_first_of("\t\n"));
    }
    for (const auto& sample : samples_) {
        table += '\n' + sample->step.toString();
        for (const ReadingValue& value : sample->values) {
            table += '\t' + cellOf(value);
        }
    }
    return table;
}

void Series::read(std::string_view table, const Readings& readings) {
    clear();
    latest_ = readings;
    const auto takeRow = [&table] {
        constexpr std::size_t longestRow = 1 << 20;
        const std::string_view row = table.substr(0, table.find('\n'));
        table.remove_prefix(std::min(row.size() + 1, table.size()));
        return split(row.substr(0, longestRow), '\t');
    };
    const std::vector<std::string_view> headings = takeRow();
    std::vector<std::size_t> columns; // For each reading. It is past the last for one that has none.
    for (const Reading& reading : readings) {
        const auto first = headings.begin() + (headings.empty() ? 0 : 1);
        columns.push_back(std::find(first, headings.end(), headingOf(reading)) - headings.begin());
    }
    for (std::size_t row = 0; row < capacity_ && !table.empty(); ++row) {
        const std::vector<std::string_view> cells = takeRow();
        const ReadingValue first = cells.empty() ? ReadingValue() : valueOfCell(cells.front());
        const auto* step = std::get_if<BigInt>(&first);
        if (step == nullptr || cells.size() != headings.size() ||
            (!samples_.empty() && *step <= samples_.back()->step)) {
            continue;
        }
        Sample sample{*step};
        for (const std::size_t column : columns) {
            sample.values.push_back(column < cells.size() ? valueOfCell(cells[column]) : ReadingValue());
        }
        samples_.push_back(std::make_shared<const Sample>(std::move(sample)));
    }
}

void Series::add(const BigInt& step, Readings readings) {
    if (readings.empty()) {
        clear();
        return;
    }
    if (!std::ranges::equal(readings, latest_, {}, &Reading::key, &Reading::key)) {
        rearrangeFor(readings);
    }
    latest_ = std::move(readings);

    while (!samples_.empty() && samples_.back()->step >= step) {
        samples_.pop_back();
    }
    // Once the series has been thinned, new samples keep the same spacing. After going far back they need
    // not.
    const std::size_t count = samples_.size();
    if (count < capacity_ / 4) {
        spacing_ = 0;
    } else if (count >= 2 && samples_[count - 1]->step - samples_[count - 2]->step < spacing_) {
        samples_.pop_back();
    }
    if (samples_.size() >= capacity_) {
        makeRoom();
    }

    Sample sample{step};
    for (const Reading& reading : latest_) {
        sample.values.push_back(reading.value);
    }
    samples_.push_back(std::make_shared<const Sample>(std::move(sample)));
}

void Series::rearrangeFor(const Readings& readings) {
    std::vector<std::size_t> sources; // For each reading, its place in the samples, or else their size.
    sources.reserve(readings.size());
    for (const Reading& reading : readings) {
        const auto isSame = [&](const Reading& old) {
            return old.key == reading.key && (!old.key.empty() || old.label == reading.label);
        };
        sources.push_back(std::ranges::find_if(latest_, isSame) - latest_.begin());
    }
    auto rearranged = samples_;
    for (auto& sample : rearranged) {
        Sample copy{sample->step};
        for (const std::size_t source : sources) {
            copy.values.push_back(source < latest_.size() ? sample->values[source] : ReadingValue());
        }
        sample = std::make_shared<const Sample>(std::move(copy));
    }
    samples_ = std::move(rearranged);
}

void Series::makeRoom() {
    if (whenFull_ == WhenFull::DropOldest) {
        samples_.erase(samples_.begin());
        return;
    }
    const BigInt span = samples_.back()->step - samples_.front()->step;
    spacing_ = span / static_cast<std::int64_t>(capacity_ / 2) + 1;
    std::size_t kept = 1;
    for (std::size_t i = 1; i < samples_.size(); ++i) {
        if (samples_[i]->step - samples_[kept - 1]->step >= spacing_) {
            samples_[kept++] = samples_[i];
        }
    }
    samples_.resize(kept);
}

} // namespace cellarium::runner
