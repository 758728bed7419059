#include "life/life_kind.hpp"

#include "life/life_settings.hpp"
#include "life/life_world.hpp"
#include "life/objects/motion.hpp"
#include "life/objects/settling.hpp"

namespace cellarium::life {
namespace {

double memoryForFill(const Settings& settings) {
    // It must be quick and cannot fail, so a rule's file is not read. Making the world checks again.
    const std::string rule = settings[keys::rule];
    const RandomFill fill{Grid{.width = settings[keys::width], .height = settings[keys::height]}.area(),
                          settings[keys::density], 0, settings[keys::fillColours]};
    return memoryFor(fill, {Rule::namesFile(rule) ? Rule() : Rule::parse(rule), {}, colouringOf(settings)});
}

std::unique_ptr<World> createLife(const Settings& settings, const Machine& machine, Progress& progress) {
    return std::make_unique<LifeWorld>(settings, machine, progress);
}

std::optional<Motion> motionIn(const World& world, const std::optional<Box>& part, const Progress& progress) {
    return motionOf(asLife(world).engine(), part, progress);
}

Watch watchWorldForSettling() {
    return [watch = watchForSettling()](const World& world, Progress& progress) {
        return watch(asLife(world).engine(), progress);
    };
}

std::vector<KernelSpec> kernelSpecs() {
    const auto soup = [](const char* name, const char* what, const char* rule, const char* side) {
        return KernelSpec{name,
                          std::string(what) + ", from a random soup on a torus of " + side + " × " + side +
                              " cells.",
                          {{"rule", rule}, {"width", side}, {"height", side}, {"engine", "tiles"}}};
    };
    return {soup("Conway's Life", "B3/S23", "B3/S23", "4096"),
            soup("Life-like", "Day & Night", "B3678/S34678", "4096"),
            soup("Isotropic", "B2n34ek/S234it", "B2n34ek/S234it", "2048"),
            soup("Generations", "Star Wars", "345/2/4", "2048"),
            soup("Larger than Life", "Bosco's rule, of range 5", "Bosco", "2048")};
}

} // namespace

const WorldKind& kind() {
    static const auto life = makeKind({
        .name = "life",
        .label = "Life",
        .summary = "Conway's Game of Life, and other cellular automata.",
        .stepName = "generation",
        .doublesSpeed = true,
        .settings = settingsTable(),
        .views = {{.name = "cells", .label = "Cells"}},
        .layers = {{.name = "dark", .label = "Dark canvas", .shownByDefault = false},
                   {.name = "icons", .label = "Icons of states"}},
        .brushes = {{.name = "draw", .label = "Draw", .help = "Makes cells live.", .opposite = "erase"},
                    {.name = "erase", .label = "Erase", .help = "Kills cells.", .opposite = "draw"}},
        .fields =
            {{.name = "state", .label = "State", .categories = {"dead", "alive"}, .range = ValueRange{0, 1}}},
        .kernels = kernelSpecs(),
        .patternReader = patternReader(),
        .formats = patternFormats(),
        .commands = {identifyCommand()},
        .findMotion = motionIn,
        .memoryNeeded = memoryForFill,
        .create = createLife,
        .watchForSteadiness = watchWorldForSettling,
        .load = LifeWorld::load,
    });
    return *life;
}

Settings settingsFor(const Pattern& pattern) {
    Settings settings(kind().settings);
    settings.set("rule", pattern.rule.toString());
    settings.set(keys::ruleText.name, pattern.rule.fileText());
    settings.assign(assignmentsFor(pattern.grid));
    return settings;
}

} // namespace cellarium::life
