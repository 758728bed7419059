#include "desert/table.hpp"

#include "base/assert.hpp"
#include "base/text.hpp"
#include "desert/desert_world.hpp"
#include "desert/land/soil.hpp"
#include "desert/step/weather.hpp"
#include "desert/view/survey.hpp"

#include <cmath>
#include <fmt/format.h>

namespace cellarium::desert {
namespace {

using fields::FieldEntry;
using fields::FieldWorld;
using fields::Region;

/// In the order of Field.
std::vector<FieldEntry> changingEntries() {
    std::vector<FieldEntry> entries{{.name = "water",
                                     .label = "Water",
                                     .range = ValueRange{0, poolLimit + mostLayers / layersPerUnit},
                                     .account = "Water",
                                     .colour = Rgb::fromHex(0x2b8fdd),
                                     .headline = true,
                                     .brushes = {0.5, "Water and heat"}},
                                    {.name = "minerals",
                                     .label = "Minerals",
                                     .start = 1,
                                     .account = "Matter",
                                     .survivesClearing = true,
                                     .colour = Rgb::fromHex(0x8d939e),
                                     .brushes = {0.5, "Matter"}},
                                    {.name = "dissolved",
                                     .label = "Dissolved",
                                     .start = 0.25,
                                     .account = "Matter",
                                     .colour = Rgb::fromHex(0xb765d1),
                                     .brushes = {0.5, "Matter"}},
                                    {.name = "organics",
                                     .label = "Organics",
                                     .account = "Matter",
                                     .colour = Rgb::fromHex(0xd99a1c),
                                     .brushes = {0.5, "Matter"}},
                                    {.name = "heat",
                                     .label = "Heat",
                                     .range = ValueRange{0, heatLimit},
                                     .start = 0.5,
                                     .survivesClearing = true,
                                     .colour = Rgb::fromHex(0xe2573f),
                                     .headline = true,
                                     .brushes = {0.25, "Water and heat"}},
                                    {.name = "life",
                                     .label = "Life",
                                     .account = "Matter",
                                     .colour = Rgb::fromHex(0x36a852),
                                     .headline = true,
                                     .brushes = {0.25, "Matter"}}};
    for (FieldEntry& entry : entries) {
        entry.held = {0, poolLimit};
        entry.range = entry.range.value_or(entry.held);
        entry.inQuanta = true;
        entry.chart = "Fields";
    }
    return entries;
}

/// The cells also get the soil of their new ground.
void writeGround(FieldWorld& anyWorld, const Region& region, std::span<const float> values) {
    auto& world = static_cast<DesertWorld&>(anyWorld);
    State& state = world.state();
    const float* value = values.data();
    region.forEachCell([&](const Triple& cell) {
        if (*value++ == outsideGround && !state.isOutside(cell[0], cell[1])) {
            throw Error(
                fmt::format("ground is \"outside\" at x = {}, y = {}, which needs the same terrain file "
                            "and the same setting no-data",
                            cell[0], cell[1]));
        }
    });
    const SoilMixer mixer(world.parameters());
    region.forEachRow([&](int y, int z) {
        state.writeRun(indexOf(Property::Ground), {region.first[0], y, z}, region.rowOf(values, y, z));
        mixer.fill(state.editLand(), y, region.first[0], region.end[0]);
    });
}

/// In the order of Property.
std::vector<FieldEntry> landEntries() {
    const auto ofSoil = [](const char* name, const char* label) {
        return FieldEntry{
            .name = name, .label = label, .changes = false, .range = ValueRange{0, 1}, .held = {0, 1}};
    };
    return {{.name = "elevation",
             .label = "Elevation",
             .changes = false,
             .range = ValueRange{-elevationLimit, elevationLimit},
             .held = {-landLimit, landLimit},
             .brushes = {4, "Land", "Raise", "Lower", "land"}},
            ofSoil("retention", "Retention"),
            ofSoil("permeability", "Permeability"),
            ofSoil("catalysis", "Catalysis"),
            ofSoil("albedo", "Albedo"),
            {.name = "ground",
             .label = "Ground",
             .changes = false,
             .range = ValueRange{0, outsideGround},
             .categories = {grounds[0].name, grounds[1].name, grounds[2].name, grounds[3].name, "outside"},
             .write = writeGround},
            {.name = "deposit",
             .label = "Deposit",
             .changes = false,
             .range = ValueRange{-landLimit, landLimit},
             .held = {-landLimit, landLimit},
             .savedSince = landMovesSince},
            {.name = "silt",
             .label = "Silt",
             .changes = false,
             .range = ValueRange{0, siltLimit},
             .held = {0, siltLimit},
             .savedSince = landMovesSince}};
}

/// The bits `mask << shift` of each genome, as a number from 0 to `most`.
FieldEntry genomeEntry(const char* name, const char* label, int shift, Genome mask, double most) {
    const auto levelsPerUnit = static_cast<float>(mask / most);
    const auto read = [=](const FieldWorld& world, const Region& region, std::span<float> values) {
        region.forEachRow([&](int y, int z) {
            const Genome* genomes = static_cast<const DesertWorld&>(world).state().genomes.row(y);
            std::transform(genomes + region.first[0], genomes + region.end[0],
                           region.rowOf(values, y, z).begin(), [=](Genome genome) {
                               return static_cast<float>(static_cast<int>(genome >> shift & mask)) /
                                      levelsPerUnit;
                           });
        });
    };
    const auto write = [=](FieldWorld& world, const Region& region, std::span<const float> values) {
        State& state = static_cast<DesertWorld&>(world).state();
        const float* value = values.data();
        region.forEachCell([&](const Triple& cell) {
            if (const double level = *value++ * levelsPerUnit; !state.isOutside(cell[0], cell[1])) {
                Genome& genome = state.genomes.row(cell[1])[cell[0]];
                // NOLINTNEXTLINE(bugprone-incorrect-roundings): exact for a float that is not negative.
                genome = (genome & ~(mask << shift)) | static_cast<Genome>(level + 0.5) << shift;
            }
        });
    };
    return {.name = name,
            .label = label,
            .range = ValueRange{0, most},
            .needs = whileEvolving(),
            .read = read,
            .write = write};
}

FieldEntry kindEntry() {
    const auto valueAt = [](const DesertWorld& world, const Triple& cell) {
        const bool alive = world.state().fields.row(cell[1], Field::Life)[cell[0]] > 0;
        return alive ? 1 + static_cast<int>(kindOf(world.state().genomes.row(cell[1])[cell[0]])) : 0;
    };
    FieldEntry entry{.name = "kind",
                     .label = "Kind",
                     .categories = {"none"},
                     .needs = whileEvolving(),
                     .read = fields::readingEachCell<DesertWorld>(valueAt)};
    std::ranges::transform(lifeKinds, std::back_inserter(entry.categories), &LifeKindSpec::name);
    return entry;
}

void readRain(const FieldWorld& world, const Region& region, std::span<float> values) {
    const Parameters& parameters = static_cast<const DesertWorld&>(world).parameters();
    Weather(parameters, world.state().step)
        .readStorms(region.first[0], region.first[1], region.width(), values);
    std::ranges::transform(values, values.begin(), [&](float storm) { return rainOf(storm, parameters); });
}

void readSuitability(const FieldWorld& world, const Region& region, std::span<float> values) {
    region.forEachRow([&](int y, int z) {
        simd::kernelsFor<ViewKernels>(world.machine().isa)
            .suitability(
                runAt(static_cast<const DesertWorld&>(world).state(), region.first[0], y, region.width()),
                region.rowOf(values, y, z).data());
    });
}

double realHeightAt(const DesertWorld& world, const Triple& cell) {
    const float elevation = world.state().land().row(cell[1], Property::Elevation)[cell[0]];
    const auto& ends = world.georeference().heights;
    return ends ? realHeightOf(elevation, world.parameters(), *ends) : elevation;
}

std::vector<FieldEntry> makeEntries() {
    std::vector<FieldEntry> entries = changingEntries();
    std::ranges::move(landEntries(), std::back_inserter(entries));
    CELLARIUM_ASSERT(entries.size() == fieldCount + propertyCount && entries[fieldCount].name == "elevation");
    for (int gene = 0; gene < geneCount; ++gene) {
        entries.push_back(genomeEntry(genes[gene].name, genes[gene].label, shiftOf(Gene{gene}), fullGene, 1));
    }
    entries.insert(
        entries.end(),
        {genomeEntry("hue", "Hue", hueShift, 255, 255),
         kindEntry(),
         {.name = "rain", .label = "Rain", .read = readRain},
         {.name = "suitability", .label = "Suitability", .read = readSuitability, .chart = "Conditions"},
         {.name = "real_height",
          .label = "Real height",
          .changes = false,
          .needs = {"terrain"},
          .read = fields::readingEachCell<DesertWorld>(realHeightAt)}});
    return entries;
}

fields::Brush groundBrush(int index) {
    const std::string label = lowerCase(grounds[index].label);
    return {{.name = fmt::format("paint-{}", grounds[index].name),
             .label = "Paint " + label,
             .group = "Ground",
             .help = fmt::format("Turns the ground into {}.", label),
             .defaultSize = fields::usualBrushSize,
             .colour = Rgb::fromHex(grounds[index].colour)},
            [index](FieldWorld& anyWorld, const Stroke&, const fields::Footprint& footprint) {
                auto& world = static_cast<DesertWorld&>(anyWorld);
                const SoilMixer mixer(world.parameters());
                footprint.forEachCell([&](const Triple& cell, double) {
                    if (const auto [x, y, z] = cell; !world.state().isOutside(x, y)) {
                        world.state().set(indexOf(Property::Ground), cell, index);
                        mixer.fill(world.state().editLand(), y, x, x + 1);
                    }
                });
            }};
}

Genome sampledGenome(const DesertWorld& world, const Position& cell) {
    const std::optional<Triple> at = world.cellAt({cell.x, cell.y});
    if (!at || world.state().fields.row((*at)[1], Field::Life)[(*at)[0]] <= 0) {
        throw SettingError(
            fmt::format("nothing lives at ({}, {}), so there is no species to plant; probe a living cell",
                        cell.x.toString(), cell.y.toString()));
    }
    return world.state().genomes.row((*at)[1])[(*at)[0]];
}

/// Without a genome, it plants that of the stroke's sampled cell.
fields::Brush plantingBrush(const char* name, const char* label, const char* what,
                            std::optional<Genome> genome) {
    return {{.name = fmt::format("plant-{}", name),
             .label = label,
             .group = "Plant",
             .help = fmt::format("Replaces life with {}, and sows it on bare ground.", what),
             .opposite = "remove-life",
             .defaultSize = fields::usualBrushSize,
             .hasStrength = true,
             .needs = whileEvolving(),
             .colour = Rgb::fromHex(genome ? specOf(kindOf(*genome)).colour : 0x5b6472)},
            [genome](FieldWorld& anyWorld, const Stroke& stroke, const fields::Footprint& footprint) {
                auto& world = static_cast<DesertWorld&>(anyWorld);
                State& state = world.state();
                const Genome planted =
                    genome ? *genome : sampledGenome(world, stroke.sample.value_or(stroke.from));
                footprint.forEachCell([&](const Triple& cell, double weight) {
                    if (const auto [x, y, z] = cell; !state.isOutside(x, y)) {
                        state.genomes.row(y)[x] = planted;
                        state.set(
                            Field::Life, x, y,
                            std::max<double>(state.fields.row(y, Field::Life)[x], stroke.strength * weight));
                    }
                });
            }};
}

struct Planting {
    const char* name;
    const char* label;
    const char* what;
    std::optional<Genome> genome;
};

constexpr Planting plantings[] = {
    {"microbe", "Plant microbes", "a microbe, which eats organics", genomeOf(0, 0, 0, 0, 40)},
    {"plant", "Plant a meadow", "a plant that has only leaves", genomeOf(fullGene, 0, 0, 0, 80)},
    {"shrub", "Plant shrubs", "a plant that has leaves and roots", genomeOf(fullGene, fullGene, 0, 0, 120)},
    {"thorn-bush", "Plant thorn bushes", "a plant that grazers cannot eat",
     genomeOf(fullGene, fullGene / 2, 0, fullGene, 170)},
    {"grazer", "Release grazers", "a grazer, which eats plants", genomeOf(0, 0, fullGene, 0, 240)},
    {"probed", "Plant the probed life", "the species under the probe", std::nullopt}};

std::vector<fields::Brush> makeBrushes() {
    std::vector brushes{groundBrush(0), groundBrush(1), groundBrush(2), groundBrush(3)};
    for (const auto& [name, label, what, genome] : plantings) {
        brushes.push_back(plantingBrush(name, label, what, genome));
    }
    return brushes;
}

} // namespace

const fields::FieldTable& fieldTable() {
    static const fields::FieldTable table(makeEntries(), makeBrushes());
    return table;
}

bool isOfABrush(Genome genome) {
    return std::ranges::count(plantings, genome, &Planting::genome) > 0;
}

double realHeightOf(float elevation, const Parameters& parameters, const ValueRange& ends) {
    return std::lerp(ends.low, ends.high, parameters.relief > 0 ? elevation / parameters.relief : 0);
}

float rainOf(float storm, const Parameters& parameters) {
    return std::rint(parameters.rates.rain * storm * quantaPerUnit) / quantaPerUnit;
}

} // namespace cellarium::desert
