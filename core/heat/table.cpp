#include "heat/table.hpp"

#include "heat/heat_world.hpp"

#include <cmath>
#include <fmt/format.h>

namespace cellarium::heat {
namespace {

template <class ValueAt>
fields::FieldReader readingBody(ValueAt valueAt) {
    return fields::readingEachCell<HeatWorld>(
        [valueAt](const HeatWorld& world, const Triple& cell) { return valueAt(world.state(), cell); });
}

template <class Put>
fields::FieldWriter writingCells(Put put) {
    return [put](fields::FieldWorld& world, const fields::Region& region, std::span<const float> values) {
        const float* value = values.data();
        static_cast<HeatWorld&>(world).edit(region, HeatWorld::Edit::Field, [&](Triple, Cell& cell) {
            put(cell, *value++);
            return true;
        });
    };
}

void writeTemperatures(fields::FieldWorld& anyWorld, const fields::Region& region,
                       std::span<const float> values) {
    auto& world = static_cast<HeatWorld&>(anyWorld);
    world.editRows(region, HeatWorld::Edit::Field, [&](int y, int z) {
        return world.state().setTemperatures({region.first[0], y, z}, region.rowOf(values, y, z));
    });
}

void readFlux(const fields::FieldWorld& world, const fields::Region& region, std::span<float> values) {
    const Scan scan = static_cast<const HeatWorld&>(world).state().scan();
    const auto flux = simd::kernelsFor<ScanKernels>(world.machine().isa).flux;
    region.forEachRow([&](int y, int z) {
        flux(scan, region.first[0], y, z, region.width(), region.rowOf(values, y, z).data());
    });
}

/// The usual scale of flux has the powers of ten from -5 to -1.
float placeOfFlux(float flux) {
    return (std::log10(std::max(flux, quantum)) + 5) / 4;
}

std::vector<fields::FieldEntry> makeEntries() {
    std::vector<std::string> materialNames(materials.size());
    std::ranges::transform(materials, materialNames.begin(), &MaterialSpec::name);
    constexpr double mostSource = maximumSource + quantum; // The limit rounds up.
    return {
        {.name = "temperature",
         .label = "Temperature",
         .range = ValueRange{0, maximumTemperature},
         .write = writeTemperatures,
         .held = {0, maximumTemperature},
         .chart = "Temperature and energy",
         .view = {.ramp = {0x161d48, 0x2a3f8f, 0x5540a0, 0x853c9a, 0xb53d84, 0xdb4d5f, 0xf3713a, 0xfc9c28,
                           0xfec937, 0xfff263},
                  .help = "Temperatures have no physical unit, and can reach 2.",
                  .scale = ValueRange{0, 1},
                  .ticks = {"0", "0.25", "0.5", "0.75", "≥ 1"}}},
        {.name = "energy",
         .label = "Energy",
         .read = readingBody([](const Body& body, const Triple& at) { return body.energy(at); }),
         .chart = "Temperature and energy"},
        {.name = "flux",
         .label = "Heat flux",
         .read = readFlux,
         .chart = "Flux and source",
         .view = {.ramp = {0x10202e, 0x17415c, 0x176a7c, 0x219488, 0x4fba7c, 0xa3d668, 0xf6f0a0},
                  .help = "The energy that crosses a cell in one step. The usual scale is logarithmic.",
                  .ticks = {"≤ 1e-5", "1e-4", "0.001", "0.01", "≥ 0.1"},
                  .place = placeOfFlux}},
        {.name = "material",
         .label = "Material",
         .changes = false,
         .range = ValueRange{0, materials.size() - 1},
         .categories = materialNames,
         .read = readingBody([](const Body& body, const Triple& at) { return body.properties(at).material; }),
         .write = writingCells([](Cell& cell, float value) {
             cell.properties.material = Material{static_cast<std::uint8_t>(value)};
         })},
        {.name = "source",
         .label = "Source",
         .changes = false,
         .range = ValueRange{-mostSource, mostSource},
         .read = readingBody([](const Body& body, const Triple& at) { return body.properties(at).source; }),
         .write = writingCells([](Cell& cell, float value) { cell.properties.source = value; }),
         .chart = "Flux and source"},
        {.name = "fixed",
         .label = "Fixed",
         .changes = false,
         .range = ValueRange{0, 1},
         .categories = {"free", "fixed"},
         .read = readingBody([](const Body& body, const Triple& at) { return body.properties(at).fixed; }),
         .write = writingCells([](Cell& cell, float value) { cell.properties.fixed = value != 0; })}};
}

std::vector<fields::Brush> makeBrushes() {
    std::vector<fields::Brush> brushes;
    const char* group = nullptr; // These two hold for the brushes that follow.
    double usualStrength = 0.5;
    const auto add = [&](const char* name, const char* label, const std::string& help, const char* opposite,
                         bool hasStrength, auto paint) {
        constexpr int usualSize = 7; // A ninth of a world of the usual size.
        brushes.push_back(
            {{.name = name,
              .label = label,
              .group = group,
              .help = help,
              .opposite = opposite,
              .defaultSize = usualSize,
              .hasStrength = hasStrength,
              .symbol = std::string_view(name).starts_with("no-") ? "−" : "",
              .defaultStrength = usualStrength},
             [paint](fields::FieldWorld& world, const Stroke& stroke, const fields::Footprint& footprint) {
                 static_cast<HeatWorld&>(world).edit(footprint.bounds(), HeatWorld::Edit::Stroke,
                                                     [&](const Triple& at, Cell& cell) {
                                                         const bool covered = footprint.covers(at);
                                                         if (covered) {
                                                             paint(cell, stroke.strength);
                                                         }
                                                         return covered;
                                                     });
             }});
    };
    group = "Temperature";
    add("temperature", "Set temperature", "Sets the temperature to the strength.", "cool", true,
        [](Cell& cell, double strength) { cell.temperature = strength; });
    add("warm", "Warm", "Raises the temperature by a quarter of the strength.", "cool", true,
        [](Cell& cell, double strength) { cell.temperature += strength / 4; });
    add("cool", "Cool", "Lowers the temperature by a quarter of the strength.", "warm", true,
        [](Cell& cell, double strength) { cell.temperature -= strength / 4; });
    group = "Fixed cells";
    add("fix", "Fix", "Holds cells at a temperature equal to the strength.", "free", true,
        [](Cell& cell, double strength) {
            cell.temperature = strength;
            cell.properties.fixed = true;
        });
    add("free", "Free", "Lets fixed cells change again.", "fix", false,
        [](Cell& cell, double) { cell.properties.fixed = false; });
    group = "Sources";
    usualStrength = 0.03; // As strong as the heat sink's chip.
    add("source", "Source", "Cells gain a tenth of the strength in energy each step.", "no-source", true,
        [](Cell& cell, double strength) { cell.properties.source = static_cast<float>(strength / 10); });
    add("sink", "Sink", "Cells lose a tenth of the strength in energy each step.", "no-source", true,
        [](Cell& cell, double strength) { cell.properties.source = static_cast<float>(-strength / 10); });
    add("no-source", "No source", "Removes sources and sinks.", "source", false,
        [](Cell& cell, double) { cell.properties.source = 0; });
    group = "Material";
    usualStrength = 0.5;
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const MaterialSpec& spec = materials[index];
        const auto material = static_cast<Material>(index);
        add(spec.name, spec.label,
            fmt::format("Conductivity {}, capacity {}. Cells keep their temperature.", spec.conductivity,
                        spec.capacity),
            material == Material::Air ? "" : "air", false,
            [material](Cell& cell, double) { cell.properties.material = material; });
    }
    return brushes;
}

} // namespace

const fields::FieldTable& fieldTable() {
    static const fields::FieldTable table(makeEntries(), makeBrushes());
    return table;
}

} // namespace cellarium::heat
