#include "cli/report.hpp"

#include "base/text.hpp"

#include <cellarium/error.hpp>

#include <cerrno>
#include <cstdio>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <span>

namespace cellarium::cli {
namespace {

using Json = nlohmann::ordered_json;

struct ToJson {
    Json operator()(std::monostate) const { return nullptr; }
    Json operator()(bool flag) const { return flag; }
    Json operator()(double number) const { return number; }
    Json operator()(const std::string& text) const { return text; }
    Json operator()(Rgb colour) const { return Json::array({colour.red, colour.green, colour.blue}); }
    Json operator()(const Box& box) const {
        return (*this)(Report::List{box.x, box.y, box.width, box.height});
    }
    /// Past 2^53, readers that hold numbers as doubles would lose digits.
    Json operator()(const BigInt& number) const {
        const BigInt limit = BigInt(1) << 53;
        return number >= -limit && number <= limit ? Json(*number.toInt64()) : Json(number.toString());
    }
    Json operator()(const ReadingValue& value) const { return std::visit(*this, value); }
    Json operator()(const Report::List& values) const {
        Json list = Json::array();
        for (const ReadingValue& value : values) {
            list.push_back((*this)(value));
        }
        return list;
    }
    Json operator()(const Chronicle& chronicle) const {
        Json list = Json::array();
        for (const ChronicleEntry& entry : chronicle) {
            list.push_back({{"step", (*this)(entry.step)}, {"kind", entry.kind}, {"text", entry.text}});
        }
        return list;
    }
};

struct ToSummary {
    std::string operator()(const ReadingValue& value) const { return toText(value); }
    std::string operator()(const Report::List& values) const { return joined(values, ", ", *this); }
    std::string operator()(const Chronicle& /*chronicle*/) const { return ""; }
};

} // namespace

void Report::add(const std::string& key, const std::string& label, const ReadingValue& value) {
    entries_.push_back({key, label, value});
}

void Report::addList(const std::string& key, const std::string& label, const List& values) {
    entries_.push_back({key, label, values});
}

void Report::addAll(const Readings& readings, const std::string& prefix) {
    for (const Reading& reading : readings) {
        add(prefix.empty() || reading.key.empty() ? reading.key : prefix + "." + reading.key,
            prefix.empty() || reading.label.empty() ? reading.label : "  " + reading.label, reading.value);
    }
}

void Report::addChronicle(const Chronicle& chronicle) {
    constexpr std::size_t mostShown = 10;
    const std::size_t shown = std::min(chronicle.size(), mostShown);
    entries_.push_back({"chronicle", "", chronicle});
    if (shown > 0) {
        addHeading(shown < chronicle.size() ? fmt::format("Chronicle, last {}", shown) : "Chronicle");
    }
    for (const ChronicleEntry& entry : std::span(chronicle).last(shown)) {
        add("", "  " + grouped(entry.step), entry.text);
    }
}

void Report::print(bool asJson) const {
    printText(asJson ? json() : summary());
}

std::string Report::summary() const {
    std::size_t width = 0;
    for (const Entry& entry : entries_) {
        width = std::max(width, entry.label.size());
    }
    std::string text;
    for (const Entry& entry : entries_) {
        if (entry.label.empty()) {
            continue;
        }
        const std::string value = std::visit(ToSummary(), entry.value);
        text += value.empty() ? entry.label + '\n' : fmt::format("{:<{}}  {}\n", entry.label, width, value);
    }
    return text;
}

std::string Report::json() const {
    Json object = Json::object();
    for (const Entry& entry : entries_) {
        if (!entry.key.empty()) {
            Json* place = &object;
            for (const std::string_view part : split(entry.key, '.')) {
                place = &(*place)[std::string(part)];
            }
            *place = std::visit(ToJson(), entry.value);
        }
    }
    return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

void printText(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw Error("cannot write to standard output: " + std::generic_category().message(errno));
    }
}

} // namespace cellarium::cli
