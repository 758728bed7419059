#include "heat/views/shading.hpp"

#include <cmath>

namespace cellarium::heat {
namespace {

/// The flux view spans the powers of ten from the first to the second.
constexpr float leastFluxPower = -5;
constexpr float greatestFluxPower = -1;

Shading::Palette paletteOf(const ViewSpec& view) {
    Shading::Palette palette;
    for (std::size_t shade = 0; shade < palette.size(); ++shade) {
        palette[shade] =
            view.scales.empty()
                ? view.swatches[std::min(shade, view.swatches.size() - 1)].colour
                : view.scales.front().ramp.at(static_cast<double>(shade) / (Shading::shadeCount - 1));
    }
    return palette;
}

const Shading::Palette& paletteFor(std::size_t view) {
    static const auto palettes = [] {
        std::vector<Shading::Palette> all;
        std::ranges::transform(viewSpecs(), std::back_inserter(all), paletteOf);
        return all;
    }();
    return palettes.at(view);
}

int shadeAt(float share) {
    return static_cast<int>(std::clamp(share, 0.0F, 1.0F) * (Shading::shadeCount - 1));
}

} // namespace

std::vector<ViewSpec> viewSpecs() {
    std::vector<LegendSwatch> swatches; // In the order of Shading::appearance.
    swatches.reserve(materials.size());
    for (const MaterialSpec& material : materials) {
        swatches.push_back({material.label, material.colour});
    }
    swatches.insert(swatches.end(), {{"Fixed cell", Rgb::fromHex(0x7a4fb5)},
                                     {"Source", Rgb::fromHex(0xe2483d)},
                                     {"Sink", Rgb::fromHex(0x1fb5a5)}});
    const Ramp glow{0x161d48, 0x2a3f8f, 0x5540a0, 0x853c9a, 0xb53d84,
                    0xdb4d5f, 0xf3713a, 0xfc9c28, 0xfec937, 0xfff263};
    const Ramp current{0x10202e, 0x17415c, 0x176a7c, 0x219488, 0x4fba7c, 0xa3d668, 0xf6f0a0};
    return {{"temperature",
             "Temperature",
             "Temperatures have no physical unit, and can reach 2.",
             {{"Temperature", glow, {"0", "0.25", "0.5", "0.75", "≥ 1"}}},
             {},
             {},
             "temperature"},
            {"material",
             "Material",
             "What each cell is made of, unless it is fixed or holds a source.",
             {},
             swatches},
            {"flux",
             "Heat flux",
             "The energy that crosses a cell in one step. The usual scale is logarithmic.",
             {{"Heat flux", current, {"≤ 1e-5", "1e-4", "0.001", "0.01", "≥ 0.1"}}},
             {},
             {},
             "flux"}};
}

LayerSpec cutAwayLayer() {
    return {"cut-away", "Cut into the volume"};
}

LayerSpec marksLayer() {
    return {"marks", "Mark fixed cells and sources in the material view"};
}

Shading::Shading(const Body& body, const PaintStyle& style)
    : body_(body),
      view_(static_cast<View>(style.view)),
      showsMarks_(view_ == View::Material && style.shows(marksLayer())),
      palette_(paletteFor(style.view)),
      range_(style.range) {}

int Shading::shade(Triple cell) const {
    if (range_ && view_ != View::Material) {
        const float value = view_ == View::Flux ? body_.flux(cell) : body_.temperature(cell);
        return shadeAt(static_cast<float>((value - range_->low) / (range_->high - range_->low)));
    }
    switch (view_) {
    case View::Temperature:
        return shadeAt(body_.temperature(cell));
    case View::Flux:
        return shadeAt((std::log10(std::max(body_.flux(cell), quantum)) - leastFluxPower) /
                       (greatestFluxPower - leastFluxPower));
    case View::Material:
        break;
    }
    return appearance(body_.makeup(cell));
}

} // namespace cellarium::heat
