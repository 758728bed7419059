#include "desert/view/painter.hpp"

#include "desert/step/weather.hpp"
#include "desert/view/survey.hpp"

#include <fmt/core.h>
#include <utility>

namespace cellarium::desert {
namespace {

LayerSpec daylightLayer() {
    return {"daylight", "Day and night"};
}

LayerSpec cloudLayer() {
    return {"clouds", "Clouds"};
}

Scenery sceneryFor(const Sky& sky, const Parameters& parameters, const PaintStyle& style) {
    constexpr float fixedEast = -0.7F; // Maps are lit from the top left.
    const bool daylight = style.shows(daylightLayer());
    return {.east = daylight ? sky.east : fixedEast,
            .night = daylight ? std::clamp(1 - 2 * sky.sun, 0.0F, 1.0F) : 0,
            .clouds =
                style.shows(cloudLayer()) && parameters.climate.rainfall != Rainfall::Steady ? 0.45F : 0,
            .stormThreshold = sky.threshold,
            .groundColours = {grounds[0].colour, grounds[1].colour, grounds[2].colour, grounds[3].colour},
            .highlights = parameters.evolves && style.highlight,
            .highlighted = style.highlight.value_or(0)};
}

/// The pixels along one axis that show cells, and the cell that each shows.
struct ShownCells {
    ShownCells(const BigInt& start, int pixels, int level, int size) {
        const int shift = std::min(level, 20); // One such pixel holds any desert.
        const Rect part = clipped({start, 0, pixels, 1}, {0, 0, ((size - 1) >> shift) + 1, 1});
        firstPixel = part.empty() ? 0 : static_cast<int>(*(part.x - start).toInt64());
        for (auto pixel = static_cast<int>(part.x); pixel < part.right(); ++pixel) {
            cells.push_back(((pixel << shift) + std::min((pixel + 1) << shift, size)) / 2);
        }
    }

    int firstPixel;
    std::vector<int> cells;
};

/// Puts the cells of one row of pixels side by side, as the kernels want them.
class RowSampler {
public:
    RowSampler(const State& state, const Grid& grid, const Sky& sky, const std::vector<int>& columns,
               View view)
        : state_(state),
          grid_(grid),
          sky_(sky),
          columns_(columns),
          view_(view),
          count_(static_cast<int>(columns.size())),
          dense_(columns.back() - columns.front() + 1 == count_),
          lineLength_(count_ + 18),
          lines_(lineLength_ * (dense_ ? 1 : sparseLines)),
          storms_(lineLength_ * stormLayers),
          genomes_(lineLength_) {}

    /// Valid until the next call.
    CellRun at(int y) {
        nextLine_ = lines_.data();
        CellRun run{count_};
        for (int plane = 0; plane < planeCount; ++plane) {
            run.fields[plane] = sample(state_.fields.row(y, Field{plane}));
        }
        for (const Property property : {Property::Retention, Property::Catalysis, Property::Ground}) {
            run.land[static_cast<int>(property)] = sample(state_.land().row(y, property));
        }
        if (!state_.genomes.empty()) {
            std::ranges::transform(columns_, genomes_.begin(),
                                   [row = state_.genomes.row(y)](int x) { return row[x]; });
            run.genomes = genomes_.data();
        }
        if (view_ == View::Landscape) {
            addSlopes(run, y);
            addStorms(run, y);
        }
        return run;
    }

private:
    static constexpr int sparseLines = planeCount + 3 + 4;

    const float* sample(const float* row) {
        return dense_ ? row + columns_.front() : gather([row](int x) { return row[x]; });
    }

    template <class ValueAt>
    const float* gather(const ValueAt& valueAt) {
        std::ranges::transform(columns_, nextLine_, valueAt);
        return std::exchange(nextLine_, nextLine_ + lineLength_);
    }

    void addStorms(CellRun& run, int y) {
        const bool newBand = std::exchange(band_, sky_.bands[y]) != sky_.bands[y];
        for (int layer = 0; layer < stormLayers; ++layer) {
            float* values = &storms_[layer * lineLength_];
            if (newBand) {
                sky_.fillStormColumns(band_, layer, columns_.data(), count_, values);
            }
            run.stormColumns[layer] = values;
            run.stormRow[layer] = sky_.stormRows[layer][y];
        }
    }

    void addSlopes(CellRun& run, int y) {
        const float* elevation = state_.land().row(y, Property::Elevation);
        run.elevationAbove = sample(state_.land().row(grid_.row(y - 1), Property::Elevation));
        run.elevationBelow = sample(state_.land().row(grid_.row(y + 1), Property::Elevation));
        if (dense_) {
            lines_[0] = elevation[grid_.column(columns_.front() - 1)];
            std::copy_n(elevation + columns_.front(), count_, &lines_[1]);
            lines_[count_ + 1] = elevation[grid_.column(columns_.back() + 1)];
            run.elevationLeft = lines_.data();
            run.elevationRight = &lines_[2];
        } else {
            run.elevationLeft = gather([&](int x) { return elevation[grid_.column(x - 1)]; });
            run.elevationRight = gather([&](int x) { return elevation[grid_.column(x + 1)]; });
        }
    }

    const State& state_;
    const Grid& grid_;
    const Sky& sky_;
    const std::vector<int>& columns_;
    View view_;
    int count_;
    bool dense_; ///< The columns follow each other, so the world's own rows will do.
    std::size_t lineLength_;
    std::vector<float> lines_;
    float* nextLine_ = nullptr;
    std::vector<float> storms_;
    int band_ = -1; ///< Of the sky, for which storms_ holds.
    std::vector<Genome> genomes_;
};

} // namespace

std::vector<LayerSpec> layerSpecs() {
    return {daylightLayer(), cloudLayer()};
}

void paintDesert(const State& state, const Parameters& parameters, const Machine& machine,
                 const Viewport& viewport, const PaintStyle& style, Image& image) {
    if (style.view > static_cast<std::size_t>(View::Thorns)) {
        throw Error(fmt::format("the desert has no view number {}", style.view));
    }
    const Grid& grid = parameters.grid;
    const ShownCells across(viewport.left, viewport.width, viewport.level, grid.width);
    const ShownCells down(viewport.top, viewport.height, viewport.level, grid.height);
    image.resize(viewport.width, viewport.height);
    if (std::ssize(across.cells) < viewport.width || std::ssize(down.cells) < viewport.height) {
        std::ranges::fill(image.pixels(), transparent);
    }
    if (across.cells.empty()) {
        return;
    }
    const auto view = static_cast<View>(style.view);
    const Weather weather(parameters, state.step, machine.isa);
    const Scenery scenery = sceneryFor(weather.sky(), parameters, style);
    const auto& kernels = simd::kernelsFor<ViewKernels>(machine.isa);
    forEachBand(machine.workers, static_cast<int>(down.cells.size()), [&](int top, int bottom, int) {
        RowSampler sampler(state, grid, weather.sky(), across.cells, view);
        for (int row = top; row < bottom; ++row) {
            kernels.paint(view, sampler.at(down.cells[row]), scenery,
                          image.row(down.firstPixel + row) + across.firstPixel);
        }
    });
}

} // namespace cellarium::desert
