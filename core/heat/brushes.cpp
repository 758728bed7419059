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
    constexpr std::array<std::pair<std::uint32_t, const char*>, 8> icons{{{0xf3713a, "="},
                                                                          {0xf3713a, "+"},
                                                                          {0xf3713a, "−"},
                                                                          {0x7a4fb5, "+"},
                                                                          {0x7a4fb5, "−"},
                                                                          {0xe2483d, "+"},
                                                                          {0x1fb5a5, "−"},
                                                                          {0x5b6472, "0"}}};
    CELLARIUM_ASSERT(icons.size() == brushes.size());
    for (std::size_t index = 0; index < icons.size(); ++index) {
        BrushSpec& spec = brushes[index].spec;
        spec.colour = Rgb::fromHex(icons[index].first);
        spec.symbol = icons[index].second;
        spec.defaultStrength =
            spec.group == "Sources" ? 0.03 : 0.5; // A source as strong as the heat sink's chip.
    }
    for (std::size_t index = 0; index < materials.size(); ++index) {
        const MaterialSpec& spec = materials[index];
        const auto material = static_cast<Material>(index);
        brushes.push_back({{spec.name, spec.label, "Material",
                            fmt::format("Conductivity {}, capacity {}. Cells keep their temperature.",
                                        spec.conductivity, spec.capacity),
                            material == Material::Air ? "" : "air"},
                           [material](Cell& cell, double) { cell.makeup.material = material; }});
        brushes.back().spec.colour = spec.colour;
        brushes.back().spec.symbol = std::string(1, *spec.label);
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
