#include "life/analysis/identify.hpp"
#include "life/formats/life_formats.hpp"
#include "life/life_settings.hpp"
#include "life/life_world.hpp"
#include "life/tiles/tile_engine.hpp"

namespace cellarium::life {
namespace {

double memoryForFill(const Settings& settings) {
    const RandomFill fill = fillOf(settings);
    if (fill.density == 0) {
        return 0; // Empty tiles do not exist.
    }
    return TileEngine::memoryFor(fill.area.width, fill.area.height, lawsOf(settings).colouring,
                                 fill.colours != FillColours::Scheme);
}

std::unique_ptr<World> createLife(const Settings& settings, const Machine& machine, Progress& progress) {
    return std::make_unique<LifeWorld>(settings, machine, progress);
}

} // namespace

const WorldKind& kind() {
    static const WorldKind life{
        .name = "life",
        .label = "Life",
        .summary = "Conway's Game of Life, and other birth/survival rules.",
        .stepName = "generation",
        .doublesSpeed = true,
        .settings = settingsTable(),
        .views = {{.name = "cells", .label = "Cells"}},
        .layers = {{.name = "dark", .label = "Dark canvas", .shownByDefault = false}},
        .brushes = {{.name = "draw", .label = "Draw", .help = "Makes cells live.", .opposite = "erase"},
                    {.name = "erase", .label = "Erase", .help = "Kills cells.", .opposite = "draw"}},
        .fields = {{.name = "state", .label = "State", .categories = {"dead", "alive"}}},
        .patternReader = patternReader(),
        .formats = patternFormats(),
        .commands = {identifyCommand()},
        .memoryNeeded = memoryForFill,
        .create = createLife,
        .load = LifeWorld::load,
    };
    return life;
}

Settings settingsFor(const Pattern& pattern) {
    Settings settings(kind().settings);
    settings.set("rule", pattern.rule.toString());
    settings.set(keys::topology, pattern.grid.topology);
    settings.set("width", std::to_string(pattern.grid.width));
    settings.set("height", std::to_string(pattern.grid.height));
    return settings;
}

} // namespace cellarium::life
