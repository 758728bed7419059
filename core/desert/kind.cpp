#include "desert/kind.hpp"

#include "desert/desert_world.hpp"
#include "desert/table.hpp"
#include "desert/view/painter.hpp"

namespace cellarium::desert {

const WorldKind& kind() {
    static const auto desert = makeKind(fieldTable().addTo({
        .name = "desert",
        .label = "Desert",
        .summary = "Storms, floods, heat and chemistry on eroded terrain, and the life that they feed.",
        .stepName = "step",
        .defaultStepsPerFrame = 3,
        .settings = makeSettingsTable(),
        .openingSettings = {{"preset", "evolving"}},
        .views = viewSpecs(),
        .layers = layerSpecs(),
        .kernels =
            {{"Evolving step",
              "Water, heat, chemistry and life with genes, on 512 × 512 cells that are sown with plants.",
              {{"preset", "evolving"}, {"sowing", "0.3"}, {"founder-leaves", "1"}}},
             {"Living step",
              "Water, heat, chemistry and life without genes, on 512 × 512 cells that are sown with it.",
              {{"preset", "living"}, {"sowing", "0.3"}}}},
        .memoryNeeded =
            [](const Settings& settings) { return DesertWorld::memoryNeeded(Parameters(settings).layout()); },
        .create = DesertWorld::create,
        .watchForSteadiness = watchForSteadyAverages,
        .load = DesertWorld::load,
    }));
    return *desert;
}

} // namespace cellarium::desert
