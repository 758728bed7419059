#include "gui/life/kept_colours.hpp"

#include "life/life_settings.hpp"
#include "life/life_world.hpp"

namespace cellarium::gui {
namespace {

bool needsHashLife(const life::Engine& engine) {
    constexpr int mostCellsForTiles = 100'000;
    constexpr int widestForTiles = 8192;
    const Box box = engine.bounds().value_or(Box{});
    return engine.name() == "hashlife" && (engine.population(std::nullopt) > mostCellsForTiles ||
                                           std::max(box.width, box.height) > widestForTiles);
}

} // namespace

void keepColours(World& opened, const Settings& before, Progress& progress) {
    auto& world = life::asLife(opened);
    Settings settings = world.settings();
    settings.set("rgb", before.text("rgb"));
    const life::Colouring wanted = life::colouringOf(before);
    if (world.engine().laws().rule.states() > 2) { // Kept for a later two-state rule.
        settings.set(life::keys::colours, wanted.scheme);
    } else if (wanted.scheme != life::Scheme::Rainbow || !needsHashLife(world.engine())) {
        // By way of Hybrid, which suits cells of any one colour, so that they never have to leave HashLife.
        settings.set(life::keys::colours, life::Scheme::Hybrid);
        world.apply(settings, progress);
        world.engine().recolour(wanted.ink(world.step()));
        settings.set(life::keys::colours, wanted.scheme);
    }
    world.apply(settings, progress);
}

} // namespace cellarium::gui
