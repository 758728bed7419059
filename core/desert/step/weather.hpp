#pragma once

#include "desert/parameters.hpp"
#include "desert/step/sky.hpp"

#include <array>
#include <span>
#include <vector>

namespace cellarium::desert {

/// The sun and the storms of one step. They depend on the settings and the step number alone.
class Weather {
public:
    Weather(const Parameters& parameters, std::int64_t step);
    Weather(const Weather&) = delete;
    Weather& operator=(const Weather&) = delete;

    /// Valid as long as this is.
    [[nodiscard]] const Sky& sky() const { return sky_; }
    /// From 0 to 1.
    [[nodiscard]] float stormAt(int x, int y) const;
    /// The same for a rectangle, row by row.
    void readStorms(int left, int top, int width, std::span<float> strengths) const;

private:
    /// What the sky knows of each column, or of each row.
    struct Axis {
        explicit Axis(int size);
        /// Gives each place the first of its four nodes, and their weights.
        void weighNodes(int intervals, double drift);

        std::array<std::vector<float>, stormLayers> tables;
        std::vector<int> firstNodes;
    };

    void makeStorms(const Parameters& parameters, double step);

    Axis across_;
    Axis down_;
    std::vector<float> nodes_;
    Sky sky_;
};

/// Such as "3, 14:00, wet season". Days count from 1, and the sun is highest at 12:00.
std::string calendarText(const Climate& climate, std::int64_t step);

} // namespace cellarium::desert
