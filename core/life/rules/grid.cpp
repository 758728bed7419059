#include "life/rules/grid.hpp"

#include "base/text.hpp"

#include <cellarium/error.hpp>

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace cellarium::life {
namespace {

/// By Topology. An Open grid has none.
constexpr std::string_view gridLetters = "PT?KCS";

struct GridSide {
    std::int64_t length = 0;
    bool twisted = false;
    std::int64_t shift = 0;
};

/// "30", "30*", "30+5", "30*+1"
std::optional<GridSide> parseGridSide(std::string_view text) {
    const std::size_t sign = std::min(text.find_first_of("+-"), text.size());
    std::string_view size = trimmed(text.substr(0, sign));
    const bool twisted = size.ends_with('*');
    size.remove_suffix(twisted ? 1 : 0);
    const auto length = parseWhole(size);
    const auto shift = sign < text.size() ? parseWhole(text.substr(sign)) : 0;
    return length && shift ? std::optional(GridSide{*length, twisted, *shift}) : std::nullopt;
}

} // namespace

Grid Grid::normalised() const {
    Grid grid{topology, width, topology == Topology::Sphere ? width : height};
    if (topology == Topology::Closed || topology == Topology::Wrap) {
        grid.endless = endless;
    }
    if (topology == Topology::Wrap) {
        grid.shift = {shift.x % width, shift.y % height};
    }
    if (topology == Topology::Klein) { // Any other shift only moves the mirror's axis.
        grid.twist = twist;
        const auto reduced = [](std::int64_t by, std::int64_t side) {
            return side % 2 == 0 && by % side != 0 ? 1 : 0;
        };
        grid.shift = twist == Twist::TopAndBottom ? Point{reduced(shift.x, width), 0}
                                                  : Point{0, reduced(shift.y, height)};
    }
    if (grid.shift.x != 0 && grid.shift.y != 0) {
        throw SettingError("a torus can be shifted across or down, but not both");
    }
    if (grid.shift != Point{} && grid.endless != Endless::Neither) {
        throw SettingError("an endless tube cannot be shifted");
    }
    return grid;
}

Grid Grid::widenedFor(int range) const {
    if (range == 1 || topology == Topology::Open) {
        return *this;
    }
    Grid grid = *this;
    grid.width = std::max(endless == Endless::Width ? 0 : width, std::int64_t{2} * range);
    grid.height = std::max(endless == Endless::Height ? 0 : height, std::int64_t{2} * range);
    grid.endless = Endless::Neither;
    return grid;
}

Rect Grid::limits() const {
    const Rect across = topology == Topology::Open || endless == Endless::Width ? rectRange : area();
    const Rect down = topology == Topology::Open || endless == Endless::Height ? rectRange : area();
    return {across.x, down.y, across.width, down.height};
}

std::optional<Point> Grid::cellAt(Point place) const {
    const Rect all = limits();
    if (all.contains(place.x, place.y)) {
        return place;
    }
    const std::int64_t u = place.x - all.x;
    const std::int64_t v = place.y - all.y;
    // −1 before the grid, 0 within it, 1 after it.
    const int across = u < 0 ? -1 : u < all.width ? 0 : 1;
    const int down = v < 0 ? -1 : v < all.height ? 0 : 1;
    if (topology == Topology::Open || topology == Topology::Closed ||
        (across != 0 && endless == Endless::Width) || (down != 0 && endless == Endless::Height)) {
        return std::nullopt;
    }
    // The place as a mirror on the nearest edges shows it.
    const Point mirrored{across == 0 ? u : (across + 1) * width - 1 - u,
                         down == 0 ? v : (down + 1) * height - 1 - v};
    Point seen{u + down * shift.x, v + across * shift.y};
    if (topology == Topology::Klein && twist == Twist::TopAndBottom) {
        seen = {down != 0 ? width - 1 - u - shift.x : u, v};
    } else if (topology == Topology::Klein) {
        seen = {u, across != 0 ? height - 1 - v - shift.y : v};
    } else if (topology != Topology::Wrap && across != 0 && down != 0) {
        seen = mirrored;
    } else if (topology == Topology::Cross) {
        seen = down != 0 ? Point{width - 1 - u, v} : Point{u, height - 1 - v};
    } else if (topology == Topology::Sphere) {
        seen = {mirrored.y, mirrored.x};
    }
    const auto wrapped = [](std::int64_t cell, std::int64_t side) {
        return cell % side + (cell % side < 0 ? side : 0);
    };
    return Point{all.x + wrapped(seen.x, all.width), all.y + wrapped(seen.y, all.height)};
}

std::string_view withoutGridSuffix(std::string_view ruleWithSuffix) {
    return trimmed(ruleWithSuffix.substr(0, ruleWithSuffix.find(':')));
}

Grid parseGridSuffix(std::string_view ruleWithSuffix) {
    const auto require = [ruleWithSuffix](bool holds, std::string_view why) {
        if (!holds) {
            throw Error(fmt::format("the grid of the rule {} is not supported: {}",
                                    excerpt(trimmed(ruleWithSuffix)), why));
        }
    };
    const std::size_t colon = ruleWithSuffix.find(':');
    const std::string text =
        lowerCase(colon == std::string_view::npos ? "" : trimmed(ruleWithSuffix.substr(colon + 1)));
    if (text.empty()) {
        return {};
    }
    const std::size_t letter = lowerCase(gridLetters).find(text.front());
    const auto topology = static_cast<Topology>(std::min(letter, gridLetters.size() - 1));
    const auto parts = split(std::string_view(text).substr(1), ',');
    const auto first = parseGridSide(parts.front());
    const auto last = parseGridSide(parts.back());
    require(letter != std::string::npos && topology != Topology::Open && parts.size() <= 2 && first && last,
            "bounds are written like :T30,20, :P30,20, :T30+5,20, :K30*,20, :C30,20 or :S30");
    const GridSide across = first.value_or(GridSide());
    const GridSide down = parts.size() == 2 ? last.value_or(GridSide()) : GridSide{across.length};
    const bool klein = topology == Topology::Klein;
    require(std::max(across.length, down.length) <= Grid::maximumSide,
            fmt::format("a side has at most {} cells", grouped(Grid::maximumSide)));
    require(klein ? !(across.twisted && down.twisted) : !across.twisted && !down.twisted,
            "only a Klein bottle takes a star, and only one");
    require(klein ? (across.twisted ? down : across).shift == 0
                  : topology == Topology::Wrap || (across.shift == 0 && down.shift == 0),
            "only a torus and the starred side of a Klein bottle take a shift");
    require(topology != Topology::Sphere || across.length == down.length, "a sphere has one size");
    require(topology <= Topology::Wrap || (across.length != 0 && down.length != 0),
            "only a torus and a plane can have an endless side");
    if (across.length == 0 && down.length == 0) {
        return {};
    }
    const auto orDefault = [](std::int64_t length) { return length == 0 ? Grid().width : length; };
    const Grid grid{topology,
                    orDefault(across.length),
                    orDefault(down.length),
                    across.length == 0 ? Endless::Width
                    : down.length == 0 ? Endless::Height
                                       : Endless::Neither,
                    across.twisted ? Twist::TopAndBottom : Twist::LeftAndRight,
                    {across.shift, down.shift}};
    try {
        return grid.normalised();
    } catch (const SettingError& error) {
        require(false, error.what());
        throw;
    }
}

std::string gridSuffix(const Grid& grid) {
    if (grid.topology == Topology::Open) {
        return {};
    }
    const auto side = [&](std::int64_t length, Endless endless, Twist twist, std::int64_t shift) {
        return fmt::format("{}{}{}", grid.endless == endless ? 0 : length,
                           grid.topology == Topology::Klein && grid.twist == twist ? "*" : "",
                           shift == 0 ? "" : fmt::format("{:+}", shift));
    };
    const std::string start =
        fmt::format(":{}{}", gridLetters[static_cast<std::size_t>(grid.topology)],
                    side(grid.width, Endless::Width, Twist::TopAndBottom, grid.shift.x));
    return grid.topology == Topology::Sphere
               ? start
               : start + "," + side(grid.height, Endless::Height, Twist::LeftAndRight, grid.shift.y);
}

} // namespace cellarium::life
