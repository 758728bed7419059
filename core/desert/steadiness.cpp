#include "desert/steadiness.hpp"

#include "desert/parameters.hpp"
#include "world/world.hpp"

#include <cmath>

namespace cellarium::desert {
namespace {

class AverageWatch {
public:
    BigInt operator()(const World& world, Progress& /*progress*/) {
        constexpr int samplesPerDay = 24;
        const Parameters parameters(world.settings());
        const bool stormy = parameters.climate.rainfall != Rainfall::Steady && parameters.rates.rain > 0;
        const int samplesPerPeriod = (stormy ? 7 : 1) * samplesPerDay;
        const Readings readings = world.statistics();
        for (std::size_t i = 0; i < keys.size(); ++i) {
            averages_[i] += std::get<double>(valueOf(readings, keys[i])) / samplesPerPeriod;
        }
        if (++samples_ == samplesPerPeriod) {
            const auto isClose = [share = stormy ? 0.02 : 0.005](double now, double before) {
                return std::abs(now - before) <= share * before + 1e-5;
            };
            if (previous_ && std::ranges::equal(averages_, *previous_, isClose)) {
                return 0;
            }
            previous_ = std::exchange(averages_, {});
            samples_ = 0;
        }
        const auto stepOfSample = [&](int sample) {
            return std::llround(parameters.climate.day * sample / samplesPerDay);
        };
        return static_cast<std::int64_t>(stepOfSample(samples_ + 1) - stepOfSample(samples_));
    }

private:
    static constexpr std::array keys{"means.water", "means.minerals", "means.dissolved", "means.organics",
                                     "means.heat",  "means.life",     "life_cover"};
    using Averages = std::array<double, keys.size()>;

    Averages averages_{}; ///< Of the period under way, so far.
    int samples_ = 0;
    std::optional<Averages> previous_;
};

} // namespace

Watch watchForSteadyAverages() {
    return AverageWatch();
}

} // namespace cellarium::desert
