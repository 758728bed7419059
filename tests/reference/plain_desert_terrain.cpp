#include "reference/plain_desert.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cellarium::reference {
namespace {

double plainSmooth(double x) {
    return x * x * (3 - 2 * x);
}

double plainLerp(double a, double b, double share) {
    return a + (b - a) * share;
}

int plainIntervals(double size, double wavelength) {
    return std::max(2, static_cast<int>(std::round(size / wavelength)));
}

/// A float64 for each cell of a grid that wraps.
struct Torus {
    int width;
    int height;
    std::vector<double> cells;

    double operator()(int x, int y) const {
        return cells[(y + height) % height * width + (x + width) % width];
    }

    /// A grid of the same size, with valueAt(x, y) in each cell.
    Torus with(FunctionRef<double(int, int)> valueAt) const {
        Torus result{width, height};
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                result.cells.push_back(valueAt(x, y));
            }
        }
        return result;
    }

    [[nodiscard]] double sumOfSides(int x, int y) const {
        return ((*this)(x - 1, y) + (*this)(x + 1, y)) + ((*this)(x, y - 1) + (*this)(x, y + 1));
    }

    [[nodiscard]] Torus blurred() const {
        return with([&](int x, int y) { return ((*this)(x, y) + sumOfSides(x, y)) / 5; });
    }

    [[nodiscard]] double mean() const {
        double sum = 0;
        for (auto row = cells.begin(); row != cells.end(); row += width) {
            sum += std::accumulate(row, row + width, 0.0);
        }
        return sum / (width * height);
    }

    /// The cells' numbers, lowest value first.
    [[nodiscard]] std::vector<int> ranked() const {
        std::vector<int> order(cells.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](int cell) { return cells[cell]; });
        return order;
    }
};

Torus fbm(const Torus& shape, std::uint32_t seed, std::uint32_t salt, double wavelength, int octaves) {
    return shape.with([&](int x, int y) {
        double sum = 0;
        double weight = 1;
        for (int octave = 0; octave < octaves; ++octave) {
            const int across = plainIntervals(shape.width, wavelength / (1 << octave));
            const int down = plainIntervals(shape.height, wavelength / (1 << octave));
            const double u = 1.0 * x * across / shape.width;
            const double v = 1.0 * y * down / shape.height;
            const auto i = static_cast<int>(u);
            const auto j = static_cast<int>(v);
            const auto corner = [&](int di, int dj) {
                const std::uint32_t hash =
                    desertHash(seed, salt + octave, (i + di) % across, (j + dj) % down);
                return desertUnit(hash) * (u - i - di) + desertUnit(desertMix(hash)) * (v - j - dj);
            };
            sum += weight * plainLerp(plainLerp(corner(0, 0), corner(1, 0), plainSmooth(u - i)),
                                      plainLerp(corner(0, 1), corner(1, 1), plainSmooth(u - i)),
                                      plainSmooth(v - j));
            weight *= 0.45;
        }
        return sum;
    });
}

constexpr int eightWays[8][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

/// In pairs, in the order of eightWays.
double sumOfEight(FunctionRef<double(int, int)> term) {
    const auto pair = [&](int way) {
        return term(eightWays[way][0], eightWays[way][1]) +
               term(eightWays[way + 1][0], eightWays[way + 1][1]);
    };
    return (pair(0) + pair(2)) + (pair(4) + pair(6));
}

void erodeOnce(Torus& e, Torus& drainage) {
    const auto drop = [&](int x, int y, int dx, int dy) {
        return std::max(e(x, y) - e(x + dx, y + dy), 0.0) * (dx != 0 && dy != 0 ? 0.7071 : 1);
    };
    const auto weight = [&](int x, int y, int dx, int dy) {
        const double g = drop(x, y, dx, dy);
        return (g * g) * (g * g);
    };
    const Torus perWeight = e.with([&](int x, int y) {
        const double total = sumOfEight([&](int dx, int dy) { return weight(x, y, dx, dy); });
        return total > 0 ? drainage(x, y) / total : 0;
    });
    const Torus eroded = e.with([&](int x, int y) {
        double steepest = 0;
        double lowest = HUGE_VAL;
        for (const auto& [dx, dy] : eightWays) {
            steepest = std::max(steepest, drop(x, y, dx, dy));
            lowest = std::min(lowest, e(x + dx, y + dy));
        }
        const double cut = std::min(0.02 * std::sqrt(drainage(x, y)) * (std::max(e(x, y), 0.0) + 0.3), 0.5);
        return std::max(e(x, y) - cut * steepest + 0.06 * (e.sumOfSides(x, y) / 4 - e(x, y)),
                        lowest + 0.0001);
    });
    drainage = e.with([&](int x, int y) {
        return 1 + sumOfEight([&](int dx, int dy) {
                   return weight(x + dx, y + dy, -dx, -dy) * perWeight(x + dx, y + dy);
               });
    });
    e = eroded;
}

std::vector<float> groundsOf(const Torus& e, const Torus& patchiness) {
    Torus b = e;
    for (int blur = 0; blur < 63; ++blur) {
        b = b.blurred();
    }
    const auto byScore = e.with([&](int x, int y) {
                              return e(x, y) * (1 + 0.5 * patchiness(x, y)) + 2 * (e(x, y) - b(x, y));
                          }).ranked();
    const auto byHeight = e.ranked();
    const std::size_t count = e.cells.size();
    std::vector<float> ground(count);
    for (std::size_t rank = 0; rank < count; ++rank) {
        ground[byScore[rank]] = rank < count * 35 / 100 ? 2.0F : rank < count * 80 / 100 ? 0.0F : 1.0F;
    }
    for (std::size_t rank = 0; rank < count * 5 / 100; ++rank) {
        ground[byHeight[rank]] = 3;
    }
    return ground;
}

/// The first of a cell's four nodes along one axis, and their weights.
struct SplinePlace {
    SplinePlace(int cell, int size, int intervals, double drift) {
        const double place = (cell + (size - std::fmod(drift, size))) * intervals / size;
        first = static_cast<int>(place);
        const auto f = static_cast<float>(place - first);
        const float g = 1 - f;
        weights = {g * g * g * (1.0F / 6), 2.0F / 3 - f * f * (1 - 0.5F * f),
                   2.0F / 3 - g * g * (1 - 0.5F * g), f * f * f * (1.0F / 6)};
    }

    int first;
    std::array<float, 4> weights{};
};

std::vector<float> plainRoundStorms(const Settings& settings, double t) {
    const auto seed = static_cast<std::uint32_t>(settings[SettingKey<std::int64_t>{"seed"}]);
    const auto width = static_cast<int>(settings[SettingKey<std::int64_t>{"width"}]);
    const auto height = static_cast<int>(settings[SettingKey<std::int64_t>{"height"}]);
    const double wind = settings[SettingKey<double>{"wind"}];
    const double spacing = settings[SettingKey<double>{"storm-size"}] / 2;
    const int m = std::max(4, plainIntervals(width, spacing));
    const int n = std::max(4, plainIntervals(height, spacing));
    std::vector<float> nodes;
    for (int node = 0; node < m * n; ++node) {
        const std::uint32_t h = desertHash(seed, 50, node / m, node % m);
        const double time = t / 1500 + h / 0x1p32;
        const auto j = static_cast<std::uint32_t>(time);
        nodes.push_back(
            static_cast<float>(1.57 * plainLerp(desertUnit(desertMix(h + j)),
                                                desertUnit(desertMix(h + j + 1)), plainSmooth(time - j))));
    }
    std::vector<float> sums;
    for (int cell = 0; cell < width * height; ++cell) {
        const SplinePlace across(cell % width, width, m, wind * t);
        const SplinePlace down(cell / width, height, n, 0.4 * wind * t);
        float sum = 0;
        for (int j = 0; j < 4; ++j) {
            float row = 0;
            for (int i = 0; i < 4; ++i) {
                row += across.weights[i] * nodes[(down.first + j) % n * m + (across.first + i) % m];
            }
            sum += row * down.weights[j];
        }
        sums.push_back(sum);
    }
    return sums;
}

} // namespace

std::uint32_t desertMix(std::uint32_t x) {
    x ^= x >> 16;
    x *= 0x7feb352d;
    x ^= x >> 15;
    x *= 0x846ca68b;
    x ^= x >> 16;
    return x;
}

std::uint32_t desertHash(std::uint32_t seed, std::uint32_t a, std::uint32_t b, std::uint32_t d) {
    return desertMix(desertMix(desertMix(desertMix(seed) + a) + b) + d);
}

double desertUnit(std::uint32_t hash) {
    return hash / 0x1p31 - 1;
}

PlainTerrain PlainTerrain::generate(const Settings& settings) {
    const auto seed = static_cast<std::uint32_t>(settings[SettingKey<std::int64_t>{"seed"}]);
    const Torus shape{static_cast<int>(settings[SettingKey<std::int64_t>{"width"}]),
                      static_cast<int>(settings[SettingKey<std::int64_t>{"height"}])};
    const Torus noise = fbm(shape, seed, 0, settings[SettingKey<double>{"feature"}], 6);
    const double mean = noise.mean();
    const double deviation = std::sqrt(
        shape.with([&](int x, int y) { return (noise(x, y) - mean) * (noise(x, y) - mean); }).mean());
    Torus e = shape.with([&](int x, int y) {
        const double v = (noise(x, y) - mean) / deviation;
        return (v + std::sqrt(v * v + 1)) / 4 + 0.02 * v;
    });
    Torus drainage = shape.with([](int, int) { return 1.0; });
    for (int sweep = 0; sweep < 100; ++sweep) {
        erodeOnce(e, drainage);
    }
    e = e.blurred();

    PlainTerrain land;
    const auto swells = fbm(shape, seed, 0, 48, 4);
    land.ground = groundsOf(e, fbm(shape, seed, 10, settings[SettingKey<double>{"feature"}] / 4, 4));
    const std::string names[] = {"sand", "rock", "clay", "flat"};
    const std::string form = settings.text("land");
    if (form != "hills") {
        std::ranges::fill(land.ground,
                          static_cast<float>(std::ranges::find(names, settings.text("ground")) - names));
    }
    const double albedos[] = {0.35, 0.18, 0.25, 0.70};
    for (int cell = 0; cell < shape.width * shape.height; ++cell) {
        const auto ground = static_cast<int>(land.ground[cell]);
        const auto noisy = [&](int k, double usual) {
            const double unit = desertUnit(desertHash(seed, 20 + k, cell % shape.width, cell / shape.width));
            return static_cast<float>(std::clamp(usual + 0.03 * unit, 0.0, 1.0));
        };
        const double relief = settings[SettingKey<double>{"relief"}];
        const int rowsUp = shape.height - cell / shape.width;
        const int y = cell / shape.width;
        const double v = 1.0 * y / shape.height;
        const double n = swells.cells[cell];
        const double plateau =
            0.4 * (1 - v) + plainSmooth(std::clamp(8 * (0.75 - v + 0.1 * n), 0.0, 1.0)) * (0.6 + 0.04 * n);
        land.elevation.push_back(static_cast<float>(form == "hills"     ? relief * e.cells[cell]
                                                    : form == "slope"   ? relief * rowsUp / shape.height
                                                    : form == "plateau" ? relief * plateau
                                                                        : 0));
        land.retention.push_back(noisy(0, std::get<double>(settings.value(names[ground] + "-retention"))));
        land.permeability.push_back(
            noisy(1, std::get<double>(settings.value(names[ground] + "-permeability"))));
        land.catalysis.push_back(noisy(2, std::get<double>(settings.value(names[ground] + "-catalysis"))));
        land.albedo.push_back(noisy(3, albedos[ground]));
        land.deposit.push_back(0);
        land.silt.push_back(0);
    }
    return land;
}

PlainWeather::PlainWeather(const Settings& settings, std::int64_t step)
    : width(static_cast<int>(settings[SettingKey<std::int64_t>{"width"}])) {
    const auto wave = [](double x) { return 2 * plainSmooth(std::abs(2 * (x - std::floor(x)) - 1)) - 1; };
    const auto t = static_cast<double>(step);
    const double phase = t / settings[SettingKey<double>{"day"}];
    sun = static_cast<float>(std::max((wave(phase - 1.0 / 8) + 0.4) / 1.4, 0.0));
    east = static_cast<float>(wave(phase + 1.0 / 8));
    if (settings.text("sun") == "steady") {
        sun = 0.385F;
        east = 0;
    }
    threshold = static_cast<float>(settings[SettingKey<double>{"threshold"}] -
                                   settings[SettingKey<double>{"season"}] * wave(phase / 7.3));
    if (settings.text("weather") == "round") {
        clouds = plainRoundStorms(settings, t);
    }
}

float PlainWeather::stormAt(int x, int y) const {
    return clouds.empty() ? 1 : std::clamp(2 * (clouds[y * width + x] - threshold), 0.0F, 1.0F);
}

} // namespace cellarium::reference
