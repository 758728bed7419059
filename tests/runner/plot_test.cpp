#include "runner/plot_stops.hpp"
#include "runner/series.hpp"

#include <gtest/gtest.h>

namespace cellarium::runner {
namespace {

struct Jump {
    int stops = 0;
    Seconds time{};
};

/// Of a world that takes `perLeap` for each stride, besides the time of its steps.
Jump jumpOf(std::int64_t steps, Seconds perStep, Seconds perReading, Seconds perLeap = {}) {
    Instant time;
    PlotStops stops(0, time);
    int count = 0;
    BigInt step = 0;
    for (; stops.next(steps) < steps; ++count) {
        time += perLeap + perStep * (stops.next(steps) - step).toDouble();
        step = stops.next(steps);
        stops.stopped(step, time, time + perReading);
        time += perReading;
    }
    return {count, time - Instant() + perLeap + perStep * (steps - step).toDouble()};
}

TEST(PlotStops, AreManyWhereTheyAreCheapAndFewWhereTheyAreDear) {
    EXPECT_EQ(jumpOf(100, Seconds(1e-6), Seconds(1e-6)).stops, 99);
    EXPECT_GE(jumpOf(17'100, Seconds(1e-3), Seconds(1e-3)).stops, 96);
    EXPECT_EQ(jumpOf(std::int64_t{1} << 40, Seconds(1e-15), Seconds(1e-6)).stops, 31);

    const Jump slowReadings = jumpOf(2000, Seconds(0.01), Seconds(0.03));
    EXPECT_GE(slowReadings.stops, 10);
    EXPECT_LT(slowReadings.time, 1.04 * Seconds(20));

    const Jump leaping = jumpOf(100'000, Seconds(1e-5), Seconds(1e-6), Seconds(0.03));
    EXPECT_GE(leaping.stops, 8);
    EXPECT_LT(leaping.time, 1.5 * Seconds(1)); // A stop at each pixel would take 7 seconds.
}

TEST(Series, ComesBackFromItsText) {
    const auto readingsAt = [](int step) {
        return Readings{{"huge", "", (BigInt(1) << 200) + step},
                        {"words", "", std::string("a\tb")},
                        {"", "Real", step == 1 ? 1e22 : step / 3.0},
                        {"even", "", step % 2 == 0}};
    };
    Series series(16, Series::WhenFull::Thin);
    for (int step = 0; step < 5; ++step) {
        series.add(step, readingsAt(step));
    }
    Readings others = readingsAt(9);
    std::ranges::reverse(others);
    others.push_back({"new", "", 1.0});
    Series read(16, Series::WhenFull::Thin);
    read.read(series.text() + "\n3\t1\t\t1.\tno\n7\t1\nx\t\t\t\t", others);
    ASSERT_EQ(read.samples().size(), 5);
    for (int step = 0; step < 5; ++step) {
        const Readings own = readingsAt(step);
        EXPECT_EQ(read.samples()[step]->step, step);
        EXPECT_EQ(read.samples()[step]->values,
                  (std::vector<ReadingValue>{own[3].value, own[2].value, {}, own[0].value, {}}));
    }
}

} // namespace
} // namespace cellarium::runner
