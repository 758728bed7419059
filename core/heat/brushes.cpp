#include "heat/brushes.hpp"

#include "base/assert.hpp"
#include "heat/views/slice.hpp"
#include "world/capsule.hpp"
#include "world/names.hpp"

#include <fmt/format.h>

namespace cellarium::heat {
namespace {

constexpr int usualSize = 7;

struct Brush {
    BrushSpec spec;
    std::function<void(Cell&, double strength)> paint;
};

/// Brushes that stand together in menus.
struct BrushGroup {
    const char* label;
    double defaultStrength = 0.5;
};

constexpr BrushGroup temperatureGroup{"Temperature"};
constexpr BrushGroup fixedGroup{"Fixed cells"};
constexpr BrushGroup sourceGroup{"Sources", 0.03}; // As strong as the heat sink's chip.

/// A brush that paints no material.
struct BrushRow {
    const char* name;
    const char* label;
    BrushGroup group;
    const char* help;
    const char* opposite;
    bool hasStrength;
    std::uint32_t colour;
    const char* symbol;
    void (*paint)(Cell&, double strength);
};

constexpr BrushRow brushRows[] = {
    {"temperature", "Set temperature", temperatureGroup, "Sets the temperature to the strength.", "cool",
     true, 0xf3713a, "=", [](Cell& cell, double strength) { cell.temperature = strength; }},
    {"warm", "Warm", temperatureGroup, "Raises the temperature by a quarter of the strength.", "cool", true,
     0xf3713a, "+", [](Cell& cell, double strength) { cell.temperature += strength / 4; }},
    {"cool", "Cool", temperatureGroup, "Lowers the temperature by a quarter of the strength.", "warm", true,
     0xf3713a, "−", [](Cell& cell, double strength) { cell.temperature -= strength / 4; }},
    {"fix", "Fix", fixedGroup, "Holds cells at a temperature equal to the strength.", "free", true, 0x7a4fb5,
     "+",
     [](Cell& cell, double strength) {
         cell.temperature = strength;
         cell.makeup.fixed = true;
     }},
    {"free", "Free", fixedGroup, "Lets fixed cells change again.", "fix", false, 0x7a4fb5, "−",
     [](Cell& cell, double) { cell.makeup.fixed = false; }},
    {"source", "Source", sourceGroup, "Cells gain a tenth of the strength in energy each step.", "no-source",
     true, 0xe2483d, "+",
     [](Cell& cell, double strength) { cell.makeup.source = static_cast<float>(strength / 10); }},
    {"sink", "Sink", sourceGroup, "Cells lose a tenth of the strength in energy each step.", "no-source",
     true, 0x1fb5a5, "−",
     [](Cell& cell, double strength) { cell.makeup.source = static_cast<float>(-strength / 10); }},
    {"no-source", "No source", sourceGroup, "Removes sources and sinks.", "source", false, 0x5b6472, "0",
     [](Cell& cell, double) { cell.makeup.source = 0; }},
};

std::vector<Brush> makeBrushes() {
    std::vector<Brush> brushes;
    for (const BrushRow& row : brushRows) {
        brushes.push_back({{.name = row.name,
                            .label = row.label,
                            .group = row.group.label,
                            .help = row.help,
                            .opposite = row.opposite,
                            .defaultSize = usualSize,
                            .hasStrength = row.hasStrength,
                            .colour = Rgb::fromHex(row.colour),
                            .symbol = row.symbol,
                            .defaultStrength = row.group.defaultStrength},
                           row.paint});
    }
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const MaterialSpec& spec = materials[index];
        const auto material = static_cast<Material>(index);
        brushes.push_back({{.name = spec.name,
                            .label = spec.label,
                            .group = "Material",
                            .help = fmt::format("Conductivity {}, capacity {}. Cells keep their temperature.",
                                                spec.conductivity, spec.capacity),
                            .opposite = material == Material::Air ? "" : "air",
                            .defaultSize = usualSize,
                            .colour = spec.colour,
                            .symbol = std::string(1, *spec.label)},
                           [material](Cell& cell, double) { cell.makeup.material = material; }});
    }
    return brushes;
}

const std::vector<Brush>& allBrushes() {
    static const std::vector<Brush> brushes = makeBrushes();
    return brushes;
}

} // namespace

std::vector<BrushSpec> brushSpecs() {
    std::vector<BrushSpec> specs(allBrushes().size());
    std::ranges::transform(allBrushes(), specs.begin(), &Brush::spec);
    return specs;
}

std::int64_t applyStroke(Body& body, const Stroke& stroke) {
    const Brush& brush = allBrushes()[indexByName("brush", brushSpecs(), stroke.brush)];
    const SliceAxes axes = axesOf(stroke.slice);
    const auto onSlice = [&](const Position& cell) {
        return Capsule::Cell{coordinateOf(cell, axes.across), coordinateOf(cell, axes.down)};
    };
    const Capsule capsule(onSlice(stroke.from), onSlice(stroke.to), stroke.size);
    const Triple size = body.size();
    std::array<std::pair<int, int>, 3> spans{}; // Along x, y and z.
    const auto inside = [&](int axis, const BigInt& first, const BigInt& last) {
        const auto clamped = [&](const BigInt& place) {
            return static_cast<int>(*std::clamp<BigInt>(place, 0, size[axis]).toInt64());
        };
        return std::pair(clamped(std::min(first, last)), clamped(std::max(first, last) + 1));
    };
    for (const auto& [axis, onSliceAxis] : {std::pair(axes.across, 0), {axes.down, 1}}) {
        spans[axis] = stroke.isBox
                          ? inside(axis, coordinateOf(stroke.from, axis), coordinateOf(stroke.to, axis))
                          : capsule.span(onSliceAxis, size[axis]);
    }
    const BigInt& layer = coordinateOf(stroke.from, axes.normal);
    spans[axes.normal] = inside(axes.normal, layer - (stroke.depth - 1) / 2, layer + stroke.depth / 2);

    body.requireRoom();
    std::int64_t added = 0;
    for (int z = spans[2].first; z < spans[2].second; ++z) {
        for (int y = spans[1].first; y < spans[1].second; ++y) {
            added += body.editRow(y, z, spans[0].first, spans[0].second, [&](int x, Cell& cell) {
                if (const Triple at{x, y, z};
                    stroke.isBox || capsule.covers(at[axes.across], at[axes.down])) {
                    const Material before = cell.makeup.material;
                    brush.paint(cell, stroke.strength);
                    keepAirBlown(body.boundaries(), before, cell);
                }
            });
        }
    }
    body.tidy();
    return added;
}

} // namespace cellarium::heat
