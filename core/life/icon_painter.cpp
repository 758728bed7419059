#include "life/icon_painter.hpp"

#include "life/formats/rule_files/icon_section.hpp"

namespace cellarium::life {
namespace {

/// Frame after frame has the same rule and zoom, so each thread keeps its last.
const Image& iconsOf(const Rule& rule, int side) {
    thread_local std::pair<Rule, int> last;
    thread_local Image icons;
    if (last != std::pair(rule, side)) {
        try {
            icons = readIcons(rule.fileText(), rule.colours(), side);
        } catch (const Error&) {
            icons = {}; // The rule runs all the same. See faultOfIcons().
        }
        last = {rule, side};
    }
    return icons;
}

} // namespace

std::string faultOfIcons(const Rule& rule) {
    thread_local std::pair<Rule, std::string> last; // Every frame asks.
    if (last.first != rule) {
        last = {rule, ""};
        try {
            readIcons(rule.fileText(), rule.colours(), smallestIcon);
        } catch (const Error& error) {
            last.second = error.what();
        }
    }
    return last.second;
}

bool paintIcons(const Engine& engine, const Viewport& viewport, Image& image) {
    const Rule& rule = engine.laws().rule;
    const int detail = viewport.detail;
    if (viewport.level != 0 || detail <= smallestIcon || rule.isHexagonal()) {
        return false;
    }
    const int side = detail - 1; // The first row and column of a cell are left to the grid.
    const Image& icons = iconsOf(rule, side);
    if (icons.pixels().empty()) {
        return false;
    }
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
