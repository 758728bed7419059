#include "life/rule.hpp"

#include "base/text.hpp"

#include <cellarium/error.hpp>

#include <algorithm>
#include <fmt/core.h>

namespace cellarium::life {
namespace {

constexpr std::string_view digits = "0123456789";

bool consistsOf(std::string_view text, std::string_view letters) {
    return text.find_first_not_of(letters) == std::string_view::npos;
}

/// Lower case, without spaces: the form in which spellings are compared.
std::string folded(std::string_view text) {
    std::string spelling = lowerCase(trimmed(text));
    std::erase(spelling, ' ');
    return spelling;
}

struct CountLists {
    std::string_view birth;
    std::string_view survival;
};

/// Finds the two lists in b…/s…, s…/b…, b…s… or …/…, whatever they hold.
std::optional<CountLists> findLists(std::string_view text) {
    // Golly lets a rule without survival leave out the S.
    if (text.size() > 1 && text.starts_with('b') && consistsOf(text.substr(1), digits)) {
        return CountLists{text.substr(1), {}};
    }
    auto cut = text.find_first_of("/_");
    const std::size_t separator = cut == std::string_view::npos ? 0 : 1;
    if (separator == 0) {
        cut = text.find_first_of("bs", 1);
    }
    if (cut == std::string_view::npos) {
        return std::nullopt;
    }
    const auto first = text.substr(0, cut);
    const auto second = text.substr(cut + separator);
    if (first.starts_with('b') && second.starts_with('s')) {
        return CountLists{first.substr(1), second.substr(1)};
    }
    if (first.starts_with('s') && second.starts_with('b')) {
        return CountLists{second.substr(1), first.substr(1)};
    }
    return separator == 1 && text.size() > 1 ? std::optional(CountLists{second, first}) : std::nullopt;
}

std::string_view whyUnsupported(std::string_view text, const std::optional<CountLists>& lists) {
    if (text.find(':') != std::string_view::npos) {
        return "bounds belong in the topology, width and height settings";
    }
    if (text.starts_with('r') && text.find(',') != std::string_view::npos) {
        return "it is a Larger than Life rule";
    }
    if (std::ranges::count(text, '/') == 2) {
        return "it is a Generations rule";
    }
    if (lists) {
        const std::string both = std::string(lists->birth) + std::string(lists->survival);
        if (consistsOf(both, "012345678h")) {
            return "it uses the hexagonal neighbourhood";
        }
        if (consistsOf(both, "012345678v")) {
            return "it uses the four-cell (von Neumann) neighbourhood";
        }
        if (consistsOf(both, "012345678-aceijknqrtwyzh")) {
            return "it is an isotropic non-totalistic rule";
        }
    }
    return "it is neither a birth/survival rule, such as B3/S23, nor the name of one";
}

std::uint16_t countBits(std::string_view list) {
    unsigned bits = 0;
    for (const char digit : list) {
        bits |= 1U << (digit - '0');
    }
    return static_cast<std::uint16_t>(bits);
}

} // namespace

std::string Rule::toString() const {
    const auto list = [](unsigned bits) {
        std::string counts;
        for (int count = 0; count <= 8; ++count) {
            counts += digits.substr(count, bits >> count & 1);
        }
        return counts;
    };
    return fmt::format("B{}/S{}", list(birth), list(survival));
}

Rule Rule::parse(std::string_view text) {
    const auto refusal = [text](std::string_view why) {
        return Error(fmt::format("the rule {} is not supported: {}", excerpt(trimmed(text)), why));
    };
    const std::string spelling = folded(text);
    for (const NamedRule& named : namedRules) {
        if (spelling == folded(named.name)) {
            return parse(named.rule);
        }
    }
    const auto lists = findLists(spelling);
    if (!lists || !consistsOf(lists->birth, digits) || !consistsOf(lists->survival, digits)) {
        throw refusal(whyUnsupported(spelling, lists));
    }
    const Rule rule{countBits(lists->birth), countBits(lists->survival)};
    if (rule.next(false, 9) || rule.next(true, 9)) {
        throw refusal("a cell has at most 8 neighbours");
    }
    if (rule.next(false, 0)) {
        throw refusal("with B0, empty space comes alive");
    }
    return rule;
}

} // namespace cellarium::life
