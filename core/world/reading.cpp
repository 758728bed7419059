#include "world/reading.hpp"

#include "base/text.hpp"

#include <fmt/format.h>
#include <stdexcept>

namespace cellarium {
namespace {

struct ReadingText {
    std::string operator()(std::monostate) const { return "none"; }
    std::string operator()(bool flag) const { return flag ? "yes" : "no"; }
    std::string operator()(const BigInt& number) const { return grouped(number); }
    std::string operator()(double number) const { return fmt::format("{:.6g}", number); }
    std::string operator()(const std::string& text) const { return text; }
    std::string operator()(Rgb colour) const {
        return fmt::format("{}, {}, {}", colour.red, colour.green, colour.blue);
    }
    std::string operator()(const Box& box) const {
        return fmt::format("{} × {} at ({}, {})", grouped(box.width), grouped(box.height), box.x.toString(),
                           box.y.toString());
    }
};

} // namespace

Readings forPrograms(Readings readings) {
    std::erase_if(readings, [](const Reading& reading) { return reading.key.empty(); });
    return readings;
}

const ReadingValue& valueOf(const Readings& readings, std::string_view key) {
    const auto reading = std::ranges::find(readings, key, &Reading::key);
    if (reading == readings.end()) {
        throw std::out_of_range(fmt::format("there is no reading {}", excerpt(key)));
    }
    return reading->value;
}

std::optional<double> numberOf(const ReadingValue& value) {
    if (const auto* whole = std::get_if<BigInt>(&value)) {
        return whole->toDouble();
    }
    if (const auto* flag = std::get_if<bool>(&value)) {
        return *flag ? 1 : 0;
    }
    const auto* real = std::get_if<double>(&value);
    return real != nullptr ? std::optional(*real) : std::nullopt;
}

std::string toText(const ReadingValue& value) {
    return std::visit(ReadingText{}, value);
}

} // namespace cellarium
