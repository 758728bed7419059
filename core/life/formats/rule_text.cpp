#include "life/formats/rule_text.hpp"

#include "base/text.hpp"

#include <cellarium/error.hpp>

#include <fmt/core.h>

namespace cellarium::life {
namespace {

std::string_view unsupportedShape(char letter, std::string_view sizes) {
    switch (letter) {
    case 'k':
        return "a Klein bottle";
    case 'c':
        return "a cross-surface";
    case 's':
        return "a sphere";
    case 't':
        return sizes.find_first_of("+-", 1) == std::string_view::npos ? "" : "a shifted torus";
    default:
        return "";
    }
}

/// `suffix` follows the colon, and `rule` is the whole text, for messages.
Grid parseBounds(std::string_view suffix, std::string_view rule) {
    const auto refusal = [rule](std::string_view why) {
        return Error(fmt::format("the grid of the rule {} is not supported: {}", excerpt(rule), why));
    };
    const auto shapeRefusal = [&](std::string_view shape) {
        return refusal(fmt::format("it is {}; only a torus (:T30,20) and a plane (:P30,20) are", shape));
    };
    const std::string text = lowerCase(trimmed(suffix));
    if (text.empty()) {
        return {};
    }
    const char letter = text.front();
    const std::string_view sizes = std::string_view(text).substr(1);
    if (const auto shape = unsupportedShape(letter, sizes); !shape.empty()) {
        throw shapeRefusal(shape);
    }
    const auto parts = split(sizes, ',');
    const auto width = parseWhole(parts.front());
    const auto height = parseWhole(parts.back());
    if ((letter != 't' && letter != 'p') || parts.size() > 2 || !width || !height || *width < 0 ||
        *height < 0) {
        throw refusal("bounds are written like :T30,20 or :P30,20");
    }
    if (*width == 0 && *height == 0) {
        return {};
    }
    if (*width == 0 || *height == 0) {
        throw shapeRefusal(letter == 't' ? "an infinite tube" : "an infinite strip");
    }
    if (std::max(*width, *height) > Grid::maximumSide) {
        throw refusal(fmt::format("a side has at most {} cells", grouped(Grid::maximumSide)));
    }
    return {letter == 't' ? Topology::Wrap : Topology::Closed, *width, *height};
}

} // namespace

RuleText RuleText::parse(std::string_view text) {
    text = trimmed(text);
    const auto colon = text.find(':');
    std::string name(trimmed(text.substr(0, colon)));
    const std::string folded = lowerCase(name);
    RuleText parsed;
    for (const std::string_view ending : {"history", "super"}) {
        if (folded.ends_with(ending) && folded != ending) {
            name.resize(name.size() - ending.size());
            parsed.history = true;
        }
    }
    if (!name.empty()) {
        parsed.rule = Rule::parse(name);
    }
    if (colon != std::string_view::npos) {
        parsed.grid = parseBounds(text.substr(colon + 1), text);
    }
    return parsed;
}

std::string ruleWithBounds(const Rule& rule, const Grid& grid) {
    if (grid.topology == Topology::Open) {
        return rule.toString();
    }
    return fmt::format("{}:{}{},{}", rule.toString(), grid.topology == Topology::Wrap ? 'T' : 'P', grid.width,
                       grid.height);
}

} // namespace cellarium::life
