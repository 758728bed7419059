#include "io/shipped_patterns.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cellarium/error.hpp>
#include <fmt/format.h>

namespace cellarium::io {
namespace {

/// In lower case. Bytes beyond ASCII stay.
std::string lettersAndDigitsOf(std::string_view text) {
    std::string kept = lowerCase(text);
    std::erase_if(kept, [](unsigned char each) { return each < 0x80 && std::isalnum(each) == 0; });
    return kept;
}

/// Each file begins with "#N " and that.
std::string_view titleOfShipped(const ShippedPattern& pattern) {
    return pattern.rle.substr(0, pattern.rle.find('\n')).substr(3);
}

} // namespace

std::span<const ShippedPattern> shippedPatterns() {
    static constexpr auto all = std::to_array<ShippedPattern>({
#include "shipped_patterns.inc" // Made by CMakeLists.txt.
    });
    return all;
}

const ShippedPattern& shippedPattern(std::string_view name) {
    const std::span all = shippedPatterns();
    if (const auto exact = std::ranges::find(all, name, &ShippedPattern::name); exact != all.end()) {
        return *exact;
    }
    const std::string wanted = lettersAndDigitsOf(name);
    std::vector<std::string> names;
    for (const ShippedPattern& each : all) {
        if (lettersAndDigitsOf(each.name) == wanted || lettersAndDigitsOf(titleOfShipped(each)) == wanted) {
            return each;
        }
        names.emplace_back(each.name);
    }
    const auto lacksIt = [&](const std::string& each) {
        return lettersAndDigitsOf(each).find(wanted) == std::string::npos;
    };
    if (!std::ranges::all_of(names, lacksIt)) { // "gun" is a part of the name that was meant, and no slip.
        std::erase_if(names, lacksIt);
    }
    throw SettingError(fmt::format("the library has no pattern {}; the nearest is \"{}\"", excerpt(name),
                                   nearestWord(name, names)));
}

} // namespace cellarium::io
