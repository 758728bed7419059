#pragma once

#include "world/world.hpp"

#include <functional>
#include <string>

/// A target is a ratio, taken within one run, that the project has set itself.
/// `cellarium-bench --targets` prints them all as a table.
namespace cellarium::bench {

struct Goal {
    enum class Side { AtLeast, AtMost };
    Side side;
    double value;
    std::string unit; ///< "%" shows the ratio times 100. Anything else is a suffix: "×", " bytes".
};

inline Goal atLeast(double value, std::string unit) {
    return {Goal::Side::AtLeast, value, std::move(unit)};
}

inline Goal atMost(double value, std::string unit) {
    return {Goal::Side::AtMost, value, std::move(unit)};
}

struct Measurement {
    double ratio;       ///< 0.4 for 40%.
    std::string detail; ///< The two figures behind the ratio.
};

/// Of two rates in cells a second.
Measurement rateRatio(double rate, double baseline);
/// The detail of a ratio of two times in seconds.
std::string inMilliseconds(double seconds, double baseline);

/// Registers a row. `name` is "area/work", such as "life/Wrap 4096², of the logic limit".
/// `measure` throws where results disagree, which fails the run, or Skipped where it cannot measure.
void addTarget(const std::string& name, Goal goal, std::function<Measurement()> measure);

struct Skipped {
    std::string reason;
};

/// How often to repeat work that takes so long.
inline int runsFor(double seconds) {
    return seconds < 0.05 ? 7 : seconds < 0.5 ? 3 : seconds < 3 ? 2 : 1;
}

/// The least of several timings: other work on the machine only ever adds time.
double bestOf(int runs, const std::function<double()>& seconds);
/// The best times of two works that take turns, so that both meet the same conditions.
std::pair<double, double> bestInTurns(int turns, const std::function<double()>& first,
                                      const std::function<double()>& second);

double secondsToAdvance(World& world, const BigInt& steps);

/// Runs the function before main, as BENCHMARK does, so that each file registers its own rows.
struct Registration {
    explicit Registration(void (*registerAll)()) { registerAll(); }
};

} // namespace cellarium::bench
