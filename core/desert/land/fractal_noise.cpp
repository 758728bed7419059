#include "desert/land/fractal_noise.hpp"

#include "desert/noise.hpp"

namespace cellarium::desert {
namespace {

/// The plane through a lattice node, along one row of cells.
struct NodeSlope {
    NodeSlope(std::uint32_t hash, double offsetDown)
        : across(signedUnit(hash)), level(signedUnit(mix(hash)) * offsetDown) {}

    [[nodiscard]] double at(double offset) const { return across * offset + level; }

    double across;
    double level;
};

} // namespace

FractalNoise::FractalNoise(const Grid& grid, std::uint32_t seed, std::uint32_t salt, double wavelength,
                           int octaves)
    : grid_(grid) {
    double weight = 1;
    for (int index = 0; index < octaves; ++index, weight *= 0.45, wavelength /= 2) {
        const int intervals = intervalsAcross(grid.width, wavelength);
        Octave octave{weight, intervalsAcross(grid.height, wavelength)};
        for (int node = 0; node <= intervals; ++node) {
            octave.stems.push_back(hashStem(seed, salt + index, node % intervals));
        }
        octave.ends.resize(intervals);
        for (int x = 0; x < grid.width; ++x) {
            const double place = static_cast<double>(x) * intervals / grid.width;
            octave.ends[static_cast<int>(place)] = x + 1;
            octave.offsets.push_back(place - std::floor(place));
        }
        octaves_.push_back(std::move(octave));
    }
}

void FractalNoise::fillRow(int y, double* row) const {
    std::fill_n(row, grid_.width, 0.0);
    for (const Octave& octave : octaves_) {
        const double place = static_cast<double>(y) * octave.intervalsDown / grid_.height;
        const auto upper = static_cast<std::uint32_t>(place);
        const std::uint32_t lower = (upper + 1) % octave.intervalsDown;
        const double down = place - upper;
        const double shareDown = smoothstep(down);
        const double weight = octave.weight;
        NodeSlope upperLeft(mix(octave.stems[0] + upper), down);
        NodeSlope lowerLeft(mix(octave.stems[0] + lower), down - 1);
        int x = 0;
        for (std::size_t interval = 0; interval < octave.ends.size(); ++interval) {
            const NodeSlope upperRight(mix(octave.stems[interval + 1] + upper), down);
            const NodeSlope lowerRight(mix(octave.stems[interval + 1] + lower), down - 1);
            for (; x < octave.ends[interval]; ++x) {
                const double offset = octave.offsets[x];
                const double share = smoothstep(offset);
                row[x] += weight * between(between(upperLeft.at(offset), upperRight.at(offset - 1), share),
                                           between(lowerLeft.at(offset), lowerRight.at(offset - 1), share),
                                           shareDown);
            }
            upperLeft = upperRight;
            lowerLeft = lowerRight;
        }
    }
}

} // namespace cellarium::desert
