#include "base/text.hpp"

#include <cellarium/error.hpp>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <numeric>
#include <utility>

namespace cellarium {
namespace {

template <class Number>
std::optional<Number> parseNumber(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// Stops early, with a value past the limit, where the result would be too large a count.
BigInt scaledByPower(BigInt value, const BigInt& base, std::int64_t exponent) {
    for (std::int64_t i = 0; i < std::min<std::int64_t>(exponent, maximumCountBits + 1); ++i) {
        value = value * base;
        if (value.bitWidth() > maximumCountBits + 1) {
            break;
        }
    }
    return value;
}

/// Digits, alone or in groups of three.
std::optional<BigInt> parseGrouped(std::string_view text) {
    std::string digits(text);
    std::erase(digits, ',');
    const auto value = BigInt::parse(digits);
    return value && (digits == text || grouped(*value) == text) ? value : std::nullopt;
}

std::optional<BigInt> parseScientific(std::string_view mantissa, std::int64_t exponent) {
    std::string digits(mantissa);
    if (const auto point = digits.find('.'); point != std::string::npos) {
        digits.erase(digits.find_last_not_of('0') + 1).erase(point, 1);
        exponent -= static_cast<std::int64_t>(digits.size() - point);
    }
    const auto value = BigInt::parse(digits);
    return value && exponent >= 0 ? std::optional(scaledByPower(*value, 10, exponent)) : std::nullopt;
}

std::optional<BigInt> parseCountForms(const std::string& text) {
    const auto mark = text.find_first_of("^e");
    if (mark == std::string::npos) {
        return parseGrouped(text);
    }
    const auto left = trimmed(std::string_view(text).substr(0, mark));
    const auto exponent = parseWhole(text.substr(mark + 1));
    if (!exponent || *exponent < 0 || left.starts_with('-')) {
        return std::nullopt;
    }
    if (text[mark] == 'e') {
        return parseScientific(left, *exponent);
    }
    const auto base = BigInt::parse(left);
    return base ? std::optional(scaledByPower(1, *base, *exponent)) : std::nullopt;
}

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t best =
                std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == to[i - 1] ? 0 : 1)});
            diagonal = std::exchange(row[i], best);
        }
    }
    return row.back();
}

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n\f\v";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lower;
}

std::string replaced(std::string_view text, std::string_view part, std::string_view replacement) {
    return boost::replace_all_copy(std::string(text), part, replacement);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::optional<std::int64_t> parseWhole(std::string_view text) {
    if (text.find(',') == std::string_view::npos) {
        return parseNumber<std::int64_t>(text);
    }
    const auto value = text.size() < 100 ? parseGrouped(trimmed(text)) : std::nullopt;
    return value ? value->toInt64() : std::nullopt;
}

std::optional<double> parseReal(std::string_view text) {
    const auto value = parseNumber<double>(text);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

BigInt parseCount(std::string_view text) {
    const auto count = parseCountForms(lowerCase(trimmed(text)));
    if (!count || *count < 0 || *count > (BigInt(1) << maximumCountBits)) {
        throw SettingError(fmt::format("{} is not a whole number from 0 to 2^{}, written like 1000000, "
                                       "1,000,000, 1e12 or 2^100",
                                       excerpt(text), maximumCountBits));
    }
    return *count;
}

std::optional<std::int64_t> parseWholeOrCount(std::string_view text) {
    if (const auto whole = parseWhole(text)) {
        return whole;
    }
    const auto count = parseCountForms(lowerCase(trimmed(text)));
    return count ? count->toInt64() : std::nullopt;
}

std::string grouped(const BigInt& number) {
    std::string text = number.toString();
    const std::size_t firstDigit = number < 0 ? 1 : 0;
    for (std::size_t end = text.size(); end > firstDigit + 3; end -= 3) {
        text.insert(end - 3, 1, ',');
    }
    return text;
}

std::string byteSize(double bytes) {
    constexpr std::array units{"bytes", "KB", "MB", "GB", "TB", "PB"};
    std::size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) {
        bytes /= 1024;
    }
    return fmt::format("{:.4g} {}", std::round(bytes * 10) / 10, units[unit]);
}

std::string excerpt(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 60);
    while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) {
        --length; // Never cut inside a UTF-8 character.
    }
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, ' ');
    // Web pages and word processors leave these in text, where nobody can see them.
    for (const auto& [invisible, name] : {std::pair{"\u00a0", "<U+00A0>"},
                                          {"\u00ad", "<U+00AD>"},
                                          {"\u200b", "<U+200B>"},
                                          {"\u202f", "<U+202F>"},
                                          {"\ufeff", "<U+FEFF>"}}) {
        shown = replaced(shown, invisible, name);
    }
    return fmt::format("\"{}{}\"", shown, length < text.size() ? "..." : "");
}

std::string_view nearestWord(std::string_view word, std::span<const std::string> candidates) {
    const std::string typed = lowerCase(word.substr(0, 100));
    const auto nearest = std::ranges::min_element(candidates, {}, [&](const std::string& candidate) {
        return editDistance(typed, lowerCase(candidate));
    });
    return nearest == candidates.end() ? std::string_view() : std::string_view(*nearest);
}

} // namespace cellarium
