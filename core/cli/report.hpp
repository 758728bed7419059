#pragma once

#include "world/reading.hpp"

#include <cellarium/chronicle.hpp>

#include <optional>

namespace cellarium::cli {

/// What a command found, as a summary to read or as one JSON object. A dot in a key nests it in JSON.
class Report {
public:
    using List = std::vector<ReadingValue>;

    void add(const std::string& key, const std::string& label, const ReadingValue& value);
    void addList(const std::string& key, const std::string& label, const List& values);
    /// A prefix "probe" puts the readings in an object of that name, and indents them in the summary.
    void addAll(const Readings& readings, const std::string& prefix = "");
    /// All of it in JSON, and the latest few entries in the summary.
    void addChronicle(const Chronicle& chronicle);
    /// A line of the summary only.
    void addHeading(const std::string& label) { entries_.push_back({"", label, List()}); }

    /// To standard output. Throws an Error if that fails.
    void print(bool asJson) const;

private:
    struct Entry {
        std::string key;
        std::string label;
        std::variant<ReadingValue, List, Chronicle> value;
    };

    [[nodiscard]] std::string summary() const;
    [[nodiscard]] std::string json() const;

    std::vector<Entry> entries_;
};

/// To standard output. Throws an Error if that fails.
void printText(std::string_view text);

} // namespace cellarium::cli
