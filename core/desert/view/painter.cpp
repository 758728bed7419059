#include "desert/view/painter.hpp"

#include "desert/desert_world.hpp"
#include "desert/step/weather.hpp"
#include "desert/view/close_up.hpp"
#include "desert/view/tilted.hpp"

#include <cmath>

namespace cellarium::desert {
namespace {

struct SpeciesHighlight final : KindStyle {
    explicit SpeciesHighlight(Genome chosen) : species(chosen) {}
    Genome species;
};

LayerSpec daylightLayer() {
    return {"daylight", "Day and night"};
}

LayerSpec cloudLayer() {
    return {"clouds", "Clouds"};
}

LayerSpec textureLayer() {
    return {"texture", "Texture, plants and animals"};
}

Scenery sceneryFor(const Sky& sky, const Parameters& parameters, const PaintStyle& style) {
    constexpr float fixedEast = -0.7F; // Maps are lit from the top left.
    const bool showsElevation = static_cast<View>(style.view) == View::Elevation;
    const ValueRange range =
        style.range.value_or(ValueRange{0, showsElevation ? std::max(parameters.relief, 1.0) : 0});
    const bool daylight = style.shows(daylightLayer());
    return {.east = daylight ? sky.east : fixedEast,
            .north = 0.7F,
            .night = daylight ? std::clamp(1 - 2 * sky.sun, 0.0F, 1.0F) : 0,
            .clouds =
                style.shows(cloudLayer()) && parameters.climate.rainfall != Rainfall::Steady ? 0.45F : 0,
            .stormThreshold = sky.threshold,
            .textured = style.shows(textureLayer()),
            .low = static_cast<float>(range.low),
            .perUnit = range.high > range.low ? static_cast<float>(1 / (range.high - range.low)) : 0,
            .groundColours = {grounds[0].colour, grounds[1].colour, grounds[2].colour, grounds[3].colour},
            .sandDepth = parameters.rates.sandDepth,
            .highlights = parameters.evolves && highlightedSpecies(style),
            .highlighted = highlightedSpecies(style).value_or(0)};
}

/// Zoomed out, a pixel shows the cell in its middle, so a picture costs by its pixels.
void paintFromTop(const Scene& scene, View view, const Viewport& viewport, Image& image) {
    const ShownCells across(viewport.left, viewport.width, viewport.level, scene.parameters.grid.width);
    const ShownCells down(viewport.top, viewport.height, viewport.level, scene.parameters.grid.height);
    const int detail =
        view == View::Landscape && viewport.level == 0 && scene.drawsDetail() ? viewport.detail : 1;
    image.resize(viewport.width * detail, viewport.height * detail);
    if (std::ssize(across.cells) < viewport.width || std::ssize(down.cells) < viewport.height) {
        std::ranges::fill(image.pixels(), transparent);
    }
    if (across.cells.empty() || down.cells.empty()) {
        return;
    }
    if (detail > 1) {
        return CloseUp(scene, detail)
            .paint(
                {across.cells.front(), down.cells.front(), std::ssize(across.cells), std::ssize(down.cells)},
                true, image,
                {std::int64_t{across.firstPixel} * detail, std::int64_t{down.firstPixel} * detail});
    }
    const auto& kernels = simd::kernelsFor<ViewKernels>(scene.machine.isa);
    forEachBand(scene.machine.workers, static_cast<int>(down.cells.size()), [&](int top, int bottom, int) {
        RowSampler sampler(scene, across.cells, view);
        for (int row = top; row < bottom; ++row) {
            CellRun run = sampler.at(down.cells[row]);
            if (view == View::Landscape) {
                run.textures = texturesAt(across.firstSquare, down.firstSquare + row);
            }
            kernels.paint(view, run, scene.scenery, image.row(down.firstPixel + row) + across.firstPixel);
        }
    });
}

} // namespace

std::vector<LayerSpec> layerSpecs() {
    return {daylightLayer(), cloudLayer(), textureLayer()};
}

std::optional<Genome> highlightedSpecies(const PaintStyle& style) {
    const auto* highlight = dynamic_cast<const SpeciesHighlight*>(style.ofKind.get());
    return highlight != nullptr ? std::optional(highlight->species) : std::nullopt;
}

PaintStyle withHighlightedSpecies(PaintStyle style, std::optional<Genome> species) {
    style.ofKind = species ? std::make_shared<SpeciesHighlight>(*species) : nullptr;
    return style;
}

void DesertWorld::paint(const Viewport& viewport, const PaintStyle& style, Image& image) const {
    const Weather weather(parameters_, state_.step);
    Scene scene{state_, parameters_, machine(), weather.sky(), sceneryFor(weather.sky(), parameters_, style)};
    const auto view = static_cast<View>(style.view);
    const auto paintTop = [&](const Viewport& part, Image& picture) {
        // The views of the table's entries come last.
        view > View::Elevation ? FieldWorld::paint(part, style, picture)
                               : paintFromTop(scene, view, part, picture);
    };
    if (viewport.projection == Projection::Tilted) {
        // Light from the eye's left shows the relief at every yaw, where the sun would often flatten it.
        scene.scenery.east = static_cast<float>(-0.8 * std::cos(viewport.yaw));
        scene.scenery.north = static_cast<float>(-0.8 * std::sin(viewport.yaw));
        paintTilted(scene, view, viewport, paintTop, image);
    } else {
        paintTop(viewport, image);
    }
}

} // namespace cellarium::desert
