#include "desert/table.hpp"
#include "desert/view/painter.hpp"
#include "desert/view/view_kernels.hpp"

namespace cellarium::desert {
namespace {

Ramp rampOf(std::span<const std::uint32_t> hexStops) {
    std::vector<Rgb> stops(hexStops.size());
    std::ranges::transform(hexStops, stops.begin(), Rgb::fromHex);
    return Ramp(std::move(stops));
}

} // namespace

Rgb colourOfSpecies(Genome genome) {
    return rampOf(ramps::hues).at(hueOf(genome) / 256.0);
}

std::vector<ViewSpec> viewSpecs() {
    std::vector<LegendSwatch> swatches;
    for (const LifeKindSpec& kind : lifeKinds) {
        swatches.push_back({kind.label, Rgb::fromHex(kind.colour), whileEvolving()});
    }
    for (const GroundSpec& ground : grounds) {
        swatches.push_back({ground.label, Rgb::fromHex(ground.colour)});
    }
    swatches.push_back({"Gravel", Rgb::fromHex(gravelColour), {"preset", {"living", "evolving"}}});
    swatches.push_back({"Salt crust", Rgb::fromHex(crustColour)});
    swatches.push_back({"Storm cloud", Rgb::fromHex(cloudColour), {"weather", {"storms", "round"}}});

    swatches.push_back({"Outside", Rgb::fromHex(outsideColour), {"terrain"}});

    const std::vector<std::string> rootTicks{"0", "0.25", "1", "2.25", "4"};
    std::vector<ViewSpec> views{
        {"landscape",
         "Landscape",
         "Damp ground is darker, and night dims it all. Zoom in to see the plants and animals.",
         {{"Open water", rampOf(ramps::openWater), {"0", "1", "2"}},
          {"Life", rampOf(ramps::vegetation), {"0", "0.17", "0.33"}, {"preset", {"living", "classic"}}}},
         swatches},
        {"water",
         "Water",
         "All the water in a cell, both held by the ground and free to run.",
         {{"Water", rampOf(ramps::water), rootTicks}}},
        {"heat",
         "Heat",
         "Life does best from 0.25 to 0.75. Slopes that face the sun warm first, and lakes last.",
         {{"Heat", rampOf(ramps::heat), {"0.1", "0.35", "0.6", "0.85", "1.1"}}}},
        {"minerals",
         "Minerals",
         "Solid minerals: washed off the slopes, and left behind by brine and by dying life.",
         {{"Minerals", rampOf(ramps::minerals), rootTicks}}},
        {"dissolved",
         "Dissolved",
         "Matter in solution, from which organics are made.",
         {{"Dissolved", rampOf(ramps::dissolved), rootTicks}}},
        {"organics",
         "Organics and life",
         "Organics, and over them in green the life that feeds on them.",
         {{"Organics", rampOf(ramps::organics), {"0", "0.85", "1.7"}},
          {"Life", rampOf(ramps::life), {"0", "0.25", "0.5"}}}},
        {"suitability",
         "Suitability",
         "How well water, warmth, food and ground would suit life; above 0.5 is suitable. It creates no "
         "life.",
         {{"Suitability", rampOf(ramps::suitability), {"0", "0.25", "0.5", "0.75", "1"}}}},
    };
    const LegendSwatch bare{"No life", Rgb::fromHex(bareColour)};
    views.push_back({"species",
                     "Species",
                     "Each mutation shifts the hue a little, so close relatives have like colours.",
                     {{"Hue", rampOf(ramps::hues), {"0", "128", "256"}}},
                     {bare},
                     whileEvolving()});
    for (const GeneSpec& gene : genes) {
        views.push_back({gene.name,
                         gene.label,
                         gene.help,
                         {{gene.label, rampOf(ramps::trait), {"0", "0.5", "1"}}},
                         {bare},
                         whileEvolving()});
    }
    views.push_back({"elevation",
                     "Elevation",
                     "The height of the land, with a contour at each sixteenth of the scale.",
                     {{"Share of the relief", rampOf(ramps::elevation), {"0", "0.25", "0.5", "0.75", "1"}}}});
    for (ViewSpec& view : views) {
        const bool showsField =
            std::ranges::count(fieldTable().entries(), view.name, &fields::FieldEntry::name) > 0;
        view.field = showsField && view.needs.setting.empty() ? view.name : "";
    }
    return views;
}

} // namespace cellarium::desert
