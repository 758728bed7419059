#include "desert/parameters.hpp"

#include <fmt/core.h>
#include <limits>

namespace cellarium::desert {
namespace {

constexpr SettingKey<Boundary> boundaryKey{"boundary"};
using WholeKey = SettingKey<std::int64_t>;
using RealKey = SettingKey<double>;

/// A row of the table that is one of the Rates.
struct RateRow {
    float Rates::* member;
    const char* name;
    const char* label;
    const char* group;
    double usual;
    double maximum;
    const char* help;
};

constexpr RateRow rateRows[] = {
    {&Rates::rain, "rain", "Rain", "Weather", 0.001, 0.01,
     "The water that the heart of a storm drops in a step."},
    {&Rates::flow, "flow", "Flow", "Water and heat", 2, 8, "How quickly free water runs downhill."},
    {&Rates::evaporation, "evaporation", "Evaporation", "Water and heat", 0.0015, 0.05,
     "How quickly heat dries the ground."},
    {&Rates::seepage, "seepage", "Seepage", "Water and heat", 0.0003, 0.05,
     "How quickly water sinks away through permeable ground."},
    {&Rates::conduction, "conduction", "Conduction", "Water and heat", 0.1, 0.2,
     "How quickly heat spreads to neighbouring cells."},
    {&Rates::exchange, "exchange", "Heat exchange", "Water and heat", 0.01, 0.1,
     "How quickly the ground warms by day and cools by night."},
    {&Rates::diffusion, "diffusion", "Diffusion", "Chemistry", 0.06, 0.0625,
     "How quickly dissolved matter spreads through still water."},
    {&Rates::advection, "advection", "Advection", "Chemistry", 1, 1,
     "The share of its dissolved matter that running water takes along."},
    {&Rates::mixing, "mixing", "Mixing", "Chemistry", 0.12, 0.16,
     "How quickly organics spread over damp ground. Life forms mats and fronts when this is low, and spots "
     "when it is high."},
    {&Rates::weathering, "weathering", "Weathering", "Chemistry", 0.004, 0.02,
     "How quickly rain and damp dissolve minerals."},
    {&Rates::precipitation, "precipitation", "Precipitation", "Chemistry", 0.005, 0.1,
     "How quickly strong brine turns back into minerals."},
    {&Rates::synthesis, "synthesis", "Synthesis", "Chemistry", 0.02, 0.2,
     "How quickly warm, damp ground makes organics from dissolved matter."},
    {&Rates::decay, "decay", "Decay", "Chemistry", 0.001, 0.05, "How quickly organics break down."},
    {&Rates::bedrock, "bedrock", "Bedrock exchange", "Chemistry", 0.0002, 0.01,
     "How quickly the bedrock renews washed slopes and buries salt."},
    {&Rates::growth, "growth", "Growth", "Life", 0.9, 4, "How quickly life turns organics into more life."},
    {&Rates::death, "death", "Death", "Life", 0.016, 0.1,
     "How quickly life dies. On dry ground it lies dormant and dies more slowly."},
    {&Rates::spread, "spread", "Spread", "Life", 0.02, 0.16, "How quickly life creeps over damp ground."},
    {&Rates::origin, "origin", "Origin", "Life", 3e-7, 1e-4,
     "The chance, for each cell and step, that its organics come alive."},
};

/// A row that each of the grounds has.
struct SoilRow {
    double Soil::* member;
    const char* name;
    const char* help;
};

constexpr SoilRow soilRows[] = {
    {&Soil::retention, "retention", "How well this ground holds water against running off and drying."},
    {&Soil::permeability, "permeability", "How easily water and dissolved matter pass through this ground."},
    {&Soil::catalysis, "catalysis", "How much this ground speeds up weathering and the making of organics."},
};

std::string soilSettingName(const GroundSpec& ground, const SoilRow& row) {
    return fmt::format("{}-{}", ground.name, row.name);
}

SettingSpec presetSetting() {
    Choice living{"living", "Living", "Floods carry matter into the basins, and life appears and spreads."};
    Choice classic{"classic", "Classic", "Organics only, with no life and no transport by flow."};
    for (const std::string_view name : {"advection", "mixing", "origin", "growth", "spread"}) {
        const double usual = std::ranges::find(rateRows, name, &RateRow::name)->usual;
        living.implies.emplace_back(name, toText(SettingValue(usual)));
        classic.implies.emplace_back(name, "0");
    }
    return {.name = "preset",
            .label = "Preset",
            .group = "World",
            .help = "Sets advection, mixing, origin, growth and spread together.",
            .type = SettingType::Choice,
            .defaultValue = living.name,
            .choices = {living, classic},
            .onToolbar = true};
}

SettingSpec sideSetting(const char* name, const char* label) {
    return {
        .name = name,
        .label = label,
        .group = "World",
        .help =
            "In cells. A new size makes the terrain anew and keeps water, matter and heat where they fit.",
        .type = SettingType::Whole,
        .defaultValue = std::int64_t{512},
        .minimum = smallestSide,
        .maximum = largestSide,
        .effect = SettingEffect::Rebuilds,
        .isSize = true};
}

SettingSpec realSetting(std::string name, std::string label, std::string group, double usual, double minimum,
                        double maximum, std::string help, SettingEffect effect = SettingEffect::Live) {
    return {.name = std::move(name),
            .label = std::move(label),
            .group = std::move(group),
            .help = std::move(help),
            .defaultValue = usual,
            .minimum = minimum,
            .maximum = maximum,
            .effect = effect};
}

} // namespace

SettingsTable makeSettingsTable() {
    SettingsTable table{
        presetSetting(),
        sideSetting("width", "Width"),
        sideSetting("height", "Height"),
        {.name = boundaryKey.name,
         .label = "Edges",
         .group = "World",
         .help = "What lies past the edges.",
         .type = SettingType::Choice,
         .defaultValue = "wrap",
         .choices = {choiceFor(Boundary::Wrap, "wrap", "Wrap",
                               "The top joins the bottom, and the right joins the left."),
                     choiceFor(Boundary::Closed, "closed", "Closed", "Nothing crosses the edges.")}},
        {.name = "seed",
         .label = "Seed",
         .group = "World",
         .help = "Picks the terrain, the storms and where life begins. The same seed gives the same world.",
         .type = SettingType::Whole,
         .defaultValue = std::int64_t{1},
         .maximum = std::numeric_limits<std::uint32_t>::max(),
         .effect = SettingEffect::Rebuilds},
        {.name = "terrain",
         .label = "Terrain file",
         .group = "Terrain",
         .help = "Elevation from a PNG or an ESRI ASCII grid, in place of generated terrain. The world takes "
                 "the file's size and has closed edges.",
         .type = SettingType::File,
         .defaultValue = "",
         .effect = SettingEffect::Rebuilds},
        realSetting("feature", "Landform size", "Terrain", 200, 64, 1024,
                    "The size of hills and basins, in cells.", SettingEffect::Rebuilds),
        realSetting("relief", "Relief", "Terrain", 160, 0, 400,
                    "The height of the hills, in the unit of water depth.", SettingEffect::Rebuilds),
        realSetting("threshold", "Storm threshold", "Weather", 0.4, -1, 2,
                    "The higher this is, the rarer the storms."),
        realSetting("season", "Seasons", "Weather", 0.15, 0, 0.5,
                    "How far the threshold swings between the wet season and the dry."),
        realSetting("storm-size", "Storm size", "Weather", 128, 16, 1024, "The size of storms, in cells."),
        realSetting("wind", "Wind", "Weather", 0.15, 0, 1, "How fast storms travel, in cells a step."),
        realSetting("day", "Day length", "Weather", 2400, 100, 100000,
                    "The steps in a day and its night. A year has 7.3 days."),
    };
    for (const RateRow& row : rateRows) {
        table.push_back(realSetting(row.name, row.label, row.group, row.usual, 0, row.maximum, row.help));
    }
    for (const GroundSpec& ground : grounds) {
        for (const SoilRow& row : soilRows) {
            table.push_back(realSetting(soilSettingName(ground, row),
                                        fmt::format("{} {}", ground.label, row.name), "Grounds",
                                        ground.soil.*row.member, 0, 1, row.help));
        }
    }
    return table;
}

Parameters::Parameters(const Settings& settings)
    : grid{static_cast<int>(settings[WholeKey{"width"}]), static_cast<int>(settings[WholeKey{"height"}]),
           settings[boundaryKey]},
      seed(static_cast<std::uint32_t>(settings[WholeKey{"seed"}])),
      feature(settings[RealKey{"feature"}]),
      relief(settings[RealKey{"relief"}]),
      climate{settings[RealKey{"threshold"}], settings[RealKey{"season"}], settings[RealKey{"storm-size"}],
              settings[RealKey{"wind"}], settings[RealKey{"day"}]} {
    for (const RateRow& row : rateRows) {
        rates.*row.member = static_cast<float>(settings[RealKey{row.name}]);
    }
    for (std::size_t ground = 0; ground < grounds.size(); ++ground) {
        soils[ground] = grounds[ground].soil;
        for (const SoilRow& row : soilRows) {
            soils[ground].*row.member = settings[RealKey{soilSettingName(grounds[ground], row).c_str()}];
        }
    }
}

} // namespace cellarium::desert
