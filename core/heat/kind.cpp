#include "heat/kind.hpp"

#include "heat/heat_sink.hpp"
#include "heat/heat_world.hpp"
#include "heat/scenes.hpp"
#include "heat/steadiness.hpp"
#include "heat/table.hpp"
#include "world/seed_setting.hpp"

namespace cellarium::heat {
namespace {

SettingSpec boundarySetting(const std::string& axis, const char* usual) {
    return {
        .name = "boundary-" + axis,
        .label = "Along " + axis,
        .group = "Boundaries",
        .help = "What lies beyond both ends of the " + axis + " axis. Choosing a scene sets this.",
        .type = SettingType::Choice,
        .defaultValue = usual,
        .choices = {choiceFor(Boundary::Insulated, "insulated", "Insulated", "No heat passes."),
                    choiceFor(Boundary::Wrap, "wrap", "Wrap", "Opposite faces join."),
                    choiceFor(Boundary::Fixed, "fixed", "Fixed", "The outside holds a set temperature.")}};
}

SettingsTable settingsTable() {
    SettingsTable table{
        {.name = "scene",
         .label = "Scene",
         .group = "Start",
         .help = "The materials, sources and temperatures that the world starts with.",
         .type = SettingType::Choice,
         .defaultValue = "magma-chamber",
         .choices = sceneChoices(),
         .effect = SettingEffect::Rebuilds,
         .onToolbar = true,
         .startsRun = true},
        {.name = "noise",
         .label = "Noise",
         .group = "Start",
         .help = "Each free cell starts warmer by a random amount up to this.",
         .defaultValue = 0.0,
         .maximum = 1,
         .effect = SettingEffect::NextWorld},
        seedSetting("Start", "Picks the noise. Without noise, a scene is always the same.",
                    SettingEffect::NextWorld),
        fields::sideSetting(0, 64, 1024),
        fields::sideSetting(1, 64, 1024),
        fields::sideSetting(2, 64, 1024),
        boundarySetting("x", "wrap"),
        boundarySetting("y", "wrap"),
        boundarySetting("z", "insulated"),
        {.name = "outside-temperature",
         .label = "Outside temperature",
         .group = "Boundaries",
         .help = "The temperature beyond fixed boundaries, and of blown air.",
         .defaultValue = 0.1,
         .maximum = maximumTemperature},
        {.name = "air",
         .label = "Air",
         .group = "Boundaries",
         .help = "Whether a fan cools the world. Choosing a scene sets this.",
         .type = SettingType::Choice,
         .defaultValue = "still",
         .choices = {{"still", "Still", "Air conducts heat, as the other materials do."},
                     {"blown", "Blown", "Every cell of air is held at the outside temperature."}}}};
    std::ranges::copy(HeatSink::settings(), std::back_inserter(table));
    table.retired = {{"scene",
                      "heat-sink",
                      "finned-sink",
                      "use scene = finned-sink, with air = still for no fan",
                      {{"air", "still"}}}};
    return table;
}

ViewSpec materialView() {
    ViewSpec view{"material", "Material", "What each cell is made of, unless it is fixed or holds a source."};
    for (const MaterialSpec& material : materials) {
        view.swatches.push_back({material.label, material.colour});
    }
    view.swatches.insert(view.swatches.end(), {{"Fixed cell", Rgb::fromHex(0x7a4fb5)},
                                               {"Source", Rgb::fromHex(0xe2483d)},
                                               {"Sink", Rgb::fromHex(0x1fb5a5)}});
    return view;
}

WorldKind describeHeat() {
    WorldKind heat = fieldTable().addTo(
        {.name = "heat",
         .label = "Heat",
         .summary = "Heat conducts through rock, metal, water and air on a three-dimensional grid.",
         .stepName = "step",
         .dimensions = 3,
         .defaultStepsPerFrame = 3,
         .settings = settingsTable(),
         .outlinedView = HeatWorld::materialView,
         .layers = {HeatWorld::marksLayer()},
         .kernels = {{"Conduction stencil", "The magma chamber, of 64 × 64 × 64 cells.", {}}},
         .memoryNeeded = HeatWorld::memoryNeeded,
         .create = HeatWorld::create,
         .watchForSteadiness = watchForBalance,
         .load = HeatWorld::load});
    heat.views.insert(heat.views.begin() + HeatWorld::materialView, materialView());
    return heat;
}

} // namespace

const WorldKind& kind() {
    static const auto heat = makeKind(describeHeat());
    return *heat;
}

} // namespace cellarium::heat
