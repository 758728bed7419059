#include "desert/view/close_up.hpp"

#include "base/assert.hpp"
#include "desert/noise.hpp"
#include "desert/view/painter.hpp"

#include <numeric>

namespace cellarium::desert {
namespace {

static_assert(mostSplineSteps >= Viewport::mostDetail);

constexpr int leastFigureSpacing = 6; ///< In pixels.

/// Mitchell and Netravali's cubic filter with B = C = 1/3, at a distance in cells. It hides the cells'
/// corners and keeps ridges sharp.
float splineWeight(float distance) {
    const float x = std::abs(distance);
    return x < 1 ? ((21 * x - 36) * x * x + 16) / 18 : (((-7 * x + 36) * x - 60) * x + 32) / 18;
}

/// The SurfaceValues of some columns, for one row of cells at a time.
class SurfaceRow {
public:
    /// A spline reads this many cells past the one that a pixel lies in.
    static constexpr int margin = splineTaps / 2;

    SurfaceRow(const Scene& scene, std::vector<int> columns)
        : scene_(scene),
          columns_(std::move(columns)),
          sampler_(scene, columns_, View::Landscape),
          stride_(std::ssize(columns_) + margin + linePadding),
          values_(stride_ * surfaceValueCount) {}

    /// Each line's first and last value are repeated in its margins.
    CellRun read(int y) {
        const CellRun cells = sampler_.at(y);
        simd::kernelsFor<ViewKernels>(scene_.machine.isa)
            .surface(cells, scene_.scenery, &values_[margin], stride_);
        for (int value = 0; value < surfaceValueCount; ++value) {
            float* line = &values_[value * stride_ + margin];
            std::fill_n(line - margin, margin, line[0]);
            std::fill_n(line + cells.count, margin, line[cells.count - 1]);
        }
        return cells;
    }

    const float* operator[](SurfaceValue value) const {
        return &values_[static_cast<int>(value) * stride_ + margin];
    }

private:
    const Scene& scene_;
    std::vector<int> columns_;
    RowSampler sampler_;
    std::ptrdiff_t stride_;
    std::vector<float> values_;
};

/// From 0 up to 1: one of four unrelated numbers in a hash.
float chanceIn(std::uint32_t hash, int which) {
    return static_cast<float>(hash >> 8 * which & 0xff) / 256;
}

/// A gene's trait is the chance that a figure shows it, so a stand shows how strong the gene is.
Figure figureOf(Genome genome, bool isWet, std::uint32_t hash) {
    const bool hasRoots = traitOf(genome, Gene::Roots) > 0.15 + 0.85 * chanceIn(hash, 0);
    switch (kindOf(genome)) {
    case LifeKind::Microbe:
        return Figure::Mat;
    case LifeKind::Grazer:
        return Figure::Grazer;
    case LifeKind::Thorny:
        return hasRoots ? Figure::ThornTree : Figure::ThornBush;
    case LifeKind::Plant:
        break;
    }
    return hasRoots ? Figure::Shrub : isWet && chanceIn(hash, 1) < 0.16F ? Figure::Flowers : Figure::Tuft;
}

struct FigureSpec {
    float share; ///< Of the plots that have one, where life is at its densest.
    std::uint32_t accent;
};

/// In the order of Figure. Flowers have their species' colour instead.
constexpr FigureSpec figureSpecs[figureCount]{
    {0.8F, 0}, {1, 0}, {1, 0}, {0.75F, 0x5a3d28}, {0.85F, 0xe9e2c0}, {0.55F, 0xe9d2a8}, {0.24F, 0xf6ead6}};

/// Nothing drowns in the model, but a grazer is drawn only where the ground still shows through the water.
constexpr float deepestWading = 0.15F;

/// A grazer lifts or lowers its head after this many steps.
constexpr int stepsPerPose = 180;

} // namespace

CloseUp::CloseUp(const Scene& scene, int detail)
    : scene_(scene),
      kernels_(simd::kernelsFor<CloseUpKernels>(scene.machine.isa)),
      detail_(detail),
      plot_((leastFigureSpacing + detail - 1) / detail),
      sprites_(SpriteSheet::forSpacing(plot_ * detail)) {
    // The closer the eye, the less of a cloud lies between it and the ground.
    scene_.scenery.clouds *= std::max(1.15F - 0.1F * static_cast<float>(detail), 0.4F);
    CELLARIUM_ASSERT(detail >= 2 && detail <= Viewport::mostDetail);
    for (int step = 0; step < detail; ++step) {
        const float along =
            (static_cast<float>(step) + (detail % 2 == 0 ? 0.5F : 0)) / static_cast<float>(detail);
        for (int tap = 0; tap < splineTaps; ++tap) {
            weights_[tap * mostSplineSteps + step] = splineWeight(along + 1 - static_cast<float>(tap));
        }
    }
}

void CloseUp::paint(const Rect& area, bool withFigures, Image& image, Point corner) const {
    const auto pixels = [this](std::int64_t cells) { return static_cast<int>(cells * detail_); };
    const auto left = static_cast<int>(corner.x);
    const auto top = static_cast<int>(corner.y);
    forEachBand(scene_.machine.workers, static_cast<int>(area.height), [&](int first, int end, int) {
        const Rect band{area.x, area.y + first, area.width, end - first};
        const PixelWindow window{
            image.row(0),     image.width(), left, top + pixels(first), left + pixels(area.width),
            top + pixels(end)};
        paintGround(band, window);
        if (!withFigures) {
            return;
        }
        const std::int64_t margin = reach() / detail_;
        std::vector<StandingFigure> figures;
        findFigures({band.x - margin, band.y - margin, band.width + 2 * margin, band.height + 2 * margin},
                    figures);
        for (const StandingFigure& figure : figures) {
            stamp(figure, left + static_cast<int>(double{figure.x} * detail_) - pixels(area.x),
                  top + static_cast<int>(double{figure.y} * detail_) - pixels(area.y), window);
        }
    });
}

/// Each row of cells is widened once, and a row of pixels is a weighted sum of the four latest. A gap reaches
/// from the middle of one cell to the middle of the next, so the area's edges lie within gaps.
void CloseUp::paintGround(const Rect& area, const PixelWindow& window) const {
    const Grid& grid = scene_.parameters.grid;
    const auto firstColumn = static_cast<int>(std::max<std::int64_t>(area.x - SurfaceRow::margin, 0));
    std::vector<int> columns(std::min<std::int64_t>(area.right() + SurfaceRow::margin, grid.width) -
                             firstColumn);
    std::iota(columns.begin(), columns.end(), firstColumn);
    SurfaceRow surface(scene_, std::move(columns));

    const auto gaps = static_cast<int>(area.width) + 1;
    const int pixelsBeforeEdge = detail_ - detail_ / 2; // In the first gap.
    const std::ptrdiff_t lineStride = gaps * detail_ + linePadding;
    std::vector<float> widened(lineStride * smoothedValueCount * splineTaps);
    const auto linesOf = [&](int row) {
        return &widened[row % splineTaps * smoothedValueCount * lineStride];
    };

    GroundRow ground{.lineStride = lineStride,
                     .roughness = std::clamp(static_cast<float>(detail_ - 2) / 8, 0.0F, 1.0F),
                     .count = window.right - window.left};
    for (int row = 0; row < area.height + splineTaps; ++row) {
        surface.read(std::clamp(static_cast<int>(area.y) + row - SurfaceRow::margin, 0, grid.height - 1));
        for (int value = 0; value < smoothedValueCount; ++value) {
            kernels_.widen(surface[SurfaceValue{value}] + (area.x - SurfaceRow::margin - firstColumn), gaps,
                           detail_, weights_.data(), linesOf(row) + value * lineStride);
        }
        const int gap = row - (splineTaps - 1);
        for (int step = 0; step < detail_; ++step) {
            const int y = gap * detail_ + step - pixelsBeforeEdge;
            if (y < 0 || y >= window.bottom - window.top) {
                continue;
            }
            for (int tap = 0; tap < splineTaps; ++tap) {
                ground.cells[tap] = linesOf(gap + tap) + pixelsBeforeEdge;
                ground.weights[tap] = weights_[tap * mostSplineSteps + step];
            }
            ground.textures =
                texturesAt(static_cast<int>(area.x) * detail_, static_cast<int>(area.y) * detail_ + y);
            kernels_.paintGround(ground, scene_.scenery,
                                 window.pixels + std::ptrdiff_t{window.top + y} * window.stride +
                                     window.left);
        }
    }
}

/// A plot shows the life of the cell in its middle. Each plot has a fixed need, and has a figure when its
/// life is denser than that, which then grows. So a stand thickens and thins out plant by plant.
void CloseUp::findFigures(const Rect& area, std::vector<StandingFigure>& figures) const {
    const Grid& grid = scene_.parameters.grid;
    const Rect cells = area.intersected({0, 0, grid.width, grid.height});
    const auto middleOf = [this](int plot, int size) { return std::min(plot * plot_ + plot_ / 2, size - 1); };
    const auto firstPlot = static_cast<int>(cells.x / plot_);
    std::vector<int> columns;
    for (int plot = firstPlot; plot <= (cells.right() - 1) / plot_; ++plot) {
        columns.push_back(middleOf(plot, grid.width));
    }
    SurfaceRow surface(scene_, std::move(columns));
    const auto plotSide = static_cast<float>(plot_);
    for (auto row = static_cast<int>(cells.y / plot_); row <= (cells.bottom() - 1) / plot_; ++row) {
        const CellRun run = surface.read(middleOf(row, grid.height));
        const std::uint32_t stem = hashStem(0, 0, row);
        for (int i = 0; i < run.count; ++i) {
            const auto value = [&](SurfaceValue which) { return surface[which][i]; };
            const float density = value(SurfaceValue::Density);
            const std::uint32_t hash = mix(stem + firstPlot + i);
            if (density <= chanceIn(hash, 0)) {
                continue;
            }
            const std::uint32_t more = mix(hash);
            // Life without genes is a plant that has the more roots the denser it is.
            const Genome genome =
                run.genomes != nullptr
                    ? run.genomes[i]
                    : genomeOf(fullGene, static_cast<Genome>(40 * density * density), 0, 0, 40);
            const Figure figure = figureOf(genome, value(SurfaceValue::Wetness) >= 1, more);
            const FigureSpec& spec = figureSpecs[static_cast<int>(figure)];
            const float growth = density - chanceIn(hash, 0) / spec.share;
            if (growth <= 0 || (figure == Figure::Grazer && value(SurfaceValue::Water) > deepestWading)) {
                continue;
            }
            const auto size = static_cast<int>(std::min(1.5F * growth, 0.99F) * SpriteSheet::sizes);
            const std::int64_t pose =
                figure == Figure::Grazer ? (scene_.state.step + (more >> 20)) / stepsPerPose : 0;
            const auto shape = static_cast<int>(((more >> 16) + 2 * pose) % SpriteSheet::shapes);
            const Rgb accent = figure == Figure::Flowers
                                   ? blend(colourOfSpecies(genome), {255, 255, 255}, 0.35)
                                   : Rgb::fromHex(spec.accent);
            Stamp stamp{
                &sprites_->at(figure, shape, size),
                {value(SurfaceValue::LifeRed), value(SurfaceValue::LifeGreen), value(SurfaceValue::LifeBlue)},
                {1.0F * accent.red, 1.0F * accent.green, 1.0F * accent.blue}};
            const float light = value(SurfaceValue::Light) * (0.88F + 0.24F * chanceIn(hash, 3));
            for (float* colour : {stamp.main, stamp.accent}) {
                for (int channel = 0; channel < 3; ++channel) {
                    colour[channel] = underSky(colour[channel] * light, channel, scene_.scenery.night,
                                               value(SurfaceValue::Cloud));
                }
            }
            figures.push_back({(static_cast<float>(firstPlot + i) + chanceIn(hash, 1)) * plotSide,
                               (static_cast<float>(row) + 0.2F + 0.8F * chanceIn(hash, 2)) * plotSide,
                               stamp});
        }
    }
}

} // namespace cellarium::desert
