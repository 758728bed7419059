#include "desert/kind.hpp"

#include "desert/desert_world.hpp"
#include "desert/land_formats.hpp"
#include "desert/table.hpp"
#include "desert/view/painter.hpp"

#include <ostream>

namespace cellarium::desert {
namespace {

FileFormat newickFormat() {
    const auto descentIn = [](const World& world) -> const Descent& {
        return dynamic_cast<const DesertWorld&>(world).story().descent();
    };
    const auto requireFit = [=](const World& world) {
        if (!whileEvolving().holdsIn(world.settings()) && descentIn(world).branches.empty()) {
            throw SettingError("only the preset evolving has species, and so a tree of descent");
        }
    };
    const auto write = [=](std::ostream& output, std::string_view, const World& world, const Notes&,
                           Progress&) {
        requireFit(world);
        output << newickOf(descentIn(world));
        return descentIn(world).branches.empty()
                   ? Warnings{"There has been no species yet, so the tree is empty."}
                   : Warnings();
    };
    return {"Newick tree of descent", {".nwk", ".newick"}, FileContent::Export, requireFit, {}, write};
}

} // namespace

namespace {

/// With the fields and brushes of the table, and the formats of the land.
WorldKind withDesertFields(WorldKind bare) {
    WorldKind whole = fieldTable().addTo(std::move(bare));
    const auto landMoves = [](const Settings& settings) { return Parameters(settings).landMoves(); };
    for (const char* name : {"elevation", "deposit", "silt", "real_height"}) {
        whole.fields[fieldTable().indexOf(name)].changesWith = landMoves;
    }
    std::ranges::move(landFormats(), std::back_inserter(whole.formats));
    return whole;
}

} // namespace

const WorldKind& kind() {
    static const auto desert = makeKind(withDesertFields({
        .name = "desert",
        .label = "Desert",
        .summary = "Storms, floods, heat and chemistry on eroded terrain, and the life that they feed.",
        .stepName = "step",
        .isLand = true,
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
        .formats = {newickFormat()},
        .memoryNeeded =
            [](const Settings& settings) { return DesertWorld::memoryNeeded(Parameters(settings).layout()); },
        .create = DesertWorld::create,
        .watchForSteadiness = watchForSteadyAverages,
        .load = DesertWorld::load,
    }));
    return *desert;
}

} // namespace cellarium::desert
