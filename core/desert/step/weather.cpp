#include "desert/step/weather.hpp"

#include "desert/noise.hpp"
#include "desert/step/step_kernels.hpp"

#include <utility>

namespace cellarium::desert {
namespace {

constexpr double daysPerYear = 7.3;
constexpr double stepsPerStormChange = 1500;
constexpr int stormTablePadding = 16;

/// Like a cosine of period 1, but the same bits with any maths library.
double wave(double x) {
    return 2 * smoothstep(std::abs(2 * (x - std::floor(x)) - 1)) - 1;
}

/// The values of a periodic lattice at a moment, with the first repeated at the end.
std::vector<double> stormNodes(std::uint32_t seed, std::uint32_t salt, int intervals, double time) {
    const auto before = static_cast<std::uint32_t>(static_cast<std::int64_t>(time));
    const double share = smoothstep(time - std::floor(time));
    std::vector<double> nodes(intervals + 1);
    for (int node = 0; node < intervals; ++node) {
        const std::uint32_t stem = hashStem(seed, salt, node);
        nodes[node] = between(signedUnit(mix(stem + before)), signedUnit(mix(stem + before + 1)), share);
    }
    nodes.back() = nodes.front();
    return nodes;
}

} // namespace

Weather::Weather(const Parameters& parameters, std::int64_t step, simd::Isa isa)
    : tables_(stormLayers * (parameters.grid.width + parameters.grid.height) + stormTablePadding) {
    const Climate& climate = parameters.climate;
    const auto t = static_cast<double>(step);
    const double days = t / climate.day;
    sky_.sun = static_cast<float>(std::max((wave(days - 0.125) + 0.4) / 1.4, 0.0));
    sky_.east = static_cast<float>(wave(days + 0.125));
    sky_.threshold = static_cast<float>(climate.threshold - climate.season * wave(days / daysPerYear));

    float* next = tables_.data();
    for (int layer = 0; layer < stormLayers; ++layer) {
        const auto addTable = [&](std::uint32_t salt, int size, double drift) {
            const int intervals = intervalsAcross(size, climate.stormSize * (1 - layer / 6.0));
            const auto nodes =
                stormNodes(parameters.seed, salt, intervals, t / stepsPerStormChange + layer / 4.0);
            simd::kernelsFor<StepKernels>(isa).sampleLattice(nodes.data(), intervals, drift, next, size);
            return std::exchange(next, next + size);
        };
        sky_.stormColumns[layer] = addTable(StormSalt + 2 * layer, parameters.grid.width, climate.wind * t);
        sky_.stormRows[layer] =
            addTable(StormSalt + 2 * layer + 1, parameters.grid.height, 0.4 * climate.wind * t);
    }
}

float Weather::stormAt(int x, int y) const {
    float sum = 0;
    for (int layer = 0; layer < stormLayers; ++layer) {
        sum += sky_.stormColumns[layer][x] * sky_.stormRows[layer][y];
    }
    return std::clamp(2 * (sum - sky_.threshold), 0.0F, 1.0F);
}

} // namespace cellarium::desert
