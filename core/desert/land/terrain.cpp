#include "desert/land/terrain.hpp"

#include "desert/land/fractal_noise.hpp"
#include "desert/land/soil.hpp"
#include "desert/land/surface.hpp"
#include "desert/noise.hpp"

#include <numeric>
#include <span>

namespace cellarium::desert {
namespace {

/// Both are part of the model (docs/desert-model.md): other counts would give each seed another land.
constexpr int erosionSweeps = 100;
constexpr int backgroundBlurs = 63;

/// Parts the cells below a rank from the rest. Equal values stay together, on the side where their middle
/// falls, so that level land is all one ground.
class RankCut {
public:
    RankCut() = default;
    /// Reorders the values.
    RankCut(std::span<double> values, int percent, const Progress& progress) {
        CancelChecker checker(progress, 1 << 14);
        const std::ptrdiff_t rank = std::ssize(values) * percent / 100;
        std::ranges::nth_element(values, values.begin() + rank, checker.less());
        value_ = values[rank];
        takesEquals_ = std::count(values.begin(), values.begin() + rank, value_) >
                       std::count(values.begin() + rank + 1, values.end(), value_);
    }

    [[nodiscard]] bool isBelow(double value) const {
        return value < value_ || (takesEquals_ && value == value_);
    }

private:
    double value_ = 0;
    bool takesEquals_ = false;
};

/// The stages of making land. Heights are in units of the relief.
class LandMaker {
public:
    LandMaker(const Grid& grid, const Parameters& parameters, const Machine& machine, Progress& progress)
        : grid_(grid),
          parameters_(parameters),
          workers_(machine.workers),
          progress_(progress),
          kernels_(simd::kernelsFor<TerrainKernels>(machine.isa)),
          booking_(machine.memory, mostSurfaces * sizeof(double) * static_cast<double>(grid.cells()),
                   "Making this terrain"),
          height_(grid),
          spare_(grid) {}

    void raiseHills() {
        const FractalNoise noise(grid_, parameters_.seed, LandformSalt, parameters_.feature, 6);
        forEachRow([&](int y) { noise.fillRow(y, height_.row(y)); });
        const double mean = meanOf([](double value) { return value; });
        const double deviation =
            std::sqrt(meanOf([mean](double value) { return (value - mean) * (value - mean); }));
        forEachRow([&](int y) {
            for (double& cell : std::span(height_.row(y), grid_.width)) {
                const double v = (cell - mean) / deviation;
                cell = (v + std::sqrt(v * v + 1)) / 4 + 0.02 * v;
            }
            height_.finishRow(y);
        });
    }

    void erode() {
        Surface drainage(grid_);
        Surface newDrainage(grid_);
        forEachRow([&](int y) { std::fill_n(drainage.row(y), grid_.width, 1.0); });
        // For each worker, the shares of three rows in turn, and a row for heights that are not its own.
        std::vector<Surface> scratch;
        std::generate_n(std::back_inserter(scratch), workers_.count(),
                        [&] { return Surface({grid_.width, 4}); });
        for (int sweep = 0; sweep < erosionSweeps; ++sweep) {
            forEachBand(workers_, grid_.height, [&](int top, int bottom, int worker) {
                progress_.throwIfCancelled();
                erodeBand(top, bottom, drainage, newDrainage, scratch[worker]);
            });
            std::swap(height_, spare_);
            std::swap(drainage, newDrainage);
            progress_.report(0.05 + 0.75 * (sweep + 1) / erosionSweeps);
        }
        blur(height_, spare_);
        std::swap(height_, spare_);
    }

    void takeHeights(const HeightMap& map) {
        outside_ = map.outside;
        forEachRow([&](int y) {
            std::copy_n(&map.heights[static_cast<std::size_t>(y) * map.width], map.width, height_.row(y));
            height_.finishRow(y);
        });
    }

    Land finish() {
        const Surface score = groundScores();
        RankCut clay;
        RankCut belowRock;
        RankCut flats;
        workers_.forEach(2, [&](std::size_t job, int) {
            std::vector<double> values = valuesOf(job == 0 ? score : height_);
            if (job == 0) {
                clay = RankCut(values, 35, progress_);
                belowRock = RankCut(values, 80, progress_);
            } else {
                flats = RankCut(values, 5, progress_);
            }
        });
        const auto groundOf = [&](double cellScore, double height) {
            if (flats.isBelow(height)) {
                return Ground::Flat;
            }
            if (clay.isBelow(cellScore)) {
                return Ground::Clay;
            }
            return belowRock.isBelow(cellScore) ? Ground::Sand : Ground::Rock;
        };

        Land land = emptyLand(grid_.width, grid_.height, booking_.account());
        const SoilMixer mixer(parameters_);
        forEachRow([&](int y) {
            const double* heights = height_.row(y);
            const double* scores = score.row(y);
            float* elevations = land.row(y, Property::Elevation);
            float* types = land.row(y, Property::Ground);
            for (int x = 0; x < grid_.width; ++x) {
                elevations[x] = static_cast<float>(parameters_.relief * heights[x]);
                types[x] =
                    static_cast<float>(isOutside(x, y) ? Ground::Outside : groundOf(scores[x], heights[x]));
            }
            mixer.fill(land, y, 0, grid_.width);
        });
        progress_.report(1);
        return land;
    }

private:
    [[nodiscard]] bool isOutside(int x, int y) const {
        return !outside_.empty() && outside_[static_cast<std::size_t>(y) * grid_.width + x];
    }

    void forEachRow(FunctionRef<void(int)> job) const {
        forEachBand(workers_, grid_.height, [&](int top, int bottom, int) {
            progress_.throwIfCancelled();
            for (int y = top; y < bottom; ++y) {
                job(y);
            }
        });
    }

    /// Sums each row and then the rows, so that the order is the same on any number of threads.
    template <class Function>
    [[nodiscard]] double meanOf(const Function& function) const {
        std::vector<double> sums(grid_.height);
        forEachRow([&](int y) {
            sums[y] = std::accumulate(height_.row(y), height_.row(y) + grid_.width, 0.0,
                                      [&](double sum, double value) { return sum + function(value); });
        });
        return std::accumulate(sums.begin(), sums.end(), 0.0) / static_cast<double>(grid_.cells());
    }

    void erodeBand(int top, int bottom, const Surface& drainage, Surface& newDrainage, Surface& scratch) {
        const auto slot = [](int y) { return (y + 3) % 3; };
        for (int y = top - 1; y <= bottom; ++y) {
            const bool own = y >= top && y < bottom;
            kernels_.erode(height_.around(y), drainage.row(y), own ? spare_.row(y) : scratch.row(3),
                           scratch.row(slot(y)), grid_.width);
            scratch.finishRow(slot(y));
            if (own) {
                spare_.finishRow(y);
            }
            if (y > top) {
                const ThreeRows shares{scratch.row(slot(y - 2)), scratch.row(slot(y - 1)),
                                       scratch.row(slot(y))};
                kernels_.collect(height_.around(y - 1), shares, newDrainage.row(y - 1), grid_.width);
            }
        }
    }

    void blur(const Surface& from, Surface& to) const {
        forEachRow([&](int y) {
            kernels_.blur(from.around(y), to.row(y), grid_.width);
            to.finishRow(y);
        });
    }

    /// High on heights and ridges, low in basins and valleys.
    Surface groundScores() {
        Surface background(grid_);
        blur(height_, background);
        for (int blurs = 1; blurs < backgroundBlurs; ++blurs) {
            blur(background, spare_);
            std::swap(background, spare_);
            progress_.report(0.8 + 0.1 * blurs / backgroundBlurs);
        }
        const FractalNoise patchiness(grid_, parameters_.seed, PatchinessSalt, parameters_.feature / 4, 4);
        forEachRow([&](int y) {
            double* scores = spare_.row(y);
            const double* heights = height_.row(y);
            const double* surroundings = background.row(y);
            patchiness.fillRow(y, scores);
            for (int x = 0; x < grid_.width; ++x) {
                scores[x] = heights[x] * (1 + 0.5 * scores[x]) + 2 * (heights[x] - surroundings[x]);
            }
        });
        return std::move(spare_);
    }

    [[nodiscard]] std::vector<double> valuesOf(const Surface& surface) const {
        std::vector<double> values;
        values.reserve(grid_.cells());
        for (int y = 0; y < grid_.height; ++y) {
            progress_.throwIfCancelled();
            for (int x = 0; x < grid_.width; ++x) {
                if (!isOutside(x, y)) {
                    values.push_back(surface.row(y)[x]);
                }
            }
        }
        return values;
    }

    /// At once: while eroding, and while two lists of values are ranked.
    static constexpr int mostSurfaces = 4;

    const Grid grid_;
    const Parameters& parameters_;
    const Workers& workers_;
    Progress& progress_;
    const TerrainKernels& kernels_;
    Booking booking_;
    Surface height_;
    Surface spare_;
    std::vector<bool> outside_; ///< As HeightMap::outside.
};

constexpr double plateauRoughness = 48; ///< The wavelength of its swells, in cells.

/// As a share of the relief. `place` runs from 0 at the top to 1 at the bottom.
double plateauAt(double place, double noise) {
    const double aboveCliff = smoothstep(std::clamp(8 * (0.75 - place + 0.1 * noise), 0.0, 1.0));
    return 0.4 * (1 - place) + aboveCliff * (0.6 + 0.04 * noise);
}

Land plainLand(const Parameters& parameters, const Machine& machine, const Progress& progress) {
    const Grid& grid = parameters.grid;
    const double fall = parameters.landform == Landform::Slope ? parameters.relief : 0;
    Land land = emptyLand(grid.width, grid.height, machine.memory);
    const SoilMixer mixer(parameters);
    const FractalNoise roughness(grid, parameters.seed, LandformSalt, plateauRoughness, 4);
    forEachBand(machine.workers, grid.height, [&](int top, int bottom, int) {
        progress.throwIfCancelled();
        std::vector<double> noise(grid.width);
        for (int y = top; y < bottom; ++y) {
            if (parameters.landform == Landform::Plateau) {
                roughness.fillRow(y, noise.data());
                std::transform(noise.begin(), noise.begin() + grid.width, land.row(y, Property::Elevation),
                               [&](double each) {
                                   return static_cast<float>(parameters.relief *
                                                             plateauAt(1.0 * y / grid.height, each));
                               });
            } else {
                std::fill_n(land.row(y, Property::Elevation), grid.width,
                            static_cast<float>(fall * (grid.height - y) / grid.height));
            }
            std::fill_n(land.row(y, Property::Ground), grid.width,
                        static_cast<float>(parameters.plainGround));
            mixer.fill(land, y, 0, grid.width);
        }
    });
    return land;
}

} // namespace

Land generateLand(const Parameters& parameters, const Machine& machine, Progress& progress) {
    if (parameters.landform != Landform::Hills) {
        return plainLand(parameters, machine, progress);
    }
    LandMaker maker({parameters.grid.width, parameters.grid.height, Boundary::Wrap}, parameters, machine,
                    progress);
    maker.raiseHills();
    maker.erode();
    return maker.finish();
}

Land landFromMap(const HeightMap& map, const Parameters& parameters, const Machine& machine,
                 Progress& progress) {
    LandMaker maker({map.width, map.height, Boundary::Closed}, parameters, machine, progress);
    maker.takeHeights(map);
    return maker.finish();
}

} // namespace cellarium::desert
