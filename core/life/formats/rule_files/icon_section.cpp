// @ICONS: pictures of the states, as XPM or by the name of a shape.
#include "life/formats/rule_files/icon_section.hpp"

#include "base/naming_source.hpp"
#include "base/text.hpp"
#include "image/ramp.hpp"
#include "life/formats/rule_files/rule_file_reader.hpp"
#include "life/formats/rule_files/rule_sections.hpp"

#include <charconv>
#include <fmt/format.h>
#include <map>

namespace cellarium::life {
namespace {

/// Colours hold a '#', so only whole lines can be comments here.
std::string_view nextQuoted(RuleLines& lines) {
    for (std::string_view line; !(line = lines.nextWholeLine()).empty() && line != "XPM";) {
        if (line.starts_with('"')) {
            return line.substr(1, line.find('"', 1) - 1);
        }
    }
    throw Error("the XPM picture has fewer rows than its first line says");
}

/// Of #RRGGBB or #RRRRGGGGBBBB.
Rgb xpmColour(std::string_view line) {
    const std::string_view digits = trimmed(line.substr(std::min(line.rfind('#'), line.size() - 1) + 1));
    std::uint64_t value = 0;
    const char* end = std::to_address(digits.end());
    if (std::from_chars(std::to_address(digits.begin()), end, value, 16).ptr != end ||
        (digits.size() != 6 && digits.size() != 12)) {
        throw Error(fmt::format("a colour is written like \"A c #FF8000\", not {}", excerpt(line)));
    }
    const auto bits = static_cast<unsigned>(digits.size() / 3 * 4);
    const auto channel = [&](unsigned place) {
        return static_cast<std::uint8_t>(value >> (place * bits - 8));
    };
    return {channel(3), channel(2), channel(1)};
}

IconSet readXpm(RuleLines& lines) {
    const auto header = wordsOf(nextQuoted(lines));
    if (header.size() < 4) {
        throw Error("an XPM picture starts with its width, height, colours and letters for a pixel");
    }
    IconSet icons{wholeBetween(header[0], "an icon's width", 1, 256)};
    const int height = wholeBetween(header[1], "the icons' height", icons.side, 256 * icons.side);
    const std::size_t letters = wholeBetween(header[3], "the letters for a pixel", 1, 2);
    std::map<std::string_view, Rgb> colours;
    for (int left = wholeBetween(header[2], "the number of colours", 1, 1 << 16); left > 0; --left) {
        const std::string_view line = nextQuoted(lines);
        const Rgb colour = colours[line.substr(0, letters)] = xpmColour(line);
        icons.isGrey = icons.isGrey && colour.red == colour.green && colour.green == colour.blue;
    }
    for (int y = 0; y < height; ++y) {
        const std::string_view row = nextQuoted(lines);
        if (row.size() != letters * icons.side) {
            throw Error(fmt::format("a row has {} letters, not {}", letters * icons.side, row.size()));
        }
        for (std::size_t x = 0; x < row.size(); x += letters) {
            const auto colour = colours.find(row.substr(x, letters));
            if (colour == colours.end()) {
                throw Error(fmt::format("{} is none of the colours", excerpt(row.substr(x, letters))));
            }
            icons.pixels.push_back(colour->second);
        }
    }
    return icons;
}

constexpr int shapedIconSide = 127; ///< So large that scaling it down smooths its edge.

IconSet shapedIcon(bool isRound) {
    constexpr int radius = shapedIconSide / 2;
    IconSet icons{shapedIconSide};
    for (int y = -radius; y <= radius; ++y) {
        for (int x = -radius; x <= radius; ++x) {
            const bool inside =
                isRound ? x * x + y * y <= radius * radius : std::abs(x) + std::abs(y) <= radius;
            icons.pixels.push_back(Rgb::fromHex(inside ? 0xffffff : 0));
        }
    }
    return icons;
}

/// Of two with the same size, the first counts.
RuleIcons readIconSets(RuleLines& lines) {
    RuleIcons icons;
    for (std::string_view line; !(line = lines.nextWholeLine()).empty();) {
        if (line == "XPM") {
            const IconSet set = readXpm(lines);
            icons.bySide.emplace(set.side, set);
        } else if ((line == "circles" || line == "diamonds") && !icons.bySide.contains(shapedIconSide)) {
            icons.bySide.emplace(shapedIconSide, shapedIcon(line == "circles"));
        }
    }
    return icons;
}

/// Each pixel is the mean of what it covers.
void drawIcon(const IconSet& icons, int state, std::span<const Rgb> colours, Image& sheet) {
    const int side = sheet.width();
    const int count = static_cast<int>(icons.pixels.size()) / (icons.side * icons.side);
    const Rgb* icon = &icons.pixels[(std::min(state, count) - 1) * std::size_t{1} * icons.side * icons.side];
    // In units of which a pixel of the icon has `side`, and a pixel of the sheet `icons.side`.
    const auto overlap = [&](int drawn, int given) {
        return std::min((drawn + 1) * icons.side, (given + 1) * side) -
               std::max(drawn * icons.side, given * side);
    };
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            std::array<int, 3> sums{};
            for (int row = y * icons.side / side; overlap(y, row) > 0; ++row) {
                for (int column = x * icons.side / side; overlap(x, column) > 0; ++column) {
                    const Rgb given = icon[row * icons.side + column];
                    const Rgb shown = icons.isGrey     ? blend(colours[0], colours[state], given.red / 255.0)
                                      : given == Rgb{} ? colours[0]
                                                       : given;
                    const int area = overlap(y, row) * overlap(x, column);
                    sums = {sums[0] + area * shown.red, sums[1] + area * shown.green,
                            sums[2] + area * shown.blue};
                }
            }
            const auto mean = [&](int sum) {
                return static_cast<std::uint8_t>(sum / (icons.side * icons.side));
            };
            sheet.row(state * side + y)[x] = toPixel({mean(sums[0]), mean(sums[1]), mean(sums[2])});
        }
    }
}

} // namespace

RuleIcons readIcons(std::string_view ruleText) {
    RuleLines lines(ruleText);
    if (!lines.findSection({"@ICONS"})) {
        return {};
    }
    try {
        return namingSource(
            fmt::format("{}.rule", nameInRuleText(ruleText)), [&] { return readIconSets(lines); },
            [&] { return lines.number(); });
    } catch (const Error& error) {
        return {.fault = error.what()};
    }
}

Image iconSheet(const RuleIcons& icons, std::span<const Rgb> colours, int side) {
    if (colours.empty() || icons.bySide.empty()) {
        return {};
    }
    // The smallest that need not be enlarged, or else the largest.
    const IconSet& best = icons.bySide.lower_bound(std::min(side, icons.bySide.rbegin()->first))->second;
    Image sheet(side, side * static_cast<int>(colours.size()), toPixel(colours[0]));
    for (int state = 1; state < std::ssize(colours); ++state) {
        drawIcon(best, state, colours, sheet);
    }
    return sheet;
}

} // namespace cellarium::life
