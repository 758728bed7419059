#include "life/icon_painter.hpp"

#include "life/formats/rule_files/icon_section.hpp"

namespace cellarium::life {
namespace {

/// Frame after frame has the same rule, colours and zoom, so each thread keeps its last.
const Image& keptIconSheet(const Rule& rule, const std::vector<Rgb>& colours, int side) {
    thread_local std::tuple<Rule, std::vector<Rgb>, int> last;
    thread_local Image sheet;
    if (last != std::tie(rule, colours, side)) {
        sheet = iconSheet(rule.icons(), colours, side);
        last = {rule, colours, side};
    }
    return sheet;
}

} // namespace

bool paintIcons(const Engine& engine, const Viewport& viewport, Palette palette, Image& image) {
    const Rule& rule = engine.laws().rule;
    const int detail = viewport.detail;
    if (rule.icons().bySide.empty() || viewport.level != 0 || detail <= smallestIcon || rule.isHexagonal()) {
        return false;
    }
    std::vector<Rgb> colours(palette.states.begin(), palette.states.end());
    if (colours.empty()) {
        const std::optional<Rgb> shared = engine.sharedColour();
        if (!shared) {
            return false;
        }
        colours = {palette.background(), palette.shown(*shared)};
    }
    const int side = detail - 1; // The first row and column of a cell are left to the grid.
    const Image& icons = keptIconSheet(rule, colours, side);
    // In these colours, a pixel's blue is its cell's state.
    std::vector<Rgb> numbers(rule.states());
    for (std::size_t state = 0; state < numbers.size(); ++state) {
        numbers[state].blue = static_cast<std::uint8_t>(state);
    }
    Image states;
    engine.paint(viewport, {.states = numbers}, states);
    image.resize(states.width() * detail, states.height() * detail);
    const Pixel ground = icons.pixels().front();
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < states.width(); ++x) {
            const Pixel cell = states.row(y / detail)[x];
            const int state = Rgb::fromHex(cell).blue;
            Pixel* pixels = image.row(y) + std::ptrdiff_t{x} * detail;
            if (state == 0 || y % detail == 0) {
                std::fill_n(pixels, detail, cell == transparent ? transparent : ground);
            } else {
                *pixels = ground;
                std::copy_n(icons.row(state * side + y % detail - 1), side, pixels + 1);
            }
        }
    }
    return true;
}

} // namespace cellarium::life
