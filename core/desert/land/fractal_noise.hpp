#pragma once

#include "desert/grid.hpp"

#include <vector>

namespace cellarium::desert {

/// The model's fbm: octaves of gradient noise that repeats with the grid.
class FractalNoise {
public:
    FractalNoise(const Grid& grid, std::uint32_t seed, std::uint32_t salt, double wavelength, int octaves);

    /// Any thread may call it.
    void fillRow(int y, double* row) const;

private:
    struct Octave {
        double weight;
        int intervalsDown;
        std::vector<std::uint32_t> stems; ///< The hash stem of each column of nodes, and the first again.
        std::vector<int> ends;            ///< The x at which each interval ends.
        std::vector<double> offsets;      ///< Of each x within its interval, from 0 to 1.
    };

    Grid grid_;
    std::vector<Octave> octaves_;
};

} // namespace cellarium::desert
