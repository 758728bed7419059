#include "desert/parameters.hpp"

#include "desert/land/height_map.hpp"
#include "world/seed_setting.hpp"

#include <cmath>
#include <fmt/format.h>
#include <limits>

namespace cellarium::desert {
namespace {

constexpr SettingKey<Boundary> boundaryKey{"boundary"};
constexpr SettingKey<Rainfall> weatherKey{"weather"};
constexpr SettingKey<Sunlight> sunKey{"sun"};
constexpr SettingKey<Landform> landKey{"land"};
constexpr SettingKey<Ground> groundKey{"ground"};
constexpr std::string_view evolutionGroup = "Evolution";
constexpr SettingKey<double> reliefKey{"relief"};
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
    {&Rates::erosion, "erosion", "Erosion", "Moving land", 0, 10,
     "How quickly running water cuts channels and builds fans, and cliffs slump."},
    {&Rates::sandDrift, "sand-drift", "Sand drift", "Moving land", 0, 8,
     "How quickly the wind moves dry, bare sand into dunes."},
    {&Rates::sandDepth, "sand-depth", "Sand depth", "Moving land", 2, 16,
     "How deep the loose sand lies on the ground sand, before any has moved."},
    {&Rates::growth, "growth", "Growth", "Life", 0.9, 4, "How quickly life turns organics into more life."},
    {&Rates::death, "death", "Death", "Life", 0.016, 0.1,
     "How quickly life dies. On dry ground it lies dormant and dies more slowly."},
    {&Rates::spread, "spread", "Spread", "Life", 0.02, 0.16, "How quickly life creeps over damp ground."},
    {&Rates::origin, "origin", "Origin", "Life", 3e-7, 1e-4,
     "The chance, for each cell and step, that its organics come alive."},
    {&Rates::mutation, "mutation", "Mutation", "Evolution", 1e-4, 0.01,
     "The chance that a gene changes when a cell takes a neighbour's genome."},
    {&Rates::photosynthesis, "photosynthesis", "Photosynthesis", "Evolution", 0.18, 1,
     "How quickly leaves turn light and dissolved matter into life."},
    {&Rates::longevity, "longevity", "Longevity", "Evolution", 0.9, 0.98,
     "The share of deaths that full leaves prevent."},
    {&Rates::wilting, "wilting", "Wilting", "Evolution", 0.0015, 0.01,
     "How quickly leaves die on dry ground. The lower this is, the greener the desert."},
    {&Rates::thirst, "thirst", "Thirst", "Evolution", 0.3, 4,
     "The water that leaves use up for the life that they make."},
    {&Rates::reach, "reach", "Root reach", "Evolution", 8, 16,
     "How much plants with roots gain from standing close together."},
    {&Rates::hold, "hold", "Root hold", "Evolution", 0.2, 2,
     "The water that dense roots keep from running off."},
    {&Rates::taproot, "taproot", "Taproot", "Evolution", 6, 40,
     "How much better plants with roots grow between storms, on ground that is barely damp."},
    {&Rates::appetite, "appetite", "Appetite", "Evolution", 0.1, 0.11,
     "How quickly grazers eat the leaves beside them."},
    {&Rates::crowding, "crowding", "Crowding", "Evolution", 0.04, 0.05,
     "How quickly vigorous life pushes aside grazers and thorn bushes."},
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
    Choice evolving{"evolving", "Evolving",
                    "Plants, grazers and thorns evolve, and water and wind move the land."};
    for (const std::string_view name : {"advection", "mixing", "origin", "growth", "spread"}) {
        const std::string usual =
            toText(SettingValue(std::ranges::find(rateRows, name, &RateRow::name)->usual));
        living.implies.emplace_back(name, usual);
        classic.implies.emplace_back(name, "0");
        evolving.implies.emplace_back(name, name == "origin" ? "1e-7" : usual);
    }
    for (const std::string_view name : {"erosion", "sand-drift"}) {
        living.implies.emplace_back(name, "0");
        classic.implies.emplace_back(name, "0");
        evolving.implies.emplace_back(name, name == "erosion" ? "5" : "1");
    }
    return {.name = "preset",
            .label = "Preset",
            .group = "World",
            .help = "Says whether life evolves, and sets advection, mixing, origin, growth, spread, erosion "
                    "and sand drift together.",
            .type = SettingType::Choice,
            .defaultValue = living.name,
            .choices = {living, classic, evolving},
            .onToolbar = true};
}

/// The first choice is the default.
SettingSpec choiceSetting(const char* name, const char* label, const char* group, const char* help,
                          std::vector<Choice> choices, SettingEffect effect = SettingEffect::Live) {
    return {.name = name,
            .label = label,
            .group = group,
            .help = help,
            .type = SettingType::Choice,
            .defaultValue = choices.front().name,
            .choices = std::move(choices),
            .effect = effect};
}

SettingSpec groundSetting() {
    std::vector<Choice> choices;
    choices.reserve(groundCount);
    for (int ground = 0; ground < groundCount; ++ground) {
        choices.push_back(choiceFor(Ground{ground}, grounds[ground].name, grounds[ground].label));
    }
    return choiceSetting(groundKey.name, "Ground", "Terrain", "The one ground of land without hills.",
                         std::move(choices), SettingEffect::Rebuilds);
}

SettingSpec needing(Condition condition, SettingSpec spec) {
    spec.needs = std::move(condition);
    return spec;
}

SettingSpec rereadingTerrain(SettingSpec spec) {
    spec.group = "Terrain";
    spec.needs = {"terrain"};
    spec.effect = SettingEffect::Rebuilds;
    spec.namesFile = [](std::string_view) { return true; };
    return spec;
}

std::string founderSettingName(const GeneSpec& gene) {
    return fmt::format("founder-{}", gene.name);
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

SettingSpec reliefSetting() {
    SettingSpec spec =
        realSetting(reliefKey.name, "Relief", "Terrain", 160, 0, 400,
                    "The height of the hills, in the unit of water depth. Setting it stretches a "
                    "terrain file's heights, and makes the exaggeration 0.",
                    SettingEffect::Rebuilds);
    spec.implied = [](std::string_view) { return Assignments{{exaggerationKey.name, "0"}}; };
    return spec;
}

} // namespace

std::optional<double> reliefInProportion(const Settings& settings) {
    const Georeference known = Georeference::parse(settings.text("georeference"));
    if (settings[exaggerationKey] == 0 || !known.heights || !known.cellSize) {
        return std::nullopt;
    }
    return settings[exaggerationKey] * ((known.heights->high - known.heights->low) / *known.cellSize);
}

Condition whileEvolving() {
    return {"preset", {"evolving"}};
}

SettingsTable makeSettingsTable() {
    const Condition stormy{weatherKey.name, {"round"}};
    SettingsTable table{
        presetSetting(),
        sideSetting("width", "Width"),
        sideSetting("height", "Height"),
        choiceSetting(boundaryKey.name, "Edges", "World", "What lies past the edges.",
                      {choiceFor(Boundary::Wrap, "wrap", "Wrap",
                                 "The top joins the bottom, and the right joins the left."),
                       choiceFor(Boundary::Closed, "closed", "Closed", "Nothing crosses the edges."),
                       choiceFor(Boundary::Open, "open", "Open",
                                 "Water that reaches an edge leaves, with the matter that it carries.")}),
        seedSetting(
            "World",
            "Picks the terrain, the storms and where life begins. The same seed gives the same world.",
            SettingEffect::Rebuilds),
        {.name = "terrain",
         .label = "Terrain file",
         .group = "Terrain",
         .help =
             "Elevation from a GeoTIFF, SRTM, NetCDF, PNG or ESRI grid file, in place of generated terrain. "
             "The world takes the file's size, and edges that wrap become open.",
         .type = SettingType::File,
         .defaultValue = "",
         .effect = SettingEffect::Rebuilds},
        rereadingTerrain({.name = "crop",
                          .label = "Crop",
                          .help = "The part of the terrain file to use, as X,Y,W,H in its cells from the top "
                                  "left. Empty for all.",
                          .type = SettingType::Text,
                          .defaultValue = "",
                          .normalise =
                              [](std::string_view text) {
                                  const std::optional<Rect> crop = parseCrop(text);
                                  return crop ? fmt::format("{},{},{},{}", crop->x, crop->y, crop->width,
                                                            crop->height)
                                              : "";
                              }}),
        rereadingTerrain(
            {.name = "resample",
             .label = "Resample to",
             .help = "The cells that the terrain file's longer side becomes. With auto, only cells "
                     "that are oblong on the ground are resampled, to squares. 0 keeps the file's cells.",
             .type = SettingType::Text,
             .defaultValue = "auto",
             .normalise =
                 [](std::string_view text) {
                     const std::optional<int> side = parseResample(text);
                     return side ? std::to_string(*side) : "auto";
                 }}),
        rereadingTerrain(
            choiceSetting("no-data", "Cells without data", "", "What becomes of the gaps in a terrain file.",
                          {{"auto", "Automatic",
                            "Gaps that reach the map's edge are outside the world, and holes are filled in."},
                           {"fill", "Fill in", "They take the height of the land around them."},
                           {"outside", "Outside the world",
                            "Nothing lives there or counts, and water that reaches them leaves."}})),
        needing({"terrain"},
                realSetting(exaggerationKey.name, "Exaggeration", "Terrain", usualExaggeration, 0, 1000,
                            "How many times as steep as in nature the terrain file's slopes are. 0 stretches "
                            "its heights to the relief.",
                            SettingEffect::Rebuilds)),
        {.name = "georeference",
         .label = "Georeference",
         .group = "Terrain",
         .help = "The real heights and the place of the terrain file.",
         .type = SettingType::Text,
         .defaultValue = "",
         .normalise = [](std::string_view text) { return Georeference::parse(text).toString(); },
         .hidden = true},
        needing(
            {"terrain", {""}},
            choiceSetting(
                landKey.name, "Land", "Terrain", "The shape of the land, unless a terrain file gives it.",
                {choiceFor(Landform::Hills, "hills", "Hills", "Eroded hills and basins, of four grounds."),
                 choiceFor(
                     Landform::Slope, "slope", "Slope",
                     "A plane that falls by the relief from the top to the bottom. With edges that wrap, "
                     "it goes on falling."),
                 choiceFor(Landform::Flat, "flat", "Flat", "Level land."),
                 choiceFor(Landform::Plateau, "plateau", "Plateau",
                           "A tilted upland that ends in a cliff, above a plain.")},
                SettingEffect::Rebuilds)),
        needing({landKey.name, {"slope", "flat", "plateau"}}, groundSetting()),
        needing({landKey.name, {"hills"}},
                realSetting("feature", "Landform size", "Terrain", 200, 64, 1024,
                            "The size of hills and basins, in cells.", SettingEffect::Rebuilds)),
        reliefSetting(),
        choiceSetting(weatherKey.name, "Weather", "Weather", "How the rain falls.",
                      {choiceFor(Rainfall::Storms, "round", "Round storms",
                                 "Storms that drift with the wind, and come and go."),
                       choiceFor(Rainfall::Steady, "steady", "Steady rain",
                                 "The full rain falls on every cell at every step.")}),
        realSetting("rain", "Rain", "Weather", 0.001, 0, 0.01,
                    "The water that the heart of a storm drops in a step."),
        needing(stormy, realSetting("threshold", "Storm threshold", "Weather", 0.4, -1, 2,
                                    "The higher this is, the rarer the storms.")),
        needing(stormy, realSetting("season", "Seasons", "Weather", 0.15, 0, 0.5,
                                    "How far the threshold swings between the wet season and the dry.")),
        needing(stormy, realSetting("storm-size", "Storm size", "Weather", 128, 16, 1024,
                                    "The size of storms, in cells.")),
        needing(stormy, realSetting("wind", "Wind", "Weather", 0.15, 0, 1,
                                    "How fast storms travel, in cells a step.")),
        choiceSetting(sunKey.name, "Sun", "Weather", "How the sun shines.",
                      {choiceFor(Sunlight::Daily, "daily", "Day and night", "It rises and sets."),
                       choiceFor(Sunlight::Steady, "steady", "Steady",
                                 "It stands overhead, and always gives the mean light of a day.")}),
        realSetting("day", "Day length", "Weather", 2400, 100, 100000,
                    "The steps in a day and its night. A year has 7.3 days."),
    };
    for (const RateRow& row : rateRows) {
        table.push_back(
            needing(row.group == evolutionGroup ? whileEvolving() : Condition(),
                    realSetting(row.name, row.label, row.group, row.usual, 0, row.maximum, row.help)));
    }
    table.push_back(realSetting("sowing", "Sowing", "First life", 0, 0, 1,
                                "The share of the land that starts alive, in patches of 4 × 4 cells.",
                                SettingEffect::NextWorld));
    for (const GeneSpec& gene : genes) {
        table.push_back(needing(
            whileEvolving(),
            realSetting(founderSettingName(gene), fmt::format("Founder's {}", gene.name), "First life", 0, 0,
                        1, fmt::format("A gene of life that is sown or arises. {}", gene.help))));
    }
    for (const GroundSpec& ground : grounds) {
        for (const SoilRow& row : soilRows) {
            table.push_back(realSetting(soilSettingName(ground, row),
                                        fmt::format("{} {}", ground.label, row.name), "Grounds",
                                        ground.soil.*row.member, 0, 1, row.help));
        }
    }
    table.retired = {
        {.name = "lakes", .advice = "lakes are always deep, so leave it out"},
        {weatherKey.name, "storms", "round", "storms are always round, so leave it out or use round"}};
    return table;
}

Parameters::Parameters(const Settings& settings)
    : grid{static_cast<int>(settings[WholeKey{"width"}]), static_cast<int>(settings[WholeKey{"height"}]),
           settings[boundaryKey]},
      seed(static_cast<std::uint32_t>(settings[WholeKey{"seed"}])),
      feature(settings[RealKey{"feature"}]),
      relief(std::min(reliefInProportion(settings).value_or(settings[reliefKey]), elevationLimit)),
      climate{settings[weatherKey],
              settings[RealKey{"threshold"}],
              settings[RealKey{"season"}],
              settings[RealKey{"storm-size"}],
              settings[RealKey{"wind"}],
              settings[RealKey{"day"}],
              settings[sunKey]},
      landform(settings[landKey]),
      plainGround(settings[groundKey]),
      evolves(whileEvolving().holdsIn(settings)),
      hasOutside(!settings.text("terrain").empty() && settings.text("no-data") != "fill"),
      sowing(settings[RealKey{"sowing"}]) {
    for (int gene = 0; gene < geneCount; ++gene) {
        const double trait = settings[RealKey{founderSettingName(genes[gene]).c_str()}];
        founder |= static_cast<Genome>(std::lround(trait * fullGene)) << shiftOf(Gene{gene});
    }
    rates.rain = static_cast<float>(settings[RealKey{"rain"}]);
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
