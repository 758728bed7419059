#include "desert/step/weather.hpp"

#include "desert/noise.hpp"

#include <fmt/format.h>
#include <numeric>

namespace cellarium::desert {
namespace {

/// Both are part of the model (docs/desert-model.md): other values would give each seed another weather.
constexpr double daysPerYear = 7.3;
constexpr double stepsPerStormChange = 1500;
constexpr double southwardWind = 0.4; ///< As a share of the eastward wind.
constexpr double noon = 0.125;        ///< As a share of the day, from step 0.
constexpr float meanSun = 0.385F;     ///< Over a day and its night.
/// Makes up for the spline's smoothing, which would leave few storms above the threshold.
constexpr double stormGain = 1.57;

/// Like a cosine of period 1, but the same bits with any maths library.
double wave(double x) {
    return 2 * smoothstep(std::abs(2 * (x - std::floor(x)) - 1)) - 1;
}

/// From -1 to 1. A node takes a new value at each whole time, and moves smoothly between them.
double nodeValue(std::uint32_t stem, double time) {
    const auto before = static_cast<std::uint32_t>(static_cast<std::int64_t>(time));
    return between(signedUnit(mix(stem + before)), signedUnit(mix(stem + before + 1)),
                   smoothstep(time - std::floor(time)));
}

} // namespace

void Sky::fillStormColumns(int band, int layer, const int* xs, int count, float* values) const {
    if (nodes == nullptr) {
        std::fill_n(values, count, 0.0F);
        return;
    }
    const float* row = nodes + static_cast<std::ptrdiff_t>(band + layer) * nodesPerRow;
    std::transform(xs, xs + count, values, [&](int x) {
        const float* four = row + firstNodes[x];
        return columnTables[0][x] * four[0] + columnTables[1][x] * four[1] + columnTables[2][x] * four[2] +
               columnTables[3][x] * four[3];
    });
}

Weather::Axis::Axis(int size) : firstNodes(size) {
    tables.fill(std::vector<float>(size));
}

/// The weights are those of a cubic B-spline, whose products are almost the same in every direction.
void Weather::Axis::weighNodes(int intervals, double drift) {
    const auto size = static_cast<int>(firstNodes.size());
    const double start = size - std::fmod(drift, size);
    for (int cell = 0; cell < size; ++cell) {
        const double place = (cell + start) * intervals / size;
        const auto node = static_cast<int>(place); // Below twice the intervals.
        const auto ahead = static_cast<float>(place - node);
        const float behind = 1 - ahead;
        const auto far = [](float share) { return share * share * share * (1.0F / 6); };
        const auto near = [](float share) { return 2.0F / 3 - share * share * (1 - 0.5F * share); };
        firstNodes[cell] = node < intervals ? node : node - intervals;
        tables[0][cell] = far(behind);
        tables[1][cell] = near(ahead);
        tables[2][cell] = near(behind);
        tables[3][cell] = far(ahead);
    }
}

Weather::Weather(const Parameters& parameters, std::int64_t step)
    : across_(parameters.grid.width), down_(parameters.grid.height) {
    const Climate& climate = parameters.climate;
    const auto t = static_cast<double>(step);
    const double days = t / climate.day;
    if (climate.sunlight == Sunlight::Steady) {
        sky_.sun = meanSun;
    } else {
        sky_.sun = static_cast<float>(std::max((wave(days - noon) + 0.4) / 1.4, 0.0));
        sky_.east = static_cast<float>(wave(days + 0.125));
    }
    sky_.threshold = static_cast<float>(climate.threshold - climate.season * wave(days / daysPerYear));
    if (climate.rainfall == Rainfall::Steady) {
        sky_.threshold = -1; // With tables of zeros, that is a full storm everywhere.
    } else {
        makeStorms(parameters, t);
    }
    for (int layer = 0; layer < stormLayers; ++layer) {
        sky_.columnTables[layer] = across_.tables[layer].data();
        sky_.stormRows[layer] = down_.tables[layer].data();
    }
    sky_.firstNodes = across_.firstNodes.data();
    sky_.bands = down_.firstNodes.data();
}

void Weather::makeStorms(const Parameters& parameters, double step) {
    const Climate& climate = parameters.climate;
    const auto intervalsOf = [&](int size) {
        return std::max(stormLayers, intervalsAcross(size, climate.stormSize / 2));
    };
    const int columns = intervalsOf(parameters.grid.width);
    const int rows = intervalsOf(parameters.grid.height);
    across_.weighNodes(columns, climate.wind * step);
    down_.weighNodes(rows, southwardWind * climate.wind * step);

    // The first three columns and rows are repeated at the end.
    sky_.nodesPerRow = columns + stormLayers - 1;
    for (int row = 0; row < rows + stormLayers - 1; ++row) {
        const std::uint32_t rowStem = hashStem(parameters.seed, StormSalt, row % rows);
        for (int column = 0; column < sky_.nodesPerRow; ++column) {
            const std::uint32_t stem = mix(rowStem + column % columns);
            // Each node keeps its own time, or all storms would fade together between whole times.
            nodes_.push_back(
                static_cast<float>(stormGain * nodeValue(stem, step / stepsPerStormChange + stem * 0x1p-32)));
        }
    }
    sky_.nodes = nodes_.data();
}

void Weather::readStorms(int left, int top, int width, std::span<float> strengths) const {
    std::vector<int> xs(width);
    std::iota(xs.begin(), xs.end(), left);
    std::array<std::vector<float>, stormLayers> columns;
    for (int y = top; !strengths.empty(); ++y, strengths = strengths.subspan(width)) {
        const std::span row = strengths.first(width);
        std::ranges::fill(row, 0);
        for (int layer = 0; layer < stormLayers; ++layer) {
            if (y == top || sky_.bands[y] != sky_.bands[y - 1]) {
                columns[layer].resize(width);
                sky_.fillStormColumns(sky_.bands[y], layer, xs.data(), width, columns[layer].data());
            }
            std::ranges::transform(row, columns[layer], row.begin(),
                                   [weight = sky_.stormRows[layer][y]](float sum, float column) {
                                       return sum + column * weight;
                                   });
        }
        std::ranges::transform(row, row.begin(), [threshold = sky_.threshold](float sum) {
            return std::clamp(2 * (sum - threshold), 0.0F, 1.0F);
        });
    }
}

float Weather::stormAt(int x, int y) const {
    float strength = 0;
    readStorms(x, y, 1, {&strength, 1});
    return strength;
}

std::string calendarText(const Climate& climate, std::int64_t step) {
    const double days = static_cast<double>(step) / climate.day;
    const auto hours = static_cast<std::int64_t>((days + 0.5 - noon) * 24);
    std::string time = fmt::format("{}, {:02}:00", hours / 24 + 1, hours % 24);
    if (climate.rainfall == Rainfall::Steady || climate.season == 0) {
        return time;
    }
    return time + (wave(days / daysPerYear) > 0 ? ", wet season" : ", dry season");
}

} // namespace cellarium::desert
