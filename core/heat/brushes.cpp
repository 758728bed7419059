#include "heat/brushes.hpp"

#include "heat/views/slice.hpp"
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

/// The cells of a slice that lie within a distance of a line.
class Capsule {
public:
    Capsule(const Stroke& stroke, SliceAxes axes) : radius_(stroke.size / 2.0) {
        for (const int axis : {axes.across, axes.down}) {
            from_[axis] = coordinateOf(stroke.from, axis).toDouble();
            along_[axis] = coordinateOf(stroke.to, axis).toDouble() - from_[axis];
        }
        from_[axes.normal] = coordinateOf(stroke.from, axes.normal).toDouble();
    }

    /// The first cell that may be covered on an axis, and the one after the last.
    [[nodiscard]] std::pair<int, int> span(int axis, int size, bool isNormal) const {
        const double reach = isNormal ? 0 : radius_;
        const auto within = [size](double at) {
            return at > 0 ? static_cast<int>(std::min<double>(at, size)) : 0;
        };
        return {within(from_[axis] + std::min(along_[axis], 0.0) - reach),
                within(from_[axis] + std::max(along_[axis], 0.0) + reach + 1)};
    }

    [[nodiscard]] bool covers(Triple cell) const {
        const std::array offset{cell[0] - from_[0], cell[1] - from_[1], cell[2] - from_[2]};
        const double length = dot(along_, along_);
        const double share = length > 0 ? std::clamp(dot(offset, along_) / length, 0.0, 1.0) : 0;
        return dot(offset, offset) - 2 * share * dot(offset, along_) + share * share * length <=
               radius_ * radius_;
    }

private:
    using Vector = std::array<double, 3>;
    static double dot(const Vector& a, const Vector& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

    double radius_;
    Vector from_{};
    Vector along_{};
};

} // namespace

std::vector<BrushSpec> brushSpecs() {
    std::vector<BrushSpec> specs(allBrushes().size());
    std::ranges::transform(allBrushes(), specs.begin(), &Brush::spec);
    return specs;
}

std::int64_t applyStroke(Body& body, const Stroke& stroke) {
    const Brush& brush = allBrushes()[indexByName("brush", brushSpecs(), stroke.brush)];
    const SliceAxes axes = axesOf(stroke.slice);
    const Capsule capsule(stroke, axes);
    const auto span = [&](int axis) { return capsule.span(axis, body.size()[axis], axis == axes.normal); };

    std::int64_t added = 0;
    for (int z = span(2).first; z < span(2).second; ++z) {
        for (int y = span(1).first; y < span(1).second; ++y) {
            added += body.editRow(y, z, span(0).first, span(0).second, [&](int x, Cell& cell) {
                if (capsule.covers({x, y, z})) {
                    brush.paint(cell, stroke.strength);
                }
            });
        }
    }
    body.tidy();
    return added;
}

} // namespace cellarium::heat
