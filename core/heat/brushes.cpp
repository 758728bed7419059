#include "heat/brushes.hpp"

#include "heat/views/slice.hpp"
#include "world/capsule.hpp"
#include "world/names.hpp"

#include <fmt/core.h>

namespace cellarium::heat {
namespace {

constexpr int usualSize = 7;

struct Brush {
    BrushSpec spec;
    std::function<void(Cell&, double strength)> paint;
};

std::vector<Brush> makeBrushes() {
    const auto withStrength = [](BrushSpec spec) {
        spec.hasStrength = true;
        return spec;
    };
    std::vector<Brush> brushes{
        {withStrength({"temperature", "Set temperature", "Temperature",
                       "Sets the temperature to the strength.", "cool"}),
         [](Cell& cell, double strength) { cell.temperature = strength; }},
        {withStrength(
             {"warm", "Warm", "Temperature", "Raises the temperature by a quarter of the strength.", "cool"}),
         [](Cell& cell, double strength) { cell.temperature += strength / 4; }},
        {withStrength(
             {"cool", "Cool", "Temperature", "Lowers the temperature by a quarter of the strength.", "warm"}),
         [](Cell& cell, double strength) { cell.temperature -= strength / 4; }},
        {withStrength(
             {"fix", "Fix", "Fixed cells", "Holds cells at a temperature equal to the strength.", "free"}),
         [](Cell& cell, double strength) {
             cell.temperature = strength;
             cell.makeup.fixed = true;
         }},
        {{"free", "Free", "Fixed cells", "Lets fixed cells change again.", "fix"},
         [](Cell& cell, double) { cell.makeup.fixed = false; }},
        {withStrength({"source", "Source", "Sources",
                       "Cells gain a tenth of the strength in energy each step.", "no-source"}),
         [](Cell& cell, double strength) { cell.makeup.source = static_cast<float>(strength / 10); }},
        {withStrength({"sink", "Sink", "Sources", "Cells lose a tenth of the strength in energy each step.",
                       "no-source"}),
         [](Cell& cell, double strength) { cell.makeup.source = static_cast<float>(-strength / 10); }},
        {{"no-source", "No source", "Sources", "Removes sources and sinks.", "source"},
         [](Cell& cell, double) { cell.makeup.source = 0; }}};
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const MaterialSpec& spec = materials[index];
        const auto material = static_cast<Material>(index);
        brushes.push_back({{spec.name, spec.label, "Material",
                            fmt::format("Conductivity {}, capacity {}. Cells keep their temperature.",
                                        spec.conductivity, spec.capacity),
                            material == Material::Air ? "" : "air"},
                           [material](Cell& cell, double) { cell.makeup.material = material; }});
    }
    for (Brush& brush : brushes) {
        brush.spec.defaultSize = usualSize;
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
    spans[axes.across] = capsule.span(0, size[axes.across]);
    spans[axes.down] = capsule.span(1, size[axes.down]);
    if (const BigInt& layer = coordinateOf(stroke.from, axes.normal);
        layer >= 0 && layer < size[axes.normal]) {
        const auto first = static_cast<int>(*layer.toInt64());
        spans[axes.normal] = {first, first + 1};
    }

    body.requireRoom();
    std::int64_t added = 0;
    for (int z = spans[2].first; z < spans[2].second; ++z) {
        for (int y = spans[1].first; y < spans[1].second; ++y) {
            added += body.editRow(y, z, spans[0].first, spans[0].second, [&](int x, Cell& cell) {
                if (const Triple at{x, y, z}; capsule.covers(at[axes.across], at[axes.down])) {
                    brush.paint(cell, stroke.strength);
                }
            });
        }
    }
    body.tidy();
    return added;
}

} // namespace cellarium::heat
